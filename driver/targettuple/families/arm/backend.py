"""An Arm tuple's C types, and its lowering to LLVM."""

from __future__ import annotations

from ...model.family import Sizes, llvm_knows
from .. import _branch_protection
from . import tables
from .fields import FEATURES, features_of_arch, llvm_arch, profile_of, version_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.name import Name
    from ...model.target import Backend, TargetTuple

_MANGLING = {"elf": "e", "macho": "o", "coff": "w"}
_ALIGNMENTS = {
    "apcs-gnu": "f64:32:64-v64:32:64-v128:32:128-a:0:32-n32-S32",
    "aapcs16": "i64:64-a:0:32-n32-S128",
}
_AAPCS_ALIGNMENTS = "i64:64-v128:64:128-a:0:32-n32-S64"


def sizes(target: TargetTuple) -> Sizes:
    return Sizes(32, 32, 64)


def arch_of_llvm(triple: Name, features: set[str]) -> str | None:
    if triple.states.get("arch") == "armv7k":
        return None
    return min(features & tables.ARCHES.keys(), default=None)


def llvm_cpu(target: TargetTuple) -> str:
    """A core that LLVM lacks, or has on another architecture, is spelled out as features."""
    known = llvm_knows(tables, target.cpu) and tables.CPUS[target.cpu][0] in (
        "",
        llvm_arch(target.arch, target.cpu).replace("v7k", "v7-a"),
    )
    if known:
        return target.cpu
    # A triple cannot name these, so the CPU must.
    return (
        tables.ARCHES[target.arch][1]
        if target.arch in ("armv5tej", "xscale", "iwmmxt")
        else "generic"
    )


def lower(target: TargetTuple, base: Backend, losses: list[str]) -> Backend | None:
    cpu = llvm_cpu(target)
    if cpu != target.cpu:
        losses.append(f"LLVM has no CPU {target.cpu} for {target.arch}; its options use {cpu}")
    if target.tune not in (target.cpu, *tables.CPUS.get(target.cpu, ())[2:]):
        losses.append(f"LLVM cannot tune Arm code for {target.tune}")
    arch = llvm_arch(target.arch, target.cpu)
    implied = FEATURES.of(tables.CPUS[cpu][1]) | features_of_arch(arch)
    if profile_of(target.arch) in ("a", "r"):
        implied |= FEATURES.needs("fp16fml" if version_of(target.arch) >= 8 else "neon")
    features = [f"+{arch}", *FEATURES.edits(target.features, implied), *base.features]
    if {"sha2", "aes"} <= target.features and version_of(target.arch) >= 8:
        features.append("+crypto")
    return base.replace(
        cpu=cpu,
        abi=target.abi,
        features=tuple(features),
        data_layout=_data_layout(target),
        float_abi="hard" if target.float_abi == "hard" else "soft",
        cc1_options=(*base.cc1_options, *_branch_protection.cc1_options(target.branch_protection)),
    )


def _data_layout(target: TargetTuple) -> str:
    order = "e" if target.endian == "little" else "E"
    alignments = _ALIGNMENTS.get(target.abi, _AAPCS_ALIGNMENTS)
    return f"{order}-m:{_MANGLING[target.object_format]}-p:32:32-Fi8-{alignments}"
