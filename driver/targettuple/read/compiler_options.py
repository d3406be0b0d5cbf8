"""What one of a compiler's options is: its usual spelling, and how it takes its value."""

from __future__ import annotations

from ..errors import UsageError, nearest
from ..model.machine import TargetTuple
from ..model.record import Record
from ..model.startup import lru_cache
from .options import BY_SPELLING

# Flags outside `-m…` that change the target in ways that the tuple may not hold.
UNMODELLED_PREFIXES = (
    *"-ffixed- -fcall-saved- -fcall-used- -fpack-struct -fropi -frwpi -fno-ropi -fno-rwpi".split(),
    "-fcf-protection",
    *"-fpcc-struct-return -freg-struct-return -funsigned-bitfields -fshort-double".split(),
    *"-ftls-model= -femulated-tls -fptrauth- -fapple-kext -fdefault-calling-conv= -G".split(),
    *"-fms-compatibility-version= -fmsc-version= -fzvector".split(),
)
# For most targets these are build flags.
SOMETIMES_FOR_TARGET = ("-pthread", "-static", "-fwasm-exceptions")
_TARGET_FLAGS = frozenset(
    (*SOMETIMES_FOR_TARGET, *(flag for row in TargetTuple.fields.values() for flag in row.flags))
)
# These begin with -m and say nothing of the machine. MinGW's choose what to link.
_NOT_OF_THE_TARGET = frozenset(
    "-mllvm -mmlir -module-dependency-dir -module-file-info -multi_module -multiply_defined "
    "-multiply_defined_unused -mwindows -mconsole -mdll -municode -mthreads -mexec-model".split()
)
# Target flags whose value may be the next word, and how each is spelled with its value joined.
JOINED_SPELLINGS = {
    "-G": "-G",
    "-meabi": "-meabi=",
    "-mthread-model": "-mthread-model=",
    "--mhwdiv": "-mhwdiv=",
    "--machine": "-m",
}
# Long spellings of the options that we act on.
_ALIASES = {
    "--for-assembler": "-Xassembler",
    "--language": "-x",
    "--signed-char": "-fsigned-char",
    "--unsigned-char": "-funsigned-char",
}
_PREFIX_ALIASES = {"--machine-": "-m", "--machine=": "-m", "--mhwdiv=": "-mhwdiv=", "--warn-": "-W"}
# A GCC spec file may define options of its own. These are picolibc's.
OF_SPEC_FILES = tuple(
    "--oslib= --crt0= --printf= --scanf= --picolibc-prefix= --picolibc-buildtype=".split()
)
# What follows these is the user's own text, so it is never taken for a slip.
_FREE_TEXT = ("-D", "-U", "-I", "-L", "-l", "-W", "-O", "-g")
_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789-_"
_LONGEST_NAME = 80


class CompilerOption(Record):
    spelling: str
    following: int = 0  # how many of the next words are its values
    is_for_target: bool = False
    is_known: bool = True


def look_up(word: str) -> CompilerOption:
    """Raises UsageError for a word that looks like a mistyped flag."""
    return _remembered(word) if len(word) < 4 * _LONGEST_NAME else _look_up(word)


def _look_up(word: str) -> CompilerOption:
    if not word.isprintable() or " " in word:
        _refuse_several_flags(word)
    if word in JOINED_SPELLINGS:
        return CompilerOption(word, 1, is_for_target=True)
    if _is_for_target(word):
        return CompilerOption(word, is_for_target=True)
    if (usual := _usual_spelling(word)) != word:
        return _look_up(usual)
    if word in ("-Wl", "-Wa", "-Wp"):
        raise UsageError(
            f"{word} has nothing after it; in a YAML list a comma ends an item, so put the whole "
            f"flag in quotes, as in '{word},--option'"
        )
    from . import tables

    if word in tables.VALUE_COUNTS:
        return CompilerOption(word, tables.VALUE_COUNTS[word])
    if word.startswith(tables.JOINED_AND_SEPARATE):
        return CompilerOption(word, 1)
    if is_listed(word) or word.startswith(OF_SPEC_FILES) or word in _NOT_OF_THE_TARGET:
        return CompilerOption(word)
    if meant := _slip_for(word):
        raise UsageError(f"unknown option '{word}'; did you mean '{meant}'?")
    return CompilerOption(word, is_known=word.startswith(tables.PREFIXES))


_remembered = lru_cache(4096)(_look_up)


def name_of(word: str) -> str:
    """An option without its value, but with its `=`."""
    name, equals, _ = word.partition("=")
    return name + equals


def is_listed(word: str) -> bool:
    """Whether clang or GCC has an option of just this name."""
    from . import tables

    return name_of(word) in tables.NAMES or word in tables.VALUE_COUNTS


def _is_for_target(word: str) -> bool:
    if word.startswith("-m"):
        return word.partition("=")[0] not in _NOT_OF_THE_TARGET
    return word in _TARGET_FLAGS or word.startswith(UNMODELLED_PREFIXES)


def _usual_spelling(word: str) -> str:
    if not word.startswith("--"):
        return word
    name, equals, value = word.partition("=")
    if name in _ALIASES:
        return _ALIASES[name] + equals + value
    for prefix, usual in _PREFIX_ALIASES.items():
        if word.startswith(prefix):
            return usual + word.removeprefix(prefix)
    # GCC takes `--name` for `-fname` if it has no such long option.
    short = f"-f{word[2:]}"
    return short if not is_listed(word) and is_listed(short) else word


def _refuse_several_flags(word: str) -> None:
    """`'-O2 -EL'` is a slip of quoting, but `'-DFLAGS=-O2 -g'` and `'-Imy dir'` are not."""
    first, *others = word.split()
    if first.startswith(("-Wl,", "-Wp,")) or (first.startswith("-D") and "=" in first):
        return
    for other in others:
        if other[0] == "-" and "/" not in other.partition("=")[0] and other.strip("-"):
            raise UsageError(
                f"'{word}' is several flags in one word; part them with plain spaces, and no quotes"
            )


def _slip_for(word: str) -> str | None:
    """The option that differs from `word` by its case, or by one letter."""
    from . import tables

    name = name_of(word)
    if word.startswith(_FREE_TEXT) or len(name) > _LONGEST_NAME:
        return None
    variants = [f"-{name}", name.upper()]
    if len(name) > 4:  # among shorter names, any is one letter from some other
        variants += name.lower(), *_one_edit_from(name)
    # Where an option takes any text after it, only a likeness to what matters to us counts.
    any_text = word.startswith(tables.PREFIXES)
    for variant in variants:
        matters = variant.rstrip("=") in BY_SPELLING or variant in _TARGET_FLAGS
        listed = variant in tables.NAMES and (variant.startswith("-m") or not any_text)
        if matters or listed:
            return variant + word[len(name) :]
    return None


def _one_edit_from(name: str) -> list[str]:
    splits = [(name[:index], name[index:]) for index in range(1, len(name) + 1)]
    return [
        *(head + tail[1] + tail[0] + tail[2:] for head, tail in splits if tail[1:]),
        *(head + tail[1:] for head, tail in splits if tail),
        *(head + letter + tail for head, tail in splits for letter in _LETTERS),
        *(head + letter + tail[1:] for head, tail in splits if tail for letter in _LETTERS),
    ]


def unknown(word: str) -> UsageError:
    from . import tables

    name = name_of(word)
    close = nearest(name, BY_SPELLING, 0.7) or nearest(name, tables.NAMES, 0.8)
    hint = f"did you mean '{close}'?" if close else "see `targettuple --help`"
    return UsageError(f"unknown option '{word}'; {hint}")
