"""A word with no dash before it is an input file or a triple. Any other is a slip."""

from __future__ import annotations

import os

from .. import families
from ..errors import TargetError, UsageError, nearest
from ..model.machine import TargetTuple
from ..model.name import Name
from ..model.platforms import GO_PORTS
from ..model.programs import program_name
from . import places
from .compiler_options import is_listed
from .options import BY_SPELLING, COMMANDS
from .triple import is_triple, read_triple

ASSEMBLY_SUFFIXES = (".s", ".S", ".sx")
_INPUT_SUFFIXES = frozenset(
    "c i ii h hh hp hpp hxx h++ tcc cc cp cxx cpp c++ cppm ccm cxxm ixx iim m mi mm mii s sx asm "
    "cu cuh cui hip hipi cl clcpp hlsl f for ftn fpp f90 f95 f03 f08 d go ads adb "
    "ll bc pcm pch gch ast o obj lo a lib rlib so dylib dll tbd res def ld lds".split()
)
_NO_FILE = ("-", "/dev/null", "/dev/stdin")
_SEPARATORS = ("&&", "||", ";", "|")
# Word processors and web pages put these in place of a hyphen.
_FALSE_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe63\uff0d"
_FALSE_QUOTES_AND_SPACES = "\u2018\u2019\u201c\u201d\u00a0\u200b\ufeff \"'"


def is_input(word: str) -> bool:
    """Whether a compiler knows from its name what to do with the file."""
    stem, _, suffix = word.rpartition(".")
    return word in _NO_FILE or (bool(stem) and suffix.lower() in _INPUT_SUFFIXES) or ".so." in word


def refuse_slip(word: str) -> None:
    """Raise for a word that was surely meant as something other than a file or a triple."""
    if word[0] == "@":
        raise UsageError(f"cannot read response file '{word[1:]}': there is no such file")
    if not word[0].isalnum() and (plain := word.strip(_FALSE_QUOTES_AND_SPACES)):
        rest = plain.lstrip(_FALSE_DASHES)
        if rest != plain or (plain != word and plain[0] == "-"):
            typed = f"-{rest.lstrip('-')}"
            meant = f"-{typed}" if f"-{typed}".partition("=")[0] in BY_SPELLING else typed
            raise UsageError(f"'{word}' does not begin with a plain hyphen; write {meant}")
    if " -m" in word or " -E" in word or (" -" in word and not is_input(word)):
        raise UsageError(f"'{word}' is several words in one; remove the quotes round it")
    if is_input(word):
        return
    if word in _SEPARATORS:
        raise UsageError(f"'{word}' joins two commands; give one of them")
    if word[0] in "$`":
        raise UsageError(f"'{word}' is not expanded here, and may hold flags; write its value")
    if word.lower().endswith((".yaml", ".yml", ".cfg")):
        raise UsageError(f"'{word}' is a config; write -config {word}")
    if word[0] == "/" and "/" not in word.partition(":")[0][1:] and not os.path.exists(word):
        raise UsageError(f"'{word}' looks like an option of cl; give flags as clang spells them")


def refuse_slip_in_pasted_line(word: str) -> None:
    """A compiler passes a file of any name to its linker, but not one that is really a flag."""
    refuse_slip(word)
    if is_input(word) or "/" in word or os.path.exists(word):
        return
    _refuse_flag_without_dash(word)
    if "-" in word and is_triple(word):
        raise UsageError(f"a compiler takes '{word}' for a file; write -target {word}")


def require_triple(word: str) -> None:
    """Raise, with what may have been meant, unless `word` is a triple."""
    try:
        name = read_triple(word)
    except TargetError as problem:
        if word.partition("/")[0].rpartition(":")[2] in GO_PORTS:  # it is no path
            raise problem from None
        _refuse_other_meanings(word)
        close = places.likely_meant("target", word)
        if close and not is_triple(word):
            raise TargetError(f"'{word}' is not a triple; did you mean -config {close}?") from None
        raise problem from None
    if name.is_vague:  # a user's own `arm-board` reads as a triple too
        _refuse_board(word)


def other_readings(word: str) -> list[str]:
    """A lone architecture means bare metal to clang, and a system's port to a packager."""
    if "-" in word or read_triple(word).whose != Name.whose:
        return []
    from .ecosystems import others_with

    others = " or ".join(f"{prefix}:{word}" for prefix in others_with(word))
    if not others:
        return []
    return [f"{word} is bare metal, as it is to clang; for the port, write {others}"]


def _refuse_other_meanings(word: str) -> None:
    _refuse_board(word)
    _refuse_flag_without_dash(word)
    if word.lower().endswith(".exe") or program_name(word) == "clang-cl" or "/" in word:
        raise UsageError(
            f"'{word}' is neither a source file nor a clang or GCC that takes their usual "
            f"options, so its target is unknown; give a triple and flags as clang spells them"
        )
    if owners := [family.name for family in families.load_all() if word in family.cpus]:
        family = families.load(owners[0])
        flag = family.flag_for(TargetTuple.cpu, word, family.compiler("clang")) or f"cpu: {word}"
        raise TargetError(f"'{word}' is a CPU of {owners[0]}, not a triple; give one, and {flag}")
    if word in COMMANDS:
        raise UsageError(f"'{word}' is a command, and must come first: targettuple {word} …")
    if close := nearest(word, COMMANDS, 0.8):
        raise UsageError(f"'{word}' is neither a triple nor a command; did you mean '{close}'?")


def _refuse_board(word: str) -> None:
    if word.lower() in places.available("target"):
        raise UsageError(f"'{word}' is a config, not a triple; write -config {word.lower()}")
    from . import parts

    if parts.find(word.partition(":")[0]):
        raise UsageError(f"'{word}' is a part, not a triple; write -config {word}")


def _refuse_flag_without_dash(word: str) -> None:
    for flag in (f"-{word}", f"--{word}"):
        if flag.partition("=")[0] in BY_SPELLING or (len(word) > 1 and is_listed(flag)):
            raise UsageError(f"'{word}' lacks its hyphen; write {flag}")
