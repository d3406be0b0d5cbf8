"""How clang's and GCC's drivers each read RISC-V flags."""

from __future__ import annotations

from ...model.dialect import PROCESSOR_FLAGS, Dialect, by_flag, object_to
from ...model.problem import Problem
from . import isa, tables
from .fields import EXPERIMENTAL, ISA_SPEC, OF_A_VENDOR, bits_of
from .fields import RiscVTuple as RiscV

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.completion import Completion
    from ...model.draft import Draft

_ENABLE = "add -menable-experimental-extensions"


class _Either(Dialect[RiscV]):
    def known_part(self, draft: Draft, flag: str) -> str:
        if not flag.startswith("-march="):
            return flag
        known, others = isa.without_vendors(flag.removeprefix("-march="))
        draft[OF_A_VENDOR] = others, flag
        return f"-march={known}" if others else flag

    def adjust(self, draft: Completion) -> None:
        """A vendor's extensions go back in a whole -march, which says all that the tuple has."""
        others, flag = draft.get(OF_A_VENDOR) or ([], "")
        if others:
            typed = isa.without_vendors(flag.removeprefix("-march="))[0]
            if isa.canonical(typed) != draft[RiscV.arch]:
                bits = bits_of(draft[RiscV.arch])
                flag = "_".join([f"-march={isa.spell_briefly(bits, draft.features)}", *others])
            draft.carry_for_its_compiler(flag, f"the extension {' or '.join(others)}")

    def edit_features(self, draft: Completion) -> None:
        """A config may simply name an extension that is not ratified. A flag must insist."""
        allowed = draft.get(EXPERIMENTAL)
        if by_flag(draft, RiscV.arch):
            typed = draft.typed[RiscV.arch.name]
            named = typed.partition("_")[0], *isa.FEATURES.roots(isa.extensions_of(typed))
            for name in filter(isa.is_experimental, named):
                versioned = name + tables.VERSIONS.get(name, "")
                if not allowed or versioned not in typed:
                    why = f"'{name}' is not ratified; write {versioned} and {_ENABLE}"
                    draft.refuse(Problem(RiscV.arch, why=why))
        elif RiscV.arch not in draft and by_flag(draft, RiscV.cpu) and not allowed:
            why = f"it has extensions that are not ratified; {_ENABLE}"
            if any(map(isa.is_experimental, draft.features)):
                draft.refuse(Problem(RiscV.cpu, why=why))
        if draft.get(ISA_SPEC) == "2.2":
            for name in ("zicsr", "zifencei"):
                draft.switch(name, True, draft.origin(ISA_SPEC))
        super().edit_features(draft)


class Clang(_Either):
    def edit_features(self, draft: Completion) -> None:
        if by_flag(draft, RiscV.arch):
            head, *others = draft.typed[RiscV.arch.name].split("_")
            if any(old in head or old in others for old in isa.OLDER_VERSIONS):
                object_to(draft, f"takes only the latest versions in {draft.cite(RiscV.arch)}")
        super().edit_features(draft)


class Gcc(_Either):
    reads_only_the_last = PROCESSOR_FLAGS

    def edit(self, draft: Completion) -> None:
        if RiscV.cpu in draft and draft.layer(RiscV.arch) == draft.layer(RiscV.cpu):
            bits = bits_of(draft[RiscV.arch])
            if bits != bits_of(draft.cpu_row(draft[RiscV.cpu]).arch):
                both = f"{draft.cite(RiscV.arch)} overrides {draft.cite(RiscV.cpu)}"
                draft.overridden.append(f"{both}, which is not {bits}-bit")
                draft.drop(RiscV.cpu)
