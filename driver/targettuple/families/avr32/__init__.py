"""Atmel's AVR32, which GCC knows and clang does not."""

from __future__ import annotations

from ...model.machine import BIG
from ..small import Small
from ..small.fields import SmallTuple, architectures
from ..small.rows import Unprobed, Variant

VARIANTS = (Variant("avr32", BIG, gnu="avr32", debian="avr32"),)


class Avr32Tuple(SmallTuple):
    arch = architectures(VARIANTS)


class Avr32(Small[Avr32Tuple]):
    name = "avr32"
    machine = Avr32Tuple
    variants = VARIANTS
    tables = Unprobed(VARIANTS, 32, "binary64", char_signed=False)
    only_float_abi = "soft"


FAMILY = Avr32()
