"""Departures for what clang refuses, and another compiler or another step of a build takes."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from operator import methodcaller

from compilers import in_use
from targettuple import families
from targettuple.model.compiler import USUAL_RELEASES
from targettuple.model.field import split_flag
from targettuple.model.platforms import IN_CLANG_SINCE
from targettuple.read.aliases.tables import MACHINES, PROCESSORS

from .departure import WARNED, Ask, Departure
from .lines import family_for, without

_OTHERS_NAMES = {*MACHINES, *PROCESSORS, "x86"}  # config.sub's, and Zig's


def departures(line: Sequence[str], ask: Ask) -> Iterator[Departure]:
    error, name = ask(line).get("error", ""), family_for(line)
    if any(IN_CLANG_SINCE.get(part, 0) > in_use["clang"] for part in line[1].split("-")):
        yield Departure(
            7, "misreads a later release's word in a triple", values={"outcome": WARNED}
        )
    if "unknown target triple" in error and line[1].partition("-")[0] in _OTHERS_NAMES:
        yield Departure(3, "does not know another tool's name", values={"outcome": WARNED})
    if re.search("unknown argument: '--(defsym|nocompress-debug-sections)", error):
        meant = [flag for flag in line if not re.match("-Wa,--?(defsym|nocompress)", flag)]
        yield Departure(3, "rejects an assembler's option where it compiles C", meant)
    if not error or not name:
        return
    family = families.load(name)
    if "-mexec-model=" in error:
        yield Departure(3, "takes a flag only where it links", without(line, "-mexec-model="))
    clang, gcc = family.compiler("clang", in_use["clang"]), family.compiler("gcc")
    if _names_in(line) & _of_other_releases(name):
        yield Departure(7, "does not take what another release does", values={"outcome": WARNED})
    for flag in line[2:]:
        key, given = split_flag(flag)
        processor = given.partition("+")[0]
        if key.rstrip("=") not in error and (not processor or processor not in error):
            continue
        if key in ("-mcpu=", "-mtune=") and processor in family.cpus.keys() - clang.takes.cpus:
            yield Departure(3, "does not know one of GCC's processors", values={"outcome": WARNED})
        gccs = family.releases_with("gcc", methodcaller("heeds", flag))
        may_be_gccs = bool(gccs) if gcc.is_known else family.has_compiler(gcc)
        if flag.startswith("-m") and may_be_gccs and not clang.heeds(flag):
            yield Departure(3, "does not take one of GCC's flags", values={"outcome": WARNED})


def _names_in(line: Sequence[str]) -> set[str]:
    """Its flags, and the processors and extensions in their values."""
    values = (re.split("[=+_]", flag)[1:] for flag in line[2:])
    return {*line[2:], *(name.removeprefix("no") for names in values for name in names)}


@cache
def _of_other_releases(name: str) -> frozenset[str]:
    """A release that was named must refuse what only a later one takes, so that is not here."""
    family, release = families.load(name), in_use["clang"]

    def names(number: int) -> frozenset[str]:
        takes = family.compiler("clang", number).takes
        return takes.flags | takes.cpus | takes.extensions

    is_open = release == USUAL_RELEASES["clang"]
    others = (n for n in family.releases("clang") if n < release or is_open)
    return frozenset().union(*map(names, others)) - names(release)
