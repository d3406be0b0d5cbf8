"""Cadence's Xtensa."""

from __future__ import annotations

from ...model.field import switch
from ...model.machine import LITTLE
from ..small import Small
from ..small.fields import SmallTuple, architectures, conventions
from ..small.rows import Variant
from . import tables

VARIANTS = (Variant("xtensa", LITTLE, gnu="xtensa", qemu="xtensa"),)


class XtensaTuple(SmallTuple):
    arch = architectures(VARIANTS)
    abi = conventions("windowed", "call0")
    long_calls = switch(
        "let the assembler lengthen a call that may not reach",
        "-mlongcalls",
        since=2,
        advisory=True,
    )


class Xtensa(Small[XtensaTuple]):
    name = "xtensa"
    machine = XtensaTuple
    variants = VARIANTS
    tables = tables
    kernel = "xtensa"
    gcc_options = ()


FAMILY = Xtensa()
