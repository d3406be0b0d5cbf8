"""Google's Lanai."""

from __future__ import annotations

from ...model.machine import BIG
from ..small import Small
from ..small.fields import SmallTuple, architectures, processors
from ..small.rows import Variant
from . import tables

VARIANTS = (Variant("lanai", BIG),)


class LanaiTuple(SmallTuple):
    arch = architectures(VARIANTS)
    cpu, tune = processors(tables, "-mcpu=")


class Lanai(Small[LanaiTuple]):
    name = "lanai"
    machine = LanaiTuple
    variants = VARIANTS
    tables = tables
    in_gcc = False
    only_float_abi = "soft"


FAMILY = Lanai()
