"""A compiler's options for a target: those that a person would write, and no others."""

from __future__ import annotations

from .. import families
from ..errors import Error
from ..families._spelling import compiler_of
from ..model.field import Facts, split_flag
from ..model.machine import TIME64, TargetTuple
from ..model.problem import Report
from ..model.values import show
from ..pipeline.assemble import assemble
from ..pipeline.freeze import freeze
from ..read import profiles
from ..read.line import Line
from ._arguments import refuse, warn_of_unmodelled
from ._dialects import goes_to

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterator, Sequence

    from ..model.compiler import Compiler
    from ..model.field import Key
    from ..model.target import Target
    from ..model.toolchain import Toolchain

# Fields that the triple or the compiler's own name carries, or that are spelled on their own below.
_NOT_FLAGS = (
    *(TargetTuple.vendor, TargetTuple.os, TargetTuple.os_version, TargetTuple.os_variant),
    *(TargetTuple.libc, TargetTuple.libc_version, TargetTuple.object_format),
    *(TargetTuple.pic, TargetTuple.pic_level, TargetTuple.wchar),
)
_PIC_FLAGS = {("pic", 2): "-fPIC", ("pic", 1): "-fpic", ("pie", 2): "-fPIE", ("pie", 1): "-fpie"}
_PIC_FIELDS = TargetTuple.pic, TargetTuple.pic_level
_STOCK_PROFILES = {"clang": profiles.BASE, "gcc": "gcc"}
_HAND_ON = ("-Xclang", "-mllvm")


def of_the_tuple(target: Target, dialect: str, warnings: list[str]) -> list[str]:
    """The family spells its core; each other field's own row has its flag."""
    machine, compiler, report = target.tuple, compiler_of(target, dialect), Report(warnings)
    family = families.load(machine.family)
    spelling = family.gnu if dialect == "gcc" else family.clang
    words = spelling.compiler(machine, target, report)
    words += _fields(target, compiler, (*_NOT_FLAGS, *spelling.SPELLED), report)
    refuse(compiler.title, report.problems)
    words = _without_the_implied(target, dialect, words)
    if chooses_pic(target):
        words += pic_flags(machine, dialect)
    words += _types(target, dialect, report.problems)
    refuse(compiler.title, report.problems)
    return words


def stated_conventions(target: Target, warnings: list[str]) -> list[str]:
    """Clang's flags for the fields that none of LLVM's features carries."""
    family, report = families.load(target.tuple.family), Report(warnings)
    carried = [row for row in family.lowered if row.features]
    spelled: list[Key[object]] = [*_NOT_FLAGS, *family.clang.SPELLED, *carried]
    words = list(_fields(target, compiler_of(target, "clang"), spelled, report))
    stated = [word for word in words if word[1] == "f" or _is_stated(target, word)]
    stated += _types(target, "clang", report.problems)
    warn_of_unmodelled("zig cc", report.problems, warnings)
    return stated


def _is_stated(target: Target, flag: str) -> bool:
    return any(map(target.states, _rows_set_by(target, flag)))


def _rows_set_by(target: Target, flag: str) -> Sequence[Key[object]]:
    rows = families.load(target.tuple.family).flags
    return rows.get(flag) or rows.get(split_flag(flag)[0], [])


def handed_on(
    target: Target, dialect: str, flags: Sequence[Sequence[str]], warnings: list[str]
) -> list[str]:
    """The words of those of the user's flags that this compiler takes."""
    compiler = compiler_of(target, dialect)
    left_out = [flag for flag in flags if not goes_to(compiler, target, flag)]
    warn_of_unmodelled(compiler.title_of_lists, [" ".join(flag) for flag in left_out], warnings)
    return [word for flag in flags if flag not in left_out for word in flag]


def _fields(
    target: Target, compiler: Compiler, spelled: Collection[Key[object]], report: Report
) -> Iterator[str]:
    machine = target.tuple
    family = families.load(machine.family)
    conventions = family.conventions(machine)
    skipped = {key.name for key in (*spelled, *filter(target.leaves_open, conventions))}
    for name, row in machine.fields.items():
        value, always = machine.value_of(row), row in family.pinned or row in conventions
        if name in skipped or value is None or (value == row.default and not always):
            continue
        if flag := family.flag_for(row, value, compiler):
            yield flag
        elif value != row.default and row.advisory:
            warn_of_unmodelled(compiler.title, [f"{name} {show(value)}"], report.warnings)
        elif value != row.default:
            report.problems.append(f"{name} {show(value)}")


def _without_the_implied(target: Target, dialect: str, words: list[str]) -> list[str]:
    """Leave out each flag that changes nothing, unless compilers are built to differ on it."""
    family = families.load(target.tuple.family)
    kept = {key.name for key in (*family.configured[dialect], *family.requests)}
    kept |= {TargetTuple.char_signed.name, TargetTuple.short_enums.name}

    def may_go(index: int) -> bool:
        flag, before = words[index], words[index - 1] if index else ""
        names = [TargetTuple.features.name] if flag in family.feature_flags else []
        names += (row.name for row in _rows_set_by(target, flag))
        return bool(names) and before not in _HAND_ON and kept.isdisjoint(names)

    candidates = [words[index] for index in range(len(words)) if may_go(index)]
    if not candidates:
        return words
    stock = f"{_STOCK_PROFILES[dialect]}-{compiler_of(target, dialect).release}"
    toolchain = profiles.load(profiles.bundled(stock))
    if goal := _reading(target, words, toolchain):
        for flag in reversed(candidates):
            fewer = [word for word in words if word != flag]
            without = _reading(target, fewer, toolchain)
            # A new warning means that the compiler itself would misread the shorter line.
            if without and without == goal and {*without.warnings} <= {*goal.warnings}:
                words = fewer
    return words


def _reading(target: Target, words: Sequence[str], toolchain: Toolchain) -> Target | None:
    try:
        return freeze(*assemble(Line(["-target", target.spellings.for_clang, *words]), toolchain))
    except Error:
        return None


def chooses_pic(target: Target) -> bool:
    """Whether to name the PIC model. Each artifact of a build has its own, so usually not."""
    machine = target.tuple
    family = families.load(machine.family)
    if machine.pic == "none" and family.forbids_pic(machine):
        return True
    # A profile's rule for the level may depend on how the triple is spelled.
    by_rule = target.origins[TargetTuple.pic_level.name].kind == "toolchain"
    if not by_rule and not any(target.states(row) or target.steps(row.name) for row in _PIC_FIELDS):
        return False
    draft = assemble(Line(["-target", target.llvm_name]), target.toolchain)[0].pin(machine)
    for row in _PIC_FIELDS:
        draft.drop(row)
    try:
        return freeze(draft, target.toolchain).tuple != machine
    except Error:
        return True


def pic_flags(machine: TargetTuple, dialect: str) -> list[str]:
    if machine.object_format == "coff" and machine.libc != "cygnus":
        return []  # Windows has no choice of PIC model, and rejects the flags
    flag = _PIC_FLAGS.get((machine.pic, machine.pic_level), "-fno-pic")
    if (machine.object_format, machine.pic, dialect) == ("macho", "pie", "clang"):
        return [flag, "-Xclang", "-pic-is-pie"]  # there, the driver's flags have no say
    return [flag]


def _types(target: Target, dialect: str, problems: list[str]) -> Iterator[str]:
    machine, backend = target.tuple, target.backend
    if machine.os_variant == "time64":
        yield from TIME64
    unusual = [option for option in (backend.cc1_options if backend else ()) if "wchar" in option]
    if machine.wchar == "uint16" and (unusual or not backend):
        yield "-fshort-wchar"
    elif unusual and target.states(TargetTuple.wchar) and _is_wide_by_flag(target, dialect):
        yield "-fno-short-wchar"
    elif unusual and dialect == "clang":
        yield from (word for option in unusual for word in ("-Xclang", option))
    elif unusual:
        problems.append(f"wchar {machine.wchar}")


def _is_wide_by_flag(target: Target, dialect: str) -> bool:
    machine = target.tuple
    if dialect == "gcc":
        return machine.object_format == "coff"
    return machine.wchar == families.load(machine.family).wide_wchar(Facts(vars(machine)))
