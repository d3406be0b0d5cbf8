"""DEC's Alpha, which GCC knows and clang does not."""

from __future__ import annotations

from ...model.machine import LITTLE
from ..small import Small
from ..small.fields import SmallTuple, architectures
from ..small.rows import Unprobed, Variant

VARIANTS = (Variant("alpha", LITTLE, gnu="alpha", debian="alpha", qemu="alpha"),)


class AlphaTuple(SmallTuple):
    arch = architectures(VARIANTS)


class Alpha(Small[AlphaTuple]):
    name = "alpha"
    machine = AlphaTuple
    variants = VARIANTS
    tables = Unprobed(VARIANTS, 64, "binary128")
    kernel = "alpha"


FAMILY = Alpha()
