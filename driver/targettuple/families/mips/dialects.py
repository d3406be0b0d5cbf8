"""How clang's and GCC's drivers each read MIPS flags."""

from __future__ import annotations

from ...model.dialect import Dialect, by_flag, object_to
from ...model.machine import BITS
from ...model.problem import Feature, Problem
from .fields import ISAS
from .fields import MipsTuple as Mips
from .validation import FP64_NEEDS_RELEASE_2

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...model.completion import Completion
    from ...model.draft import Draft


def _drop_a_cores_dsp(draft: Completion) -> None:
    """A 74K's DSP comes only as part of its DSPr2, so -mno-dspr2 leaves it none."""
    edits = [edit for edit in draft.feature_edits if edit.feature == "dspr2"]
    if "dspr2" in draft.features and edits and edits[-1].origin.flag == "-mno-dspr2":
        draft.switch("dsp", False, edits[-1].origin)


class _Either(Dialect[Mips]):
    def review(self, draft: Completion, machine: Mips) -> None:
        # Neither driver takes -mfp64 here, even where it is the ISA's own mode.
        early = machine.abi == "o32" and ISAS[machine.arch].release < 2
        chosen = draft.asked(Mips.fp_mode) and not draft.is_pinned(Mips.fp_mode)
        if early and chosen and machine.fp_mode == "64":
            draft.refuse(FP64_NEEDS_RELEASE_2)


class Clang(_Either):
    one_group = (Mips.arch, Mips.cpu)

    def edit(self, draft: Completion) -> None:
        resized = BITS in draft and draft[BITS] != draft.named(BITS)
        release_6 = draft.named(Mips.arch)
        if resized and release_6 and Mips.cpu not in draft and Mips.arch not in draft:
            object_to(draft, f"drops the triple's release 6 with {draft.cite(BITS)}")
        # The driver respells the environment for -mabi=64, though not for -mabi=n64.
        if draft.typed.get(Mips.abi.name) == "64" and not draft.asked(Mips.os_variant):
            draft.force(Mips.os_variant, None, "n64 has a 64-bit time_t already")

    def edit_features(self, draft: Completion) -> None:
        _drop_a_cores_dsp(draft)
        super().edit_features(draft)
        arch = draft[Mips.arch]
        if ISAS[arch].release < 2:
            for field in (Mips.nan, Mips.abs):
                if not draft.is_pinned(field):
                    draft.force(field, "legacy", f"{arch} predates IEEE 754-2008")
                elif draft[field] == "2008":
                    object_to(draft, f"ignores {field.name} 2008 before release 2")
        elif ISAS[arch].release < 6:
            nan = draft.fill(Mips.nan, "legacy", "the encoding before release 6")
            draft.fill(Mips.abs, nan, "follows the NaN encoding")

    def review(self, draft: Completion, machine: Mips) -> None:
        super().review(draft, machine)
        release = draft.compiler.release
        if (release, machine.cpu, machine.single_float) == (23, "r5900", False):
            object_to(draft, "marks the R5900's objects as single float; add -msingle-float")
        if release == 21 and machine.cpu in ("i6400", "i6500"):
            object_to(draft, f"forgets that the {machine.cpu} is release 6")
        is_narrow = machine.abi == "o32" and ISAS[machine.arch].release < 6
        if (
            release == 18
            and "msa" in machine.features
            and is_narrow
            and not draft.asked(Mips.fp_mode)
        ):
            draft.refuse(Problem(Feature("msa"), why="clang 18 wants -mfp64 beside it"))
        if release < 21 and machine.cpu == "p5600" and machine.fp_mode == "64":
            why = f"{draft.compiler.title} does not know that the P5600 has that mode"
            draft.refuse(Problem(Mips.fp_mode, Mips.cpu, why=why))
        for field in (Mips.local_sdata, Mips.extern_sdata, Mips.embedded_data):
            if by_flag(draft, field) and not machine.gpopt:
                object_to(draft, f"takes {draft.cite(field)} only with -mno-abicalls and -mgpopt")


class Gcc(_Either):
    def read_flags(self, draft: Draft, flags: Sequence[str]) -> None:
        if "-EL" in flags and "-EB" in flags:
            draft.warnings.append("GCC 12 and 14 do not take both -EL and -EB")

    def edit_features(self, draft: Completion) -> None:
        _drop_a_cores_dsp(draft)
        # On one line, -mdspr2 brings DSP whether -mno-dsp comes before it or after.
        draft.apply(
            sorted(draft.feature_edits, key=lambda e: (e.origin.layer, e.feature == "dspr2"))
        )
        if ISAS[draft[Mips.arch]].release == 6:
            for field, value in ((Mips.fp_mode, "32"), (Mips.nan, "legacy"), (Mips.abs, "legacy")):
                if draft.get(field) == value:
                    object_to(draft, f"rejects {draft.cite(field)} on release 6")

    def adjust(self, draft: Completion) -> None:
        by_default = draft[Mips.pic] != "none" and not draft.asked(Mips.pic)
        if by_default and not draft[Mips.abicalls] and by_flag(draft, Mips.abicalls):
            object_to(draft, f"needs -fno-pic beside {draft.cite(Mips.abicalls)}")

    def review(self, draft: Completion, machine: Mips) -> None:
        super().review(draft, machine)
        if machine.cpu == "octeon3" and by_flag(draft, Mips.arch):
            # GCC calls this core release 2, and GNU as release 5.
            object_to(draft, f"takes no {draft.cite(Mips.arch)} beside {draft.cite(Mips.cpu)}")
        soft_loongson = machine.float_abi == "soft" and machine.cpu.startswith("loongson")
        if soft_loongson and ("-mno-loongson-mmi",) not in draft.unmodelled:
            object_to(draft, "needs -mno-loongson-mmi for soft float on a Loongson")
        if machine.abicalls and machine.small_data:
            object_to(draft, f"rejects {draft.cite(Mips.small_data)} with abicalls")
