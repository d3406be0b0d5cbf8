"""What the formats that print a tool's arguments share."""

from __future__ import annotations

from .. import families
from ..errors import TargetError
from ..families._spelling import compiler_of
from ..model.machine import TIME64, TargetTuple
from ..model.problem import Report
from ..model.values import show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterable, Iterator

    from ..model.compiler import Compiler
    from ..model.field import Key
    from ..model.target import Target

_PUNCTUATION = frozenset("-+=_.,:/@%")
# Fields that the triple or the compiler's own name carries, or that `_code` spells.
_NOT_FLAGS = (
    *(TargetTuple.vendor, TargetTuple.os, TargetTuple.os_version, TargetTuple.os_variant),
    *(TargetTuple.libc, TargetTuple.libc_version, TargetTuple.object_format),
    *(TargetTuple.pic, TargetTuple.pic_level, TargetTuple.wchar),
)
_PIC_FLAGS = {("pic", 2): "-fPIC", ("pic", 1): "-fpic", ("pie", 2): "-fPIE", ("pie", 1): "-fpie"}


def is_plain(word: str) -> bool:
    """Whether a word means itself to a shell and to make, unquoted."""
    return bool(word) and all(c.isalnum() or c in _PUNCTUATION for c in word)


def one_line(words: Iterable[str]) -> str:
    """Arguments for `$(...)`, which splits and expands them, and leaves a backslash alone."""
    words = list(words)
    plain_line(word.replace("\\", "/") for word in words)
    return " ".join(words)


def plain_line(words: Iterable[str]) -> str:
    """Arguments that a build system will hand to a shell again."""
    words = list(words)
    for word in words:
        if not is_plain(word):
            raise TargetError(
                f"{word!r} would not survive unquoted on a command line; remove its spaces and "
                f"special characters, or use --emit=make, cmake or meson"
            )
    return " ".join(words)


def refuse(tool: str, problems: Iterable[str]) -> None:
    if found := [f"{tool} cannot express {problem}" for problem in dict.fromkeys(problems)]:
        raise TargetError(*found)


def warn_of_unmodelled(tool: str, flags: Iterable[str], warnings: list[str]) -> None:
    if left_out := " ".join(flags):
        warnings.append(f"the options for {tool} leave out {left_out}")


def for_compiler(target: Target, dialect: str, warnings: list[str]) -> list[str]:
    """The family spells its core; each other field's own row has its flag."""
    machine, compiler, report = target.tuple, compiler_of(target, dialect), Report(warnings)
    family = families.load(machine.family)
    spelling = family.gnu if dialect == "gcc" else family.clang
    words = spelling.compiler(machine, target, report)
    words += _fields(machine, compiler, (*_NOT_FLAGS, *spelling.SPELLED), report.problems)
    words += _code(target, dialect, report.problems)
    refuse(compiler.title, report.problems)
    left_out = []
    for flag in (*target.carried, *target.build_flags):
        # A build flag is the user's own affair, unless it is for clang's insides.
        is_users = flag in target.build_flags and not flag[0].startswith(("-X", "-mllvm"))
        if is_users or compiler.may_be_given(flag[0]):
            words += flag
        else:
            left_out.append(" ".join(flag))
    warn_of_unmodelled(compiler.title, left_out, warnings)
    return words


def _fields(
    machine: TargetTuple, compiler: Compiler, spelled: Collection[Key[object]], problems: list[str]
) -> Iterator[str]:
    family, skipped = families.load(machine.family), {key.name for key in spelled}
    always = (*family.pinned, TargetTuple.char_signed, TargetTuple.short_enums)
    for name, row in machine.fields.items():
        value = machine.value_of(row)
        if name in skipped or value is None or (value == row.default and row not in always):
            continue
        if flag := family.flag_for(row, value, compiler):
            yield flag
        elif value != row.default:
            problems.append(f"{name} {show(value)}")


def _code(target: Target, dialect: str, problems: list[str]) -> Iterator[str]:
    machine, backend = target.tuple, target.backend
    # Windows has no choice of PIC model, and rejects the flags.
    if machine.object_format != "coff" or machine.libc == "cygnus":
        yield _PIC_FLAGS.get((machine.pic, machine.pic_level), "-fno-pic")
    if (machine.object_format, machine.pic, dialect) == ("macho", "pie", "clang"):
        yield from ("-Xclang", "-pic-is-pie")  # there, the driver's flags have no say
    if machine.os_variant == "time64":
        yield from TIME64
    unusual = [option for option in (backend.cc1_options if backend else ()) if "wchar" in option]
    if machine.wchar == "uint16" and (unusual or not backend):
        yield "-fshort-wchar"
    elif unusual and dialect == "clang":
        yield from (word for option in unusual for word in ("-Xclang", option))
    elif unusual and machine.object_format == "coff":
        yield "-fno-short-wchar"
    elif unusual:
        problems.append(f"wchar {machine.wchar}")
