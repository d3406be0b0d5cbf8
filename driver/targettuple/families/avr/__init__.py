"""AVR: double may have 32 bits or 64."""

from __future__ import annotations

from ...model.field import Field
from ...model.machine import CORE, LITTLE
from ..small import Small
from ..small.fields import SmallTuple, architectures, processors
from ..small.rows import UNNAMED, Variant
from . import tables

VARIANTS = (Variant("avr", LITTLE, gnu="avr"),)


def core_name(number: int) -> str:
    """The kind of core, from its number in `__AVR_ARCH__` and in an ELF header."""
    if number < 100:
        return f"avr{number}"
    return "avrtiny" if number == 100 else f"avrxmega{number - 100}"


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
    objects_record_all = True
    headline = (CORE,)
    gnu_bare_metal = "none"
    gcc_options = ()
    assembler_options = ("-mmcu={cpu}",)
    rust_ignores = (AvrTuple.long_double,)

    def long_double(self, machine: AvrTuple) -> str:
        return machine.long_double

    def core_of(self, machine: AvrTuple) -> str | None:
        macros = self.module("macro_tables").CPUS.get(machine.cpu, "").split()
        numbers = [macro.partition("=")[2] or "1" for macro in macros if "__AVR_ARCH__" in macro]
        return core_name(int(numbers[0])) if numbers and machine.cpu != UNNAMED else None

    def gcc_cpu(self, cpu: str) -> str:
        return "avr2" if cpu == UNNAMED else cpu  # what clang builds for with no -mmcu

    def type_flags(self, machine: AvrTuple) -> list[str]:
        return ["-mdouble=64"] if machine.long_double == "binary64" else []


FAMILY = Avr()

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.parts import Parts
    from . import linking, objects

    Parts[AvrTuple](objects=objects, linking=linking)
