"""RISC-V in the GNU tools: what GCC rejects, and how GCC, as and ld spell a tuple."""

from __future__ import annotations

from ...model.features import on
from .._spelling import compiler_of, for_gcc, gcc_tuning
from . import isa
from .clang import SPELLED
from .fields import REGISTERS, RiscVTuple, bits_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.compiler import Compiler
    from ...model.problem import Report
    from ...model.target import Target

__all__ = ["SPELLED", "assembler", "compiler", "linker", "rejected"]


def rejected(machine: RiscVTuple, gcc: Compiler) -> Iterator[str]:
    known = isa.close(bits_of(machine.arch), machine.features & gcc.takes.extensions)
    for name in isa.ordered(machine.features - known):
        yield f"the extension {name}"
    if machine.abi == "lp64e":
        yield "the base rv64e and its ABI"


def _shared(machine: RiscVTuple, gcc: Compiler, first: str = "z") -> list[str]:
    known = machine.features & gcc.takes.extensions
    base, *long = isa.spell(bits_of(machine.arch), known).split("_")
    long.sort(key=lambda name: not name.startswith(first))
    return [
        f"-m{machine.endian}-endian",
        # Under the 2.2 specification, which some builds default to, i means more.
        "-misa-spec=20191213",
        "_".join([f"-march={base}", *long]),
        f"-mabi={machine.abi}",
    ]


def compiler(machine: RiscVTuple, target: Target, report: Report) -> list[str]:
    return [
        # GCC 12 wants the supervisor's extensions first.
        *_shared(machine, compiler_of(target, "gcc"), first="s"),
        *gcc_tuning(target, report),
        "-mno-strict-align" if "unaligned-scalar-mem" in machine.features else "-mstrict-align",
        *for_gcc(target, on(*sorted(machine.features & REGISTERS)), report),
    ]


def assembler(machine: RiscVTuple, target: Target, report: Report) -> list[str]:
    gcc = compiler_of(target, "gcc")
    report.problems += rejected(machine, gcc)
    code = "-fno-pic" if machine.pic == "none" else "-fpic"
    return [*_shared(machine, gcc), code, "-mrelax" if machine.relax else "-mno-relax"]


def linker(machine: RiscVTuple, report: Report) -> list[str]:
    return ["-m", f"elf{bits_of(machine.arch)}{machine.endian[0]}riscv"]
