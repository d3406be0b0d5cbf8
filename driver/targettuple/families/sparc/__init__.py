"""SPARC, whose CPUs have features in LLVM that no module lists."""

from __future__ import annotations

from ...model.machine import BIG, LITTLE
from ..small import Small
from ..small.dialects import DriverOfHiddenFeatures
from ..small.fields import SmallTuple, architectures, floats, processors
from ..small.rows import Variant
from . import tables

VARIANTS = (
    Variant("sparc", BIG, gnu="sparc", debian="sparc", qemu="sparc32plus", emulation="elf32_sparc"),
    Variant("sparc", LITTLE, ("sparcel",)),
    Variant(
        "sparcv9",
        BIG,
        ("sparcv9", "sparc64"),
        gnu="sparc64",
        debian="sparc64",
        qemu="sparc64",
        emulation="elf64_sparc",
        meson="sparc64",
    ),
)


class SparcTuple(SmallTuple):
    arch = architectures(VARIANTS)
    cpu, tune = processors(tables, "-mcpu=")
    float_abi = floats(by_flag=True)


class Sparc(Small[SparcTuple]):
    name = "sparc"
    machine = SparcTuple
    variants = VARIANTS
    tables = tables
    dialects = dict.fromkeys(("clang", "gcc"), DriverOfHiddenFeatures())
    triples = "sparc64-linux-gnu sparc-linux-gnu sparc-unknown-elf"
    kernel = "sparc"
    gcc_options = ("-m{bits}",)
    assembler_options = ("-{bits}",)


FAMILY = Sparc()

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.parts import Parts
    from . import gnu, objects, rust_tables

    Parts[SparcTuple](gnu=gnu, objects=objects, rust_tables=rust_tables)
