"""Cadence's Xtensa."""

from __future__ import annotations

from ...model.machine import LITTLE
from ..small import Small
from ..small.fields import SmallTuple, architectures
from ..small.rows import Variant
from . import tables

VARIANTS = (Variant("xtensa", LITTLE, gnu="xtensa", qemu="xtensa"),)


class XtensaTuple(SmallTuple):
    arch = architectures(VARIANTS)


class Xtensa(Small[XtensaTuple]):
    name = "xtensa"
    machine = XtensaTuple
    variants = VARIANTS
    tables = tables
    kernel = "xtensa"


FAMILY = Xtensa()
