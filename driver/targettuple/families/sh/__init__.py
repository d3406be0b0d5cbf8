"""SuperH, which GCC knows and clang does not."""

from __future__ import annotations

from ...model.machine import BIG, LITTLE
from ..small import Small
from ..small.fields import SmallTuple, architectures
from ..small.rows import Unprobed, Variant

VARIANTS = (
    Variant("sh4", LITTLE, gnu="sh4", debian="sh4", qemu="sh4"),
    Variant("sh4", BIG, ("sh4eb",), gnu="sh4eb", debian="sh4eb", qemu="sh4eb"),
    Variant("sh3", LITTLE, gnu="sh3", debian="sh3", meson="sh4"),
    Variant("sh3", BIG, ("sh3eb",), gnu="sh3eb", debian="sh3eb", meson="sh4"),
)


class SuperHTuple(SmallTuple):
    arch = architectures(VARIANTS)


class SuperH(Small[SuperHTuple]):
    name = "sh"
    machine = SuperHTuple
    variants = VARIANTS
    tables = Unprobed(VARIANTS, 32, "binary64")
    kernel = "sh"


FAMILY = SuperH()
