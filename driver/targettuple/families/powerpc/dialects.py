"""How clang's and GCC's drivers each read PowerPC flags."""

from __future__ import annotations

from ...errors import TargetError
from ...model.dialect import PROCESSOR_FLAGS
from ...model.origin import UNSET
from ..small.dialects import Driver
from .fields import PowerPcTuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...model.completion import Completion
    from ...model.draft import Draft
    from ...model.features import Edit


class Clang(Driver):
    mean_the_default: tuple[str, ...] = ("generic", "common", "405")

    def read_flags(self, draft: Draft, flags: Sequence[str]) -> None:
        """Some flags are AIX's alone, even where they would change nothing."""
        for flag in flags if draft.get(PowerPcTuple.os) != "aix" else ():
            if flag.startswith(("-maix32", "-maix64")):
                raise TargetError(f"{flag} is a flag for AIX; remove it, or name that system")
        if draft.get(PowerPcTuple.os) == "aix" and "-mlong-double-128" in flags:  # even overridden
            raise TargetError("-mlong-double-128: AIX's long double is a double; remove it")

    def edit(self, draft: Completion) -> None:
        cpu = draft.get(PowerPcTuple.cpu)
        if cpu in self.mean_the_default and draft.compiler.takes.passed_as.get(cpu) != "generic":
            draft.drop(PowerPcTuple.cpu)

    def switch(self, draft: Completion, edit: Edit) -> None:
        super().switch(draft, edit)
        if edit.feature in ("altivec", "vsx") and not edit.on:
            draft.switch("float128", False, edit.origin)


class Gcc(Clang):
    mean_the_default = ("generic", "common")
    reads_only_the_last = PROCESSOR_FLAGS

    def edit_features(self, draft: Completion) -> None:
        """GCC lets a flag add to any core what clang would refuse it."""
        if "spe" in draft.features and draft.pinned_at() == UNSET:
            draft.switch("spe", False, "GCC 9 dropped the SPE")
        problems = len(draft.problems)
        super().edit_features(draft)
        del draft.problems[problems:]
