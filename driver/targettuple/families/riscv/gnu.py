"""RISC-V in the GNU tools: what GCC rejects, and how GCC, as and ld spell a tuple."""

from __future__ import annotations

from .._spelling import changes, feature_flags, gcc_tuning
from . import isa, tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.target import Target, TargetTuple

SPELLED = "endian arch cpu tune abi float_abi".split()


def rejected(machine: TargetTuple) -> Iterator[str]:
    features = machine.features
    known = [name for name in isa.ordered(features) if f" {name} " in tables.GCC_EXTENSIONS]
    for name in isa.ordered(features - isa.close(int(machine.arch[2:4]), frozenset(known))):
        yield f"the extension {name}"
    if machine.abi == "lp64e":
        yield "the base rv64e and its ABI"


def _shared(machine: TargetTuple, first: str = "z") -> list[str]:
    known = [name for name in machine.features if f" {name} " in tables.GCC_EXTENSIONS]
    base, *long = isa.spell(int(machine.arch[2:4]), frozenset(known)).split("_")
    long.sort(key=lambda name: not name.startswith(first))
    return [
        f"-m{machine.endian}-endian",
        # Under the 2.2 specification, which some builds default to, i means more.
        "-misa-spec=20191213",
        "_".join([f"-march={base}", *long]),
        f"-mabi={machine.abi}",
    ]


def compiler(target: Target, problems: list[str], warnings: list[str]) -> list[str]:
    machine = target.tuple
    registers = [
        edit for edit in changes(machine, frozenset()) if edit in tables.REGISTER_FLAGS.values()
    ]
    return [
        *_shared(machine, first="s"),  # GCC 12 wants the supervisor's extensions first
        *gcc_tuning(target, warnings),
        "-mno-strict-align" if "unaligned-scalar-mem" in machine.features else "-mstrict-align",
        *feature_flags(machine, "gcc", registers)[0],
    ]


def assembler(target: Target, problems: list[str], warnings: list[str]) -> list[str]:
    machine = target.tuple
    problems += rejected(machine)
    code = "-fno-pic" if machine.pic == "none" else "-fpic"
    return [*_shared(machine), code, "-mrelax" if machine.relax else "-mno-relax"]


def linker(machine: TargetTuple) -> list[str]:
    return ["-m", f"elf{machine.arch[2:4]}{machine.endian[0]}riscv"]
