"""Xilinx's MicroBlaze, which GCC knows and clang does not."""

from __future__ import annotations

from ...model.machine import BIG, LITTLE
from ..small import Small
from ..small.fields import SmallTuple, architectures
from ..small.rows import Unprobed, Variant

VARIANTS = (
    Variant("microblaze", BIG, gnu="microblaze", qemu="microblaze"),
    Variant("microblaze", LITTLE, ("microblazeel",), gnu="microblazeel", qemu="microblazeel"),
)


class MicroBlazeTuple(SmallTuple):
    arch = architectures(VARIANTS)


class MicroBlaze(Small[MicroBlazeTuple]):
    name = "microblaze"
    machine = MicroBlazeTuple
    variants = VARIANTS
    tables = Unprobed(VARIANTS, 32, "binary64")
    only_float_abi = "soft"
    kernel = "microblaze"


FAMILY = MicroBlaze()
