"""A RISC-V tuple's C types, and its lowering to LLVM."""

from __future__ import annotations

from ...model.family import Sizes
from . import isa, tables
from .isa import FEATURES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.name import Name
    from ...model.target import Backend, TargetTuple

_EXPERIMENTAL = "experimental-"
_STACK_ALIGNMENTS = {"ilp32e": 32, "lp64e": 64}


def sizes(target: TargetTuple) -> Sizes:
    bits = int(target.arch[2:4])
    return Sizes(bits, bits, 128)


def feature_of_llvm(name: str) -> str:
    return name.removeprefix(_EXPERIMENTAL)


def arch_of_llvm(triple: Name, features: set[str]) -> str | None:
    return isa.spell(
        int(str(triple.named["named.bits"])), frozenset(["e" if "e" in features else "i"])
    )


def llvm_cpu(target: TargetTuple) -> str:
    return target.cpu if target.cpu in tables.CPUS else f"generic-{target.arch[:4]}"


def llvm_tunes_for(name: str) -> bool:
    return name in tables.CPUS or name in tables.TUNINGS.split()


def lower(target: TargetTuple, base: Backend, losses: list[str]) -> Backend | None:
    cpu, bits = llvm_cpu(target), int(target.arch[2:4])
    if cpu != target.cpu:
        losses.append(f"LLVM does not know the CPU {target.cpu}; its options use {cpu}")
    if not llvm_tunes_for(target.tune) and target.tune != target.cpu:
        losses.append(f"LLVM cannot tune for {target.tune}")
    implied = isa.close(bits, FEATURES.of(tables.CPUS[cpu][1]))
    edits = [
        edit[0] + _EXPERIMENTAL + edit[1:] if isa.is_experimental(edit[1:]) else edit
        for edit in FEATURES.edits(target.features, implied)
    ]
    return base.replace(
        cpu=cpu,
        tune_cpu=target.tune if target.tune != cpu and llvm_tunes_for(target.tune) else None,
        abi=target.abi,
        features=(f"+{bits}bit", *edits, *base.features),
        data_layout=_data_layout(target, bits),
    )


def _data_layout(target: TargetTuple, bits: int) -> str:
    integers = "i64:64-n32" if bits == 32 else "i64:64-i128:128-n32:64"
    return f"e-m:e-p:{bits}:{bits}-{integers}-S{_STACK_ALIGNMENTS.get(target.abi, 128)}"
