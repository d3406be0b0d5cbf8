"""HP's PA-RISC, which GCC knows and clang does not."""

from __future__ import annotations

from ...model.machine import BIG
from ..small import Small
from ..small.fields import SmallTuple, architectures
from ..small.rows import Unprobed, Variant

VARIANTS = (
    Variant(
        "hppa",
        BIG,
        ("hppa", "hppa1.1", "hppa2.0"),
        gnu="hppa",
        debian="hppa",
        qemu="hppa",
        meson="parisc",
    ),
)


class HppaTuple(SmallTuple):
    arch = architectures(VARIANTS)


class Hppa(Small[HppaTuple]):
    name = "hppa"
    machine = HppaTuple
    variants = VARIANTS
    tables = Unprobed(VARIANTS, 32, "binary64")
    kernel = "parisc"


FAMILY = Hppa()
