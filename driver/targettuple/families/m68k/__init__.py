"""Motorola's 68000."""

from __future__ import annotations

from ...model.machine import BIG
from ..small import Small
from ..small.fields import SmallTuple, architectures
from ..small.rows import Variant
from . import tables

VARIANTS = (Variant("m68k", BIG, gnu="m68k", debian="m68k", qemu="m68k"),)


class M68kTuple(SmallTuple):
    arch = architectures(VARIANTS)


class M68k(Small[M68kTuple]):
    name = "m68k"
    machine = M68kTuple
    variants = VARIANTS
    tables = tables
    triples = "m68k-linux-gnu"
    kernel = "m68k"


FAMILY = M68k()
