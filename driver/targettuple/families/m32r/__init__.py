"""Renesas's M32R, which GCC knows and clang does not."""

from __future__ import annotations

from ...model.machine import BIG, LITTLE
from ..small import Small
from ..small.fields import SmallTuple, architectures
from ..small.rows import Unprobed, Variant

VARIANTS = (
    Variant("m32r", BIG, gnu="m32r", debian="m32r"),
    Variant("m32r", LITTLE, ("m32rle",), gnu="m32rle"),
)


class M32rTuple(SmallTuple):
    arch = architectures(VARIANTS)


class M32r(Small[M32rTuple]):
    name = "m32r"
    machine = M32rTuple
    variants = VARIANTS
    tables = Unprobed(VARIANTS, 32, "binary64")
    only_float_abi = "soft"


FAMILY = M32r()
