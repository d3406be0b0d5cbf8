"""XMOS's xCORE."""

from __future__ import annotations

from ...model.machine import LITTLE
from ..small import Small
from ..small.fields import SmallTuple, architectures
from ..small.rows import Variant
from . import tables

VARIANTS = (Variant("xcore", LITTLE),)


class XCoreTuple(SmallTuple):
    arch = architectures(VARIANTS)


class XCore(Small[XCoreTuple]):
    name = "xcore"
    machine = XCoreTuple
    variants = VARIANTS
    tables = tables
    in_gcc = False
    only_float_abi = "soft"


FAMILY = XCore()
