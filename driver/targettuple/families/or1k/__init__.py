"""OpenRISC, which GCC knows and clang does not."""

from __future__ import annotations

from ...model.machine import BIG
from ..small import Small
from ..small.fields import SmallTuple, architectures
from ..small.rows import Unprobed, Variant

VARIANTS = (Variant("or1k", BIG, gnu="or1k", debian="or1k", qemu="or1k"),)


class Or1kTuple(SmallTuple):
    arch = architectures(VARIANTS)


class Or1k(Small[Or1kTuple]):
    name = "or1k"
    machine = Or1kTuple
    variants = VARIANTS
    tables = Unprobed(VARIANTS, 32, "binary64")
    only_float_abi = "soft"
    kernel = "openrisc"


FAMILY = Or1k()
