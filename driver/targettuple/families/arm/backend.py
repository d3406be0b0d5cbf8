"""An Arm tuple's C types, and its lowering to LLVM."""

from __future__ import annotations

from ...model.family import Sizes
from .. import _acle
from . import tables
from .fields import FEATURES, ArmTuple, features_of_arch, llvm_arch, profile_of, version_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.compiler import Compiler
    from ...model.name import Name
    from ...model.target import Backend
    from ...model.toolchain import Toolchain

_MANGLING = {"elf": "e", "macho": "o", "coff": "w"}
_ALIGNMENTS = {
    "apcs-gnu": "f64:32:64-v64:32:64-v128:32:128-a:0:32-n32-S32",
    "aapcs16": "i64:64-a:0:32-n32-S128",
}
_AAPCS_ALIGNMENTS = "i64:64-v128:64:128-a:0:32-n32-S64"


def sizes(machine: ArmTuple) -> Sizes:
    return Sizes(32, 32, 64)


def arch_of_llvm(triple: Name, features: set[str]) -> str | None:
    if triple.states.get("arch") == "armv7k":
        return None
    return min(features & tables.ARCHES.keys(), default=None)


def llvm_lacks(machine: ArmTuple, toolchain: Toolchain) -> Iterator[str]:
    if machine.os == "uefi":
        yield "UEFI on Arm"
    if machine.abi in ("atpcs", "iwmmxt"):
        yield f"the ABI {machine.abi}"


def _llvm_cpu(machine: ArmTuple, llvm: Compiler) -> str:
    """A core that LLVM lacks, or has on another architecture, is spelled out as features."""
    arch = "armv7-a" if machine.arch == "armv7k" else llvm_arch(machine.arch, machine.cpu)
    if machine.cpu in llvm.takes.cpus and llvm.row(machine.cpu, tables.CPUS)[0] in ("", arch):
        return machine.cpu
    if machine.arch in ("armv5tej", "xscale", "iwmmxt"):  # a triple cannot name these
        return llvm.takes.usual_cpus[machine.arch]
    return "generic"


def lower(machine: ArmTuple, base: Backend, llvm: Compiler, losses: list[str]) -> Backend:
    cpu = _llvm_cpu(machine, llvm)
    if cpu != machine.cpu:
        losses.append(
            f"{llvm.title} has no CPU {machine.cpu} for {machine.arch}; its options use {cpu}"
        )
    if machine.tune not in (machine.cpu, *tables.CPUS.get(machine.cpu, ())[2:]):
        losses.append(f"{llvm.title} cannot tune Arm code for {machine.tune}")
    arch = llvm_arch(machine.arch, machine.cpu)
    implied = FEATURES.of(llvm.row(cpu, tables.CPUS)[1]) | features_of_arch(arch, llvm)
    if profile_of(machine.arch) in ("a", "r"):
        implied |= FEATURES.needs("fp16fml" if version_of(machine.arch) >= 8 else "neon")
    features = [f"+{arch}", *FEATURES.for_llvm(machine.features, implied), *base.features]
    if {"sha2", "aes"} <= machine.features and version_of(machine.arch) >= 8:
        features.append("+crypto")
    if machine.frame_chain == "aapcs+leaf" and llvm.release == 18:
        features.append("+aapcs-frame-chain-leaf")
    embedded = [row.name for row in (ArmTuple.ropi, ArmTuple.rwpi) if machine.value_of(row)]
    return base.replace(
        cpu=cpu,
        abi=machine.abi,
        features=tuple(features),
        data_layout=_data_layout(machine),
        relocation_model="-".join(embedded) or base.relocation_model,
        float_abi="hard" if machine.float_abi == "hard" else "soft",
        cc1_options=(*base.cc1_options, *_acle.cc1_options(machine.branch_protection)),
    )


def _data_layout(machine: ArmTuple) -> str:
    order = "e" if machine.endian == "little" else "E"
    alignments = _ALIGNMENTS.get(machine.abi, _AAPCS_ALIGNMENTS)
    return f"{order}-m:{_MANGLING[machine.object_format]}-p:32:32-Fi8-{alignments}"
