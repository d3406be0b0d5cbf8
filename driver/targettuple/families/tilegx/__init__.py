"""Tilera's TILE-Gx, which GCC knows and clang does not."""

from __future__ import annotations

from ...model.machine import LITTLE
from ..small import Small
from ..small.fields import SmallTuple, architectures
from ..small.rows import Unprobed, Variant

VARIANTS = (Variant("tilegx", LITTLE, gnu="tilegx", debian="tilegx"),)


class TileGxTuple(SmallTuple):
    arch = architectures(VARIANTS)


class TileGx(Small[TileGxTuple]):
    name = "tilegx"
    machine = TileGxTuple
    variants = VARIANTS
    tables = Unprobed(VARIANTS, 64, "binary64")
    only_float_abi = "soft"


FAMILY = TileGx()
