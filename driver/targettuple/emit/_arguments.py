"""What the formats that print a tool's arguments share."""

from __future__ import annotations

from .. import families
from ..errors import TargetError
from ..model.common import TIME64
from ..model.field import show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterable, Iterator

    from ..model.family import Family
    from ..model.target import Target, TargetTuple

TOOLS = {"clang": "clang", "gcc": "GCC"}
_PUNCTUATION = frozenset("-+=_.,:/@%")
# Fields that the triple or the compiler's own name carries, or that have their own rule below.
_NOT_FLAGS = frozenset(
    "vendor os os_version os_variant libc libc_version object_format pic pic_level wchar".split()
)
_PIC_FLAGS = {("pic", 2): "-fPIC", ("pic", 1): "-fpic", ("pie", 2): "-fPIE", ("pie", 1): "-fpie"}


def is_plain(word: str) -> bool:
    """Whether a word means itself to a shell and to make, unquoted."""
    return bool(word) and all(c.isalnum() or c in _PUNCTUATION for c in word)


def one_line(words: Iterable[str]) -> str:
    """Arguments for `$(...)`, which splits and expands them and removes no quotes."""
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
    machine, tool = target.tuple, TOOLS[dialect]
    family = families.load(machine.family)
    spelling = family.part("gnu" if dialect == "gcc" else "clang")
    problems: list[str] = []
    words = spelling.compiler(target, problems, warnings)
    words += _fields(family, machine, dialect, spelling.SPELLED, problems)
    words += _code(target, dialect, problems)
    refuse(tool, problems)
    carried = [(flag, family.may_be_given(dialect, flag[0])) for flag in target.carried]
    warn_of_unmodelled(tool, (" ".join(flag) for flag, taken in carried if not taken), warnings)
    words += (word for flag, taken in carried if taken for word in flag)
    return [*words, *(word for flag in target.build_flags for word in flag)]


def _fields(
    family: Family,
    machine: TargetTuple,
    dialect: str,
    spelled: Collection[str],
    problems: list[str],
) -> Iterator[str]:
    for name, default in family.defaults.items():
        value = getattr(machine, name)
        always = name in family.pinned or name in ("char_signed", "short_enums")
        if (
            name in _NOT_FLAGS
            or name in spelled
            or value is None
            or (value == default and not always)
        ):
            continue
        if flag := family.flag_for(name, value, dialect):
            yield flag
        elif value != default:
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
