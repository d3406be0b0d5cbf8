"""SPIR, which clang's front end knows and has no code generator for."""

from __future__ import annotations

from ...model.machine import LITTLE
from ..small import Small
from ..small.fields import SmallTuple, architectures
from ..small.rows import Variant
from . import tables

VARIANTS = (
    Variant("spir", LITTLE),
    Variant("spir64", LITTLE, meson="spir"),
)


class SpirTuple(SmallTuple):
    arch = architectures(VARIANTS)


class Spir(Small[SpirTuple]):
    name = "spir"
    machine = SpirTuple
    variants = VARIANTS
    tables = tables
    in_gcc = False


FAMILY = Spir()
