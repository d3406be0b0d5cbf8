"""C-SKY."""

from __future__ import annotations

from ...model.machine import LITTLE
from ..small import Small
from ..small.fields import SmallTuple, architectures, floats, processors
from ..small.rows import Variant
from . import tables

VARIANTS = (Variant("csky", LITTLE, gnu="csky"),)


class CSkyTuple(SmallTuple):
    arch = architectures(VARIANTS)
    cpu, tune = processors(tables)
    float_abi = floats(by_flag=True)


class CSky(Small[CSkyTuple]):
    name = "csky"
    machine = CSkyTuple
    variants = VARIANTS
    tables = tables
    kernel = "csky"


FAMILY = CSky()
