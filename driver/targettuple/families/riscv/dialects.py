"""How clang's and GCC's drivers each read RISC-V flags."""

from __future__ import annotations

from ...model.compiler import Refusal
from ...model.dialect import PROCESSOR_FLAGS, Dialect, by_flag, object_to, require
from ...model.problem import Problem
from . import isa, tables
from .fields import EXPERIMENTAL, ISA_SPEC, OF_A_VENDOR, bits_of
from .fields import RiscVTuple as RiscV

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.compiler import Compiler
    from ...model.completion import Completion
    from ...model.draft import Draft

_ENABLE = "add -menable-experimental-extensions"


class _Either(Dialect[RiscV]):
    def known_part(self, draft: Draft, own: Compiler, flag: str) -> str:
        if not flag.startswith("-march="):
            return flag
        listed = own.takes.extensions - tables.VERSIONS.keys()
        text, is_named = flag.removeprefix("-march="), bool(draft.named_dialect)
        known, others = isa.less_the_unknown(text, listed, with_vendors=is_named)
        draft[OF_A_VENDOR] = others, known, flag
        return f"-march={known}" if others else flag

    def adjust(self, draft: Completion) -> None:
        """A vendor's extensions go back in a whole -march, which says all that the tuple has."""
        others, known, flag = draft.get(OF_A_VENDOR) or ([], "", "")
        if others:
            if isa.canonical(known) != draft[RiscV.arch]:
                bits = bits_of(draft[RiscV.arch])
                flag = "_".join([f"-march={isa.spell_briefly(bits, draft.features)}", *others])
            what = f"the extension {' or '.join(others)}"
            draft.carry_for_its_compiler(draft.compiler, flag, what)

    def edit_features(self, draft: Completion) -> None:
        if draft.get(ISA_SPEC) == "2.2":
            for name in ("zicsr", "zifencei"):
                draft.switch(name, True, draft.origin(ISA_SPEC))
        super().edit_features(draft)


class Clang(_Either):
    reads_only_the_last = ("-mcmodel=",)

    def edit_features(self, draft: Completion) -> None:
        """A config may simply name an extension that is not ratified. A flag must insist."""
        drafts = draft.compiler.takes.experimental
        if by_flag(draft, RiscV.arch):
            typed = draft.typed[RiscV.arch.name]
            for name, version in ((typed.partition("_")[0], ""), *isa.as_typed(typed)):
                _review_extension(draft, name, version)
            _review_repeats(draft, typed)
            if draft.compiler.release == 19 and typed.startswith("rva23") and "supm" not in typed:
                draft.switch("supm", False, "clang 19 has a draft of RVA23")
            if draft.compiler.release < 20:
                _review_as_early_releases_do(draft, typed)
        elif by_flag(draft, RiscV.cpu) and RiscV.arch not in draft:
            why = f"it has extensions that are not ratified; {_ENABLE}"
            if draft.features & drafts and not draft.get(EXPERIMENTAL):
                draft.refuse(Problem(RiscV.cpu, why=why))
        super().edit_features(draft)


def _review_repeats(draft: Completion, typed: str) -> None:
    """Releases differ in what they hold `g` and a profile to have named already."""
    head, release = typed.partition("_")[0], draft.compiler.release
    if head in tables.PROFILES:
        row = tables.PROFILES[head][1].split()
        held = {"zicsr"} & {*row} if release >= 21 else set()
        held |= {*isa.parts_of("b")} if release == 19 and "b" in row else set()
    else:
        held = {"zicsr", "zifencei"} if release == 19 and typed[4] == "g" else set()
    for name in sorted(held.intersection(name for name, _ in isa.as_typed(typed))):
        why = f"to {draft.compiler.title}, it has '{name}' already; remove one"
        draft.refuse(Problem(RiscV.arch, why=why))


def _review_as_early_releases_do(draft: Completion, typed: str) -> None:
    clang, names = draft.compiler, [name for name, _ in isa.as_typed(typed)]
    listed = isa.listed_by(clang, bits_of(draft[RiscV.arch]), isa.names_in(typed))
    whys = [
        f"wants {partner} named beside {name}"
        for name in sorted(listed)
        for partner in clang.takes.refusals.get((name, True), Refusal()).changes
        if partner not in listed and (partner, "a" in listed) != ("zaamo", True)
    ]
    letters = isa.ordered(name for name in names if len(name) == 1)
    if clang.release == 18 and names[: len(letters)] != letters:
        whys.append(f"wants the letters first, in the order {''.join(letters)}")
    for why in whys:
        draft.refuse(Problem(RiscV.arch, why=f"{clang.title} {why}"))


def _review_extension(draft: Completion, name: str, version: str) -> None:
    """`name` may also be a profile."""
    clang, flag = draft.compiler, draft.cite(RiscV.arch)

    def has_it(release: Compiler) -> bool:
        is_current = not version or isa.in_full(version) == isa.version_in(release, name)
        return name not in release.takes.lacks and is_current

    if name + version in isa.OLDER_VERSIONS:
        object_to(draft, f"takes only the latest versions in {flag}")
    elif not has_it(clang):
        what = f"{name}{version} in {flag}"
        require(draft, what, f"does not know {what}", has_it, stops_it=True)
    elif name in clang.takes.experimental:
        wanted = isa.version_in(clang, name) if name in tables.VERSIONS else ""
        if not draft.get(EXPERIMENTAL) or (wanted and not version):
            why = f"to {clang.title}, '{name}' is not ratified; write {name}{wanted} and {_ENABLE}"
            draft.refuse(Problem(RiscV.arch, why=why))


class Gcc(_Either):
    reads_only_the_last = PROCESSOR_FLAGS

    def adjust(self, draft: Completion) -> None:
        super().adjust(draft)
        if "zve32x" not in draft.features:
            draft.force(RiscV.vector_bits, None, "there are no vectors", quietly=True)

    def edit(self, draft: Completion) -> None:
        if RiscV.cpu in draft and draft.layer(RiscV.arch) == draft.layer(RiscV.cpu):
            bits = bits_of(draft[RiscV.arch])
            if bits != bits_of(draft.cpu_row(draft[RiscV.cpu]).arch):
                both = f"{draft.cite(RiscV.arch)} overrides {draft.cite(RiscV.cpu)}"
                draft.overridden.append(f"{both}, which is not {bits}-bit")
                draft.drop(RiscV.cpu)
