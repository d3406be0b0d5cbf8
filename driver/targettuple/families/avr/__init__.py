"""AVR: double may have 32 bits or 64."""

from __future__ import annotations

from ...model.field import Field
from ...model.machine import LITTLE
from ..small import Small
from ..small.fields import SmallTuple, architectures, processors
from ..small.rows import UNNAMED, Variant
from . import tables

VARIANTS = (Variant("avr", LITTLE, gnu="avr"),)


class AvrTuple(SmallTuple):
    arch = architectures(VARIANTS)
    cpu, tune = processors(tables, "-mmcu=")
    long_double: Field[str] = Field(
        "the format of double and long double",
        ("binary32", "binary64"),
        {"-mdouble=32": "binary32", "-mdouble=64": "binary64"},
        default="binary32",
        links=True,
        cc1={"binary64": "-mdouble=64"},
    )


class Avr(Small[AvrTuple]):
    name = "avr"
    machine = AvrTuple
    variants = VARIANTS
    tables = tables
    only_float_abi = "soft"
    triples = "avr"
    gnu_bare_metal = "none"
    gcc_options = ()
    assembler_options = ("-mmcu={cpu}",)
    rust_ignores = (AvrTuple.long_double,)

    def long_double(self, machine: AvrTuple) -> str:
        return machine.long_double

    def gcc_cpu(self, cpu: str) -> str:
        return "avr2" if cpu == UNNAMED else cpu  # what clang builds for with no -mmcu

    def type_flags(self, machine: AvrTuple) -> list[str]:
        return ["-mdouble=64"] if machine.long_double == "binary64" else []


FAMILY = Avr()
