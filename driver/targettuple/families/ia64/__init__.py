"""Intel's Itanium, which GCC knows and clang does not."""

from __future__ import annotations

from ...model.machine import LITTLE
from ..small import Small
from ..small.fields import SmallTuple, architectures
from ..small.rows import Unprobed, Variant

VARIANTS = (Variant("ia64", LITTLE, gnu="ia64", debian="ia64"),)


class Ia64Tuple(SmallTuple):
    arch = architectures(VARIANTS)


class Ia64(Small[Ia64Tuple]):
    name = "ia64"
    machine = Ia64Tuple
    variants = VARIANTS
    tables = Unprobed(VARIANTS, 64, "x87")
    kernel = "ia64"


FAMILY = Ia64()
