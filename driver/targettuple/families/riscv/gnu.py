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

_ONCE_IN_THE_BASE = frozenset(("zicsr", "zifencei"))


def rejected(machine: RiscVTuple, gcc: Compiler) -> Iterator[str]:
    known = isa.close(bits_of(machine.arch), machine.features & gcc.takes.extensions)
    for name in isa.ordered(machine.features - known):
        yield f"the extension {name}"
    if machine.abi == "lp64e" and gcc.release < 14:
        yield "the base rv64e and its ABI"
    if machine.endian == "big" and "zve32x" in machine.features and gcc.release >= 14:
        yield "vectors in big-endian code"


def _shared(machine: RiscVTuple, gcc: Compiler, first: str = "z") -> list[str]:
    """GCC 12 finds its libraries by the text of -march, so that names no more than it must."""
    known = machine.features & gcc.takes.extensions
    spec = "2.2" if _has_the_old_base(machine) else "20191213"
    if spec == "2.2":
        known -= _ONCE_IN_THE_BASE
    letters = frozenset(name for name in known if len(name) == 1)
    needed = isa.FEATURES.roots(known - isa.close(bits_of(machine.arch), letters))
    base, *long = isa.spell(bits_of(machine.arch), letters.union(needed)).split("_")
    long.sort(key=lambda name: not name.startswith(first))
    march = "_".join([f"-march={base}", *long])
    return [f"-m{machine.endian}-endian", f"-misa-spec={spec}", march, f"-mabi={machine.abi}"]


def _has_the_old_base(machine: RiscVTuple) -> bool:
    """Whether only the manual's edition 2.2 lets -march match one of bare metal's multilibs."""
    unimplied = machine.features & _ONCE_IN_THE_BASE - (
        {"zicsr"} if "f" in machine.features else set()
    )
    return machine.os == "none" and bool(unimplied)


def compiler(machine: RiscVTuple, target: Target, report: Report) -> list[str]:
    gcc = compiler_of(target, "gcc")
    words = _shared(machine, gcc, first="s")  # GCC 12 wants the supervisor's extensions first
    if _has_the_old_base(machine) and (added := _ONCE_IN_THE_BASE - machine.features):
        report.warnings.append(
            f"{gcc.title} finds its libraries only if it is also allowed {min(added)}"
        )
    is_bare = target.toolchain.installation and machine.os == "none"
    if is_bare and "_" in words[2] and gcc.release == 12:
        report.warnings.append(f"GCC 12 finds no libraries for {words[2]}; clang links with them")
    return [
        *words,
        *([f"-mcpu={machine.cpu}"] if gcc.has_value("-mcpu=", machine.cpu) else []),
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
