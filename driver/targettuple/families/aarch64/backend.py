"""An AArch64 tuple's C types, and its lowering to LLVM."""

from __future__ import annotations

from ...model.family import Sizes, llvm_knows
from .. import _branch_protection
from . import tables
from .fields import FEATURES, features_of_arch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.name import Name
    from ...model.target import Backend, TargetTuple

_ADDRESS_SPACES = "p270:32:32-p271:32:32-p272:64:64"
_APPLE_DEFAULTS = ("apple-m1", "apple-s4", "apple-s6", "apple-s9")
_SIGNED = (
    "-fptrauth-calls -fptrauth-returns -fptrauth-intrinsics -fptrauth-indirect-gotos "
    "-fptrauth-auth-traps -fptrauth-vtable-pointer-address-discrimination "
    "-fptrauth-vtable-pointer-type-discrimination"
)
_POINTER_SIGNING = {
    "arm64e": f"{_SIGNED} -fptrauth-objc-isa -fptrauth-objc-class-ro -fptrauth-objc-interface-sel",
    "pauthtest": f"{_SIGNED} -fptrauth-type-info-vtable-pointer-discrimination -fptrauth-init-fini "
    "-fptrauth-init-fini-address-discrimination -faarch64-jump-table-hardening",
}


def sizes(target: TargetTuple) -> Sizes:
    pointer = 32 if target.ilp32 else 64
    long = 32 if target.os == "windows" else pointer
    return Sizes(pointer, long, 128 if target.object_format == "elf" else 64)


def arch_of_llvm(triple: Name, features: set[str]) -> str | None:
    named = [arch for arch in tables.ARCHES if _version(arch) in features]
    return max(named, key=lambda arch: len(tables.ARCHES[arch][0]), default=None)


def _version(arch: str) -> str:
    return arch.removeprefix("arm").replace("-", "")


def llvm_cpu(name: str) -> str:
    """A big.LITTLE pair is scheduled as its first core."""
    first = name.partition(".")[0]
    return first if llvm_knows(tables, first) else "generic"


def lower(target: TargetTuple, base: Backend, losses: list[str]) -> Backend | None:
    cpu, tune = llvm_cpu(target.cpu), llvm_cpu(target.tune)
    if cpu != target.cpu:
        losses.append(f"LLVM does not know the CPU {target.cpu}; its options use {cpu}")
    if tune != target.tune != target.cpu:
        losses.append(f"LLVM cannot tune for {target.tune}; its options use {tune}")
    named = cpu
    # Apple's defaults go by their product names.
    if cpu not in _APPLE_DEFAULTS or target.object_format != "macho":
        cpu = tables.LLVM_NAMES.get(cpu, cpu)
    if target.ilp32 and target.object_format == "elf":
        losses.append("clang's front end keeps 64-bit pointers under ILP32; only llc honours it")
    signing = _POINTER_SIGNING.get(target.subarch or target.os_variant or "", "").split()
    implied = FEATURES.of(tables.CPUS[cpu][1]) | features_of_arch(target.arch)
    return base.replace(
        cpu=cpu,
        tune_cpu=tables.LLVM_NAMES.get(tune, tune) if tune != named else None,
        abi=target.abi,
        features=(
            f"+{_version(target.arch)}",
            *FEATURES.edits(target.features, implied),
            *base.features,
        ),
        data_layout=_data_layout(target),
        cc1_options=(
            *base.cc1_options,
            *signing,
            *_branch_protection.cc1_options(target.branch_protection),
        ),
    )


def _data_layout(target: TargetTuple) -> str:
    order = "e" if target.endian == "little" else "E"
    narrow = "-p:32:32" * target.ilp32
    start = {
        "elf": f"m:e{narrow}-{_ADDRESS_SPACES}-i8:8:32-i16:16:32",
        "macho": f"m:o{narrow}-{_ADDRESS_SPACES}",
        "coff": f"m:w-{_ADDRESS_SPACES}-p:64:64-i32:32",
    }[target.object_format]
    return f"{order}-{start}-i64:64-i128:128-n32:64-S128-Fn32"
