"""Departures for what clang refuses, and another compiler or another step of a build takes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from targettuple import families
from targettuple.model.field import split_flag

from .departure import WARNED, Ask, Departure
from .lines import family_for, without


def departures(line: Sequence[str], ask: Ask) -> Iterator[Departure]:
    error, name = ask(line).get("error", ""), family_for(line)
    if not error or not name:
        return
    family = families.load(name)
    if "-mexec-model=" in error:
        yield Departure(3, "takes a flag only where it links", without(line, "-mexec-model="))
    clang, gcc = family.compilers()
    for flag in line[2:]:
        key, given = split_flag(flag)
        processor = given.partition("+")[0]
        if key.rstrip("=") not in error and (not processor or processor not in error):
            continue
        if key in ("-mcpu=", "-mtune=") and processor in gcc.takes.cpus - clang.takes.cpus:
            yield Departure(3, "does not know one of GCC's processors", values={"outcome": WARNED})
        may_be_gccs = gcc.heeds(flag) if gcc.is_known else family.has_compiler(gcc)
        if flag.startswith("-m") and may_be_gccs and not clang.heeds(flag):
            yield Departure(3, "does not take one of GCC's flags", values={"outcome": WARNED})
