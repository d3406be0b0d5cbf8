"""NEC's SX-Aurora vector engine."""

from __future__ import annotations

from ...model.machine import LITTLE
from ..small import Small
from ..small.fields import SmallTuple, architectures
from ..small.rows import Variant
from . import tables

VARIANTS = (Variant("ve", LITTLE),)


class VeTuple(SmallTuple):
    arch = architectures(VARIANTS)


class Ve(Small[VeTuple]):
    name = "ve"
    machine = VeTuple
    variants = VARIANTS
    tables = tables


FAMILY = Ve()
