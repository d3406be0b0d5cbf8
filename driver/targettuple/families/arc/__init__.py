"""Synopsys's ARC."""

from __future__ import annotations

from ...model.machine import LITTLE
from ..small import Small
from ..small.fields import SmallTuple, architectures
from ..small.rows import Variant
from . import tables

VARIANTS = (Variant("arc", LITTLE, gnu="arc", debian="arc"),)


class ArcTuple(SmallTuple):
    arch = architectures(VARIANTS)


class Arc(Small[ArcTuple]):
    name = "arc"
    machine = ArcTuple
    variants = VARIANTS
    tables = tables
    kernel = "arc"


FAMILY = Arc()
