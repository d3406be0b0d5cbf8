"""Turn a line's flags into edits. Flags are grouped first, so only each winner is validated."""

from __future__ import annotations

from ..errors import TargetError, nearest
from ..model.features import read_edit
from ..model.field import GIVEN, split_flag
from ..model.machine import BITS, TargetTuple
from ..model.origin import Origin
from ..model.platforms import APPLE_SYSTEMS
from ..read import cl
from ..read.compiler_options import SOMETIMES_FOR_TARGET
from ..read.line import RAW_OPTION, RAW_WCHAR
from . import host, vetting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from ..model.compiler import Compiler
    from ..model.draft import Draft
    from ..model.family import AnyFamily
    from ..model.field import Field
    from ..model.toolchain import Toolchain
    from ..model.values import Value
    from ..read.line import Line

_RAW_FEATURE = "-target-feature="
# Clang reads only the last of these, -m32 and -m64, even where it has no such mode.
OTHER_WIDTHS = ("-m16", "-mx32")


class Flag:
    __slots__ = ("origin", "spelling", "words")

    def __init__(self, spelling: str, words: tuple[str, ...], origin: Origin) -> None:
        self.spelling = spelling  # with any value joined to it
        self.words = words  # as typed
        self.origin = origin


def apply_flags(
    draft: Draft, sources: Sequence[tuple[Line, str]], toolchain: Toolchain, layer: int
) -> None:
    """Apply lines that count as one. Each comes with its place in a config, if it is from one."""
    flags: list[Flag] = []
    dialect, compiler = draft.family.dialect(toolchain.dialect), toolchain.compiler(draft.family)
    for line, where in sources:
        for spelling, words in _sort_out(draft, line, is_config=bool(where)):
            if draft.named_dialect:
                from . import vendors

                if vendors.carry(draft, compiler, spelling):
                    continue
            if draft.named_dialect or toolchain.takes:
                spelling = dialect.known_part(draft, compiler, spelling)
            text = f"{' '.join(words)} ({where})" if where else " ".join(words)
            flags.append(Flag(spelling, words, Origin("flag", text, layer, len(flags), spelling)))
        if compiler.dialect == "gcc":
            vetting.vet_for_gcc(draft, compiler, line)
    if not flags:
        return
    vetted: dict[str, Flag] = {}
    for flag in flags:
        key = split_flag(flag.spelling)[0]
        if compiler.dialect == "clang" and key in TargetTuple.endian.flags:
            vetted[TargetTuple.endian.name] = flag  # it looks only at the last of them
        elif (flag.words[0][1] in "mE" and key != RAW_OPTION) or key in ("-fropi", "-frwpi"):
            vetted[key if key in dialect.reads_only_the_last else flag.spelling] = flag
    for flag in vetted.values():
        vetting.vet(draft, compiler, flag.origin, is_modelled(draft.family, flag.spelling))
    dialect.read_flags(draft, [flag.spelling for flag in flags])
    _edit(draft, compiler, flags, [key.name for key in dialect.one_group])


def is_modelled(family: AnyFamily, flag: str) -> bool:
    if flag in family.flags or flag in family.feature_flags:
        return True
    key = split_flag(flag)[0]
    return key in family.flags or key in family.feature_list_flags or key == _RAW_FEATURE


def _sort_out(draft: Draft, line: Line, is_config: bool) -> list[tuple[str, tuple[str, ...]]]:
    """Give the draft what is only carried along, and return the flags for the target."""
    flags = list(line.flags)
    # The assembler's flags choose the target of assembly alone.
    for flag in line.assembler_flags:
        if line.assembles and is_modelled(draft.family, flag):
            flags.append((flag, (f"-Wa,{flag}",)))
        else:
            draft.unmodelled.append((f"-Wa,{flag}",))
    draft.unmodelled += line.unmodelled
    draft.warnings += line.warnings
    if is_config:  # a config's build flags belong to the target, and a pasted line's to one file
        draft.build_flags += line.build_flags
    for flag in SOMETIMES_FOR_TARGET:
        if (flag, (flag,)) in flags and not _chooses_target(draft, flag):
            flags = [other for other in flags if other[0] != flag]
            draft.build_flags += [(flag,)] if is_config else []
        elif (flag, (flag,)) in flags and is_config and flag == "-fwasm-exceptions":
            draft.build_flags.append((flag,))  # it also chooses how exceptions are thrown
    return flags


def _chooses_target(draft: Draft, flag: str) -> bool:
    if flag != "-static":
        return flag in draft.family.feature_flags
    is_apples = draft.get(TargetTuple.os) in APPLE_SYSTEMS
    return is_apples or draft.get(TargetTuple.object_format) == "macho"


def _edit(
    draft: Draft, compiler: Compiler, flags: Sequence[Flag], one_group: Sequence[str]
) -> None:
    family = draft.family
    winners: dict[str, tuple[Value, Flag]] = {}
    raw_features = []
    for flag in flags:
        key, given = split_flag(flag.spelling)
        listed_as = flag.spelling if flag.spelling in family.flags else key
        if listed_as in family.flags:
            for row in family.flags[listed_as]:
                for rival in one_group if row.name in one_group else (row.name,):
                    if loser := winners.pop(rival, None):
                        draft.history.append((row.name, loser[0], loser[1].origin))
                value = row.flags[listed_as]
                winners[row.name] = given if value is GIVEN else value, flag
        elif flag.spelling in family.feature_flags:
            own = compiler.takes.feature_flags.get(flag.spelling)
            draft.change(own or family.feature_flags[flag.spelling], flag.origin)
        elif key in family.feature_list_flags:
            draft.change(
                dict.fromkeys(given.split(","), family.feature_list_flags[key]), flag.origin
            )
        elif key == _RAW_FEATURE:
            raw_features += [(edit, flag.origin) for edit in given.split(",")]
        elif key == RAW_WCHAR:
            winners[TargetTuple.wchar.name] = given, flag
        elif key == RAW_OPTION and (setting := _field_of_llvm_option(family, given)):
            winners[setting[0]] = setting[1], flag
        elif key in OTHER_WIDTHS and (loser := winners.pop(BITS.name, None)):
            draft.warnings.append(f"{flag.origin.text} only cancels {loser[1].origin.text}")
        else:
            draft.unmodelled.append(flag.words)
            if key == cl.ARCH:
                draft.warnings.append(f"clang-cl ignores {flag.origin.text} for {family.name}")
    for name, (value, flag) in winners.items():
        _set_by_flag(draft, family.fields[name], value, flag)
    # Clang's front end reads these after everything that its driver chose.
    for edit, origin in raw_features:
        apply_raw_feature(draft, edit, origin)


def _field_of_llvm_option(family: AnyFamily, option: str) -> tuple[str, Value] | None:
    settings = (
        (row.name, value)
        for row in family.lowered
        for value in row.llvm
        if row.llvm[value] == option
    )
    return next(settings, None)


def _set_by_flag(draft: Draft, row: Field[Any], value: Value, flag: Flag) -> None:
    try:
        set_field(draft, row, value, flag.origin)
    except TargetError as problem:
        if not row.lenient:
            raise
        draft.warnings.append(str(problem))
        draft.unmodelled.append(flag.words)


def set_field(draft: Draft, row: Field[Any], value: Value, origin: Origin) -> None:
    if value == host.NATIVE and row.name in ("arch", "cpu", "tune"):
        host.set_native(draft, row.name == "tune", origin)
    else:
        draft.set(row, value, origin)


def apply_raw_feature(draft: Draft, edit: str, origin: Origin) -> None:
    if edit[:1] not in ("+", "-"):
        raise TargetError(f"{origin.text}: a feature begins with + or -, as in +{edit}")
    family, (name, on) = draft.family, read_edit(edit)
    if setting := family.field_of_llvm_feature(edit):
        draft.set(*setting, origin)
    elif family.feature_of_llvm(name) in family.features:
        draft.turn(family.feature_of_llvm(name), on, origin)
    else:
        close = nearest(name, family.features.rows)
        hint = f"; did you mean '{edit[0]}{close}'?" if close else ""
        draft.warnings.append(f"{origin.text}: the tuple has no feature '{name}'{hint}")
        draft.unmodelled.append(("-Xclang", "-target-feature", "-Xclang", edit))
