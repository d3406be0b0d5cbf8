"""Hexagon's vector unit, HVX: its version, its length and its two kinds of floating point."""

from __future__ import annotations

from ...model.field import GIVEN, Field, switch
from . import tables

OF_THE_CPU = "cpu"  # a request, which completion replaces
FIRST_WITH_FLOATS, FIRST_LONG = 68, 66


def version_of(cpu: str) -> str:
    return cpu.removeprefix("hexagon").removesuffix("t")


def _either_case(*values: str) -> dict[str, str]:
    return {value.upper(): value for value in values}


VERSIONS = sorted({version_of(cpu) for cpu in tables.CPUS} - {"v5", "v55"})
VERSION: Field[str | None] = Field(
    "the version of the vector unit",
    VERSIONS,
    {"-mhvx=": GIVEN, "-mhvx": OF_THE_CPU, "-mno-hvx": None},
    aliases={OF_THE_CPU: OF_THE_CPU, **_either_case(*VERSIONS)},
    nullable=True,
    since=2,
    features={GIVEN: "+hvx{}"},
)
LENGTH: Field[str | None] = Field(
    "the size of its vectors",
    ("64b", "128b"),
    {"-mhvx-length=": GIVEN},
    aliases=_either_case("64b", "128b"),
    nullable=True,
    since=2,
    features={GIVEN: "+hvx-length{}"},
)
QFLOAT = switch("its own floating point", "-mhvx-qfloat", since=2, features={True: "+hvx-qfloat"})
IEEE = switch("its IEEE floating point", "-mhvx-ieee-fp", since=2, features={True: "+hvx-ieee-fp"})
