"""A RISC-V tuple's C types, and its lowering to LLVM."""

from __future__ import annotations

from ...model.family import Sizes
from ...model.features import spell_edit
from ...model.problem import Problem
from . import isa, tables
from .fields import RiscVTuple, bits_of
from .isa import FEATURES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.compiler import Compiler
    from ...model.name import Name
    from ...model.target import Backend
    from ...model.toolchain import Toolchain

_EXPERIMENTAL = "experimental-"
_STACK_ALIGNMENTS = {"ilp32e": 32, "lp64e": 64}


def sizes(machine: RiscVTuple) -> Sizes:
    bits = bits_of(machine.arch)
    return Sizes(bits, bits, 128)


def feature_of_llvm(name: str) -> str:
    return name.removeprefix(_EXPERIMENTAL)


def arch_of_llvm(triple: Name, features: set[str]) -> str | None:
    return isa.spell(
        int(str(triple.named["named.bits"])), frozenset(["e" if "e" in features else "i"])
    )


def llvm_lacks(machine: RiscVTuple, toolchain: Toolchain) -> Iterator[str]:
    if machine.endian == "big":
        yield "big-endian RISC-V"


def llvm_conflicts(machine: RiscVTuple) -> Iterator[Problem]:
    if machine.abi == "ilp32e" and "d" in machine.features:
        why = "ilp32e does not align the stack for the 'd' extension"
        yield Problem(RiscVTuple.abi, RiscVTuple.features, why=why)


def _for_llvm(name: str, on: bool) -> str:
    return spell_edit(_EXPERIMENTAL + name if isa.is_experimental(name) else name, on)


def lower(machine: RiscVTuple, base: Backend, llvm: Compiler, losses: list[str]) -> Backend:
    bits = bits_of(machine.arch)
    cpu = machine.cpu if machine.cpu in llvm.takes.cpus else f"generic-rv{bits}"
    if cpu != machine.cpu:
        losses.append(f"LLVM does not know the CPU {machine.cpu}; its options use {cpu}")
    tunes = machine.tune in llvm.takes.cpus or machine.tune in llvm.takes.tunings
    if not tunes and machine.tune != machine.cpu:
        losses.append(f"LLVM cannot tune for {machine.tune}")
    implied = isa.close(bits, FEATURES.of(tables.CPUS[cpu][1]))
    edits = [_for_llvm(name, True) for name in sorted(machine.features)]
    edits += [_for_llvm(name, False) for name in sorted(implied - machine.features)]
    return base.replace(
        cpu=cpu,
        tune_cpu=machine.tune if tunes and machine.tune != cpu else None,
        abi=machine.abi,
        features=(f"+{bits}bit", *edits, *base.features),
        data_layout=_data_layout(machine, bits),
    )


def _data_layout(machine: RiscVTuple, bits: int) -> str:
    integers = "i64:64-n32" if bits == 32 else "i64:64-i128:128-n32:64"
    return f"e-m:e-p:{bits}:{bits}-{integers}-S{_STACK_ALIGNMENTS.get(machine.abi, 128)}"
