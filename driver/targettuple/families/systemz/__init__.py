"""IBM Z."""

from __future__ import annotations

from ...model.machine import BIG
from ..small import Small
from ..small.fields import SmallTuple, architectures, floats, processors
from ..small.rows import Variant
from . import tables

VARIANTS = (
    Variant(
        "s390x",
        BIG,
        ("s390x", "systemz"),
        gnu="s390x",
        debian="s390x",
        qemu="s390x",
        emulation="elf64_s390",
    ),
)


class SystemZTuple(SmallTuple):
    arch = architectures(VARIANTS)
    cpu, tune = processors(tables, "-march=")
    float_abi = floats(by_flag=True)


class SystemZ(Small[SystemZTuple]):
    name = "systemz"
    machine = SystemZTuple
    variants = VARIANTS
    tables = tables
    own_systems = ("ibm-zos",)
    triples = "s390x-linux-gnu"
    kernel = "s390"
    gnu_vendor = "ibm"
    gcc_options = ("-m64",)
    assembler_options = ("-m64", "-march={cpu}")


FAMILY = SystemZ()

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.parts import Parts
    from . import languages, objects, rust_tables

    Parts[SystemZTuple](objects=objects, rust_tables=rust_tables, languages=languages)
