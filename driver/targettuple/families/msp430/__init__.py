"""TI's MSP430."""

from __future__ import annotations

from ...model.machine import LITTLE
from ..small import Small
from ..small.fields import SmallTuple, architectures
from ..small.rows import Variant
from . import tables

VARIANTS = (Variant("msp430", LITTLE, gnu="msp430", emulation="msp430elf"),)


class Msp430Tuple(SmallTuple):
    arch = architectures(VARIANTS)


class Msp430(Small[Msp430Tuple]):
    name = "msp430"
    machine = Msp430Tuple
    variants = VARIANTS
    tables = tables
    only_float_abi = "soft"
    triples = "msp430-elf"


FAMILY = Msp430()
