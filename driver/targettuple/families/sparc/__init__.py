"""SPARC, whose CPUs have features in LLVM that no module lists."""

from __future__ import annotations

from ...model.field import GIVEN, Field
from ...model.machine import BIG, LITTLE
from ...model.problem import Problem
from .._macros import compare_and_swap
from ..small import Small
from ..small.dialects import DriverOfHiddenFeatures
from ..small.fields import SmallTuple, architectures, floats, processors
from ..small.rows import Variant
from . import tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.compiler import Compiler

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
_MODELS = {"medlow": "small", "medmid": "medium", "medany": "large"}
_OF_VERSION_9 = ("v9", "ultrasparc", "niagara")


class SparcTuple(SmallTuple):
    arch = architectures(VARIANTS)
    cpu, tune = processors(tables, "-mcpu=")
    float_abi = floats(by_flag=True, more={"-mfpu": "hard", "-mno-fpu": "soft"})
    code_model: Field[str | None] = Field(
        "how far code and data may be from each other, if not the platform's choice",
        _MODELS,
        {"-mcmodel=": GIVEN},
        aliases={llvm: name for name, llvm in _MODELS.items()},
        nullable=True,
        since=2,
        cc1={name: f"-mcmodel={llvm}" for name, llvm in _MODELS.items()},
        llc={name: f"-code-model={llvm}" for name, llvm in _MODELS.items()},
    )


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

    def validate(self, machine: SparcTuple) -> Iterator[Problem]:
        if machine.code_model and machine.arch != "sparcv9":
            yield Problem(SparcTuple.code_model, SparcTuple.arch, why="it has one model")
        yield from super().validate(machine)

    def own_macros(self, machine: SparcTuple, clang: Compiler) -> Iterator[str]:
        is_wide, is_solaris = machine.arch == "sparcv9", machine.os == "solaris"
        is_later = is_wide or self.known_cpu(machine).startswith(_OF_VERSION_9)
        if is_wide:
            yield "__sparcv9" if is_solaris else "__sparcv9 __sparc_v9__ __sparcv9__"
        elif is_solaris:
            yield "__sparcv8"
        else:
            yield "__sparc_v9__" if is_later else "__sparcv8 __sparcv8__"
        yield from compare_and_swap(8 if is_later else 0)
        if machine.float_abi == "soft":
            yield "SOFT_FLOAT"


FAMILY = Sparc()

if TYPE_CHECKING:
    from ...model.parts import Parts
    from . import gnu, objects, rust_tables

    Parts[SparcTuple](gnu=gnu, objects=objects, rust_tables=rust_tables)
