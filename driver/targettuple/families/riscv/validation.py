"""Which RISC-V fields do not go together."""

from __future__ import annotations

from ...model.problem import Problem
from . import isa, tables
from .fields import RiscVTuple as RiscV
from .fields import bits_of, least_vector_bits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


def validate(machine: RiscV) -> Iterator[Problem]:
    bits = bits_of(machine.arch)
    for problem in isa.problems(bits, machine.features):
        yield Problem(RiscV.features, why=f"with the edits of its features, {problem}")
    for field, name in ((RiscV.cpu, machine.cpu), (RiscV.tune, machine.tune)):
        if name in tables.CPUS and bits_of(tables.CPUS[name][0]) != bits:
            yield Problem(field, RiscV.features, why=f"that core is not {bits}-bit")
            break
    least = max(least_vector_bits(machine.features), 64)
    if machine.vector_bits is not None and machine.vector_bits < least:
        yield Problem(RiscV.vector_bits, RiscV.features, why=f"the least is {least} bits here")
    if machine.cf_protection in ("return", "full") and "zicfiss" not in machine.features:
        yield Problem(RiscV.cf_protection, RiscV.features, why="a shadow stack needs Zicfiss")
    if why := _why_not_the_abi(machine):
        yield Problem(RiscV.abi, RiscV.features, why=why)
    if machine.code_model == "large" and bits == 32:
        yield Problem(RiscV.code_model, RiscV.features, why="that model is for rv64")
    elif machine.code_model == "large" and machine.pic != "none":
        yield Problem(RiscV.code_model, RiscV.pic, why="add -fno-pic")


def _why_not_the_abi(machine: RiscV) -> str | None:
    abi, registers = machine.abi, machine.abi[-1]
    needed = 32 if abi.startswith("ilp32") else 64
    if needed != bits_of(machine.arch):
        return f"{abi} is for rv{needed}"
    if registers in "fd" and registers not in machine.features:
        return f"{abi} passes values in the registers of the '{registers}' extension"
    if "e" in machine.features and registers != "e":
        return "the base e has only 16 registers, and its own ABI"
    return None
