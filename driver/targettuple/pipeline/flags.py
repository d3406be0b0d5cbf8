"""Turn compiler flags into edits. Flags are grouped first, so only each winner is validated."""

from __future__ import annotations

from .. import families
from ..errors import TargetError, nearest
from ..model.family import llvm_knows
from ..model.field import GIVEN, split_flag
from ..model.origin import Origin
from ..read.compiler_options import UNMODELLED_PREFIXES
from . import host

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.draft import Draft
    from ..model.family import Family
    from ..model.field import Value
    from ..read.line import Line

_RAW_FEATURE = "-target-feature="
_COMPILERS = {"clang": "clang", "gcc": "GCC"}


def apply_flags(draft: Draft, line: Line, dialect: str, layer: int, where: str = "") -> None:
    family = draft.family
    flags = line.flags
    # The assembler's flags choose the target of assembly alone.
    for_assembler = [(flag, (f"-Wa,{flag}",)) for flag in line.assembler_flags]
    assembles = bool(for_assembler) and line.assembles
    if assembles:
        flags = flags + [flag for flag in for_assembler if _sets_something(family, flag[0])]
    draft.unmodelled += [
        typed for flag, typed in for_assembler if not (assembles and _sets_something(family, flag))
    ]
    draft.unmodelled += line.unmodelled
    if where:  # a config's build flags belong to the target, and a pasted line's to one file
        draft.build_flags += line.build_flags
    draft.warnings += line.warnings

    winners: dict[str, tuple[Value, Origin]] = {}
    raw_features = []
    judged: set[str] = set()
    for position, (flag, typed) in enumerate(flags):
        text = " ".join(typed)
        origin = Origin("flag", f"{text} ({where})" if where else text, layer, position)
        key, given = split_flag(flag)
        if flag in family.flags or key in family.flags:
            for field, value in family.flags.get(flag) or family.flags[key]:
                for loser in (field, dialect == "clang" and family.fields[field].rival):
                    if loser and loser in winners:
                        draft.history.append((field, *winners.pop(loser)))
                winners[field] = given if value is GIVEN else value, origin
        elif flag in family.feature_flags:
            for edit in family.feature_flags[flag].split():
                draft.turn(edit[1:], edit[0] == "+", origin)
        elif key in family.feature_flags:
            for name in given.split(","):
                draft.turn(name, family.feature_flags[key] == "+", origin)
        elif key == _RAW_FEATURE:
            raw_features += [(edit, origin) for edit in given.split(",")]
        elif flag[1] in "mE":
            if family.is_simple:
                draft.warnings.append(f"the effect of {text} on {family.name} is not modelled")
            else:
                _require_known(family, flag, origin)
            draft.unmodelled.append(typed)
        elif flag.startswith(UNMODELLED_PREFIXES):
            draft.unmodelled.append(typed)
        elif where:
            draft.build_flags.append(typed)
        # GCC's flags are not known for a simple target.
        checked = dialect == "clang" or not family.is_simple
        if checked and flag[1] in "mE" and flag not in judged and not text.startswith(("-X", "-W")):
            judged.add(flag)
            _warn_if_rejected(draft, dialect, flag, origin)

    for field, (value, origin) in winners.items():
        try:
            set_field(draft, field, value, origin)
        except TargetError as problem:
            if not family.fields[field].lenient:
                raise
            draft.warnings.append(str(problem))
            draft.unmodelled.append(flags[origin.position][1])
    for edit, origin in raw_features:
        # Clang's front end reads these after everything that its driver chose.
        origin.position += len(flags)
        _apply_raw_feature(draft, edit, origin)


def set_field(draft: Draft, field: str, value: Value, origin: Origin) -> None:
    if value == host.NATIVE and field in ("arch", "cpu", "tune"):
        host.set_native(draft, field, origin)
    else:
        draft.set(field, value, origin)


def _sets_something(family: Family, flag: str) -> bool:
    return (
        flag in family.flags or split_flag(flag)[0] in family.flags or flag in family.feature_flags
    )


def _require_known(family: Family, flag: str, origin: Origin) -> None:
    if _anyone_takes(family, flag) or _clang_ignores(family, flag):
        return
    key, given = split_flag(flag)
    if owners := [other.name for other in families.load_all() if _anyone_takes(other, flag)]:
        raise TargetError(
            f"{origin.text} is a flag for {', '.join(owners[:4])}, and the target is "
            f"{family.name}; remove it, or name another target"
        )
    known = " ".join(family.flags_known.values()).split()
    close = nearest(key, {*family.flags, *family.feature_flags, *known}, 0.7)
    if close and close.endswith("=") and key.endswith("="):
        close += given
    hint = f"did you mean '{close}'?" if close else "add --help for this target's flags"
    raise TargetError(f"{origin.text}: no compiler knows this flag for {family.name}; {hint}")


def _anyone_takes(family: Family, flag: str) -> bool:
    return family.takes("clang", flag) or family.takes("gcc", flag)


def _clang_ignores(family: Family, flag: str) -> bool:
    return f" {split_flag(flag)[0]} " in family.tables.CLANG_IGNORES


def _warn_if_rejected(draft: Draft, dialect: str, flag: str, origin: Origin) -> None:
    family = draft.family
    key, given = split_flag(flag)
    if not family.takes(dialect, flag):
        ignored = dialect == "clang" and _clang_ignores(family, flag)
        verdict = "ignores" if ignored else "does not take"
        draft.warnings.append(f"{_COMPILERS[dialect]} {verdict} {origin.text} for {family.name}")
    elif dialect == "clang":
        sets_cpu = any(field == "cpu" for field, _ in family.flags.get(key, ()))
        name = given if given in family.cpus else given.partition("+")[0]
        if sets_cpu and name in family.cpus and not llvm_knows(family.tables, name):
            draft.warnings.append(f"clang does not know the CPU in {origin.text}")
    else:
        values = family.tables.GCC_VALUES.get(key)
        if values and f" {given} " not in values and f" {given.partition('+')[0]} " not in values:
            close = nearest(given, values.split())
            hint = f"; its nearest is {key}{close}" if close else ""
            draft.warnings.append(f"GCC does not take {origin.text} for {family.name}{hint}")


def _apply_raw_feature(draft: Draft, edit: str, origin: Origin) -> None:
    if edit[:1] not in ("+", "-"):
        raise TargetError(f"{origin.text}: a feature begins with + or -, as in +{edit}")
    if setting := draft.family.field_of_llvm_feature(edit):
        draft.set(*setting, origin)
    elif (name := draft.family.feature_of_llvm(edit[1:])) in draft.family.features:
        draft.turn(name, edit[0] == "+", origin)
    else:
        close = nearest(edit[1:], draft.family.features.rows)
        hint = f"; did you mean '{edit[0]}{close}'?" if close else ""
        draft.warnings.append(f"{origin.text}: the tuple has no feature '{edit[1:]}'{hint}")
        draft.unmodelled.append(("-Xclang", "-target-feature", "-Xclang", edit))
