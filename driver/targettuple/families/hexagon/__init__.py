"""Qualcomm's Hexagon."""

from __future__ import annotations

from ...model.machine import LITTLE
from ..small import Small
from ..small.dialects import DriverOfHiddenFeatures
from ..small.fields import SmallTuple, architectures, processors
from ..small.rows import Variant
from . import tables

VARIANTS = (Variant("hexagon", LITTLE, gnu="hexagon", qemu="hexagon", emulation="hexagonelf"),)


class HexagonTuple(SmallTuple):
    arch = architectures(VARIANTS)
    cpu, tune = processors(tables, "-mcpu=")


class Hexagon(Small[HexagonTuple]):
    name = "hexagon"
    machine = HexagonTuple
    variants = VARIANTS
    tables = tables
    dialects = dict.fromkeys(("clang", "gcc"), DriverOfHiddenFeatures())
    triples = "hexagon-linux-musl"
    kernel = "hexagon"
    cc1_options = ("-mqdsp6-compat", "-mllvm", "-machine-sink-split=0")


FAMILY = Hexagon()
