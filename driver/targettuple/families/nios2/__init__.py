"""Altera's Nios II, which GCC knows and clang does not."""

from __future__ import annotations

from ...model.machine import LITTLE
from ..small import Small
from ..small.fields import SmallTuple, architectures
from ..small.rows import Unprobed, Variant

VARIANTS = (Variant("nios2", LITTLE, gnu="nios2", debian="nios2", qemu="nios2"),)


class Nios2Tuple(SmallTuple):
    arch = architectures(VARIANTS)


class Nios2(Small[Nios2Tuple]):
    name = "nios2"
    machine = Nios2Tuple
    variants = VARIANTS
    tables = Unprobed(VARIANTS, 32, "binary64")
    only_float_abi = "soft"
    kernel = "nios2"


FAMILY = Nios2()
