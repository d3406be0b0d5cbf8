"""IBM Z."""

from __future__ import annotations

from ...model.field import Field
from ...model.machine import BIG
from ...model.values import boolean
from ..small import Small
from ..small.fields import SmallTuple, architectures, floats, processors
from ..small.rows import Variant
from . import tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.compiler import Compiler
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
    vector_language: Field[bool] = Field(
        "C has IBM's extension for vectors",
        boolean,
        {"-mzvector": True, "-fzvector": True, "-mno-zvector": False},
        default=False,
        since=2,
        advisory=True,
        cc1={True: "-fzvector"},
    )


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

    def own_macros(self, machine: SystemZTuple, clang: Compiler) -> Iterator[str]:
        yield "__VX__" if "vector" in machine.features and machine.float_abi == "hard" else ""
        if machine.vector_language:
            yield "__VEC__=10305" if clang.release >= 20 else "__VEC__=10304"


FAMILY = SystemZ()

if TYPE_CHECKING:
    from ...model.parts import Parts
    from . import languages, objects, rust_tables

    Parts[SystemZTuple](objects=objects, rust_tables=rust_tables, languages=languages)
