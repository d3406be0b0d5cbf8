"""An AArch64 tuple's C types, and its lowering to LLVM."""

from __future__ import annotations

from ...model.family import Sizes
from ...model.problem import Problem
from .. import _acle, _hardening
from . import tables
from .fields import FEATURES, AArch64Tuple, features_of_arch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.compiler import Compiler
    from ...model.name import Name
    from ...model.target import Backend

_ADDRESS_SPACES = "p270:32:32-p271:32:32-p272:64:64"
_APPLE_DEFAULTS = ("apple-m1", "apple-s4", "apple-s6", "apple-s9")
_SIGNED = (
    "-fptrauth-calls -fptrauth-returns -fptrauth-intrinsics -fptrauth-indirect-gotos "
    "-fptrauth-auth-traps -fptrauth-vtable-pointer-address-discrimination "
    "-fptrauth-vtable-pointer-type-discrimination"
)
# By ABI: what clang's driver tells its front end, and from which release on.
_POINTER_SIGNING = {
    "arm64e": {
        21: f"{_SIGNED} -fptrauth-objc-isa -fptrauth-objc-class-ro -fptrauth-objc-interface-sel"
    },
    "pauthtest": {
        19: f"{_SIGNED} -fptrauth-init-fini",
        22: "-fptrauth-type-info-vtable-pointer-discrimination "
        "-fptrauth-init-fini-address-discrimination -faarch64-jump-table-hardening",
    },
}


def sizes(machine: AArch64Tuple) -> Sizes:
    pointer = 32 if machine.ilp32 else 64
    long = 32 if machine.os == "windows" else pointer
    return Sizes(pointer, long, 128 if machine.object_format == "elf" else 64)


def arch_of_llvm(triple: Name, features: set[str]) -> str | None:
    named = [arch for arch in tables.ARCHES if _version(arch) in features]
    return max(named, key=lambda arch: len(tables.ARCHES[arch][0]), default=None)


def _version(arch: str) -> str:
    return arch.removeprefix("arm").replace("-", "")


def llvm_conflicts(machine: AArch64Tuple, llvm: Compiler) -> Iterator[Problem]:
    if machine.code_model != "small" and machine.ilp32:
        yield Problem(AArch64Tuple.code_model, AArch64Tuple.ilp32, why="ILP32 has one model")
    if (machine.abi, machine.endian) == ("pauthtest", "big") and llvm.release >= 22:
        why = f"{llvm.title} has that ABI only for little-endian code"
        yield Problem(AArch64Tuple.abi, AArch64Tuple.endian, why=why)
    if llvm.release == 18:
        yield from _hardening.macho_conflicts(machine.harden_sls, machine.object_format, llvm)


def _llvm_cpu(name: str, llvm: Compiler) -> str:
    """A big.LITTLE pair is scheduled as its first core."""
    first = name.partition(".")[0]
    return first if first in llvm.takes.cpus else "generic"


def lower(machine: AArch64Tuple, base: Backend, llvm: Compiler, losses: list[str]) -> Backend:
    cpu, tune = _llvm_cpu(machine.cpu, llvm), _llvm_cpu(machine.tune, llvm)
    if cpu != machine.cpu:
        losses.append(f"{llvm.title} does not know the CPU {machine.cpu}; its options use {cpu}")
    if tune != machine.tune != machine.cpu:
        losses.append(f"{llvm.title} cannot tune for {machine.tune}; its options use {tune}")
    named = cpu
    # Apple's defaults go by their product names.
    if cpu not in _APPLE_DEFAULTS or machine.object_format != "macho":
        cpu = llvm.takes.passed_as.get(cpu, cpu)
    if machine.ilp32 and machine.object_format == "elf":
        losses.append("clang's front end keeps 64-bit pointers under ILP32; only llc honours it")
    variant = machine.os_variant if machine.os == "linux" else None
    of_the_abi = _POINTER_SIGNING.get(machine.subarch or variant or "", {}).items()
    signing = " ".join(words for since, words in of_the_abi if llvm.release >= since).split()
    implied = FEATURES.of(llvm.row(cpu, tables.CPUS)[1]) | features_of_arch(machine.arch, llvm)
    return base.replace(
        cpu=cpu,
        tune_cpu=(llvm.takes.passed_as if llvm.release > 18 else {}).get(tune, tune)
        if tune != named
        else None,
        abi=machine.abi,
        features=(
            f"+{_version(machine.arch)}",
            *FEATURES.for_llvm(machine.features, implied),
            *base.features,
        ),
        data_layout=_data_layout(machine, llvm.release),
        cc1_options=(
            *base.cc1_options,
            *signing,
            *_acle.cc1_options(machine.branch_protection),
        ),
    )


def _data_layout(machine: AArch64Tuple, release: int) -> str:
    order = "e" if machine.endian == "little" else "E"
    narrow = "-p:32:32" if machine.ilp32 else ""
    spaces = f"-{_ADDRESS_SPACES}" if release >= 20 else ""
    start = {
        "elf": f"m:e{narrow}{spaces}-i8:8:32-i16:16:32",
        "macho": f"m:o{narrow}{spaces}",
        "coff": f"m:w{spaces}-p:64:64-i32:32",
    }[machine.object_format]
    functions = "-Fn32" if release >= 19 else ""
    return f"{order}-{start}-i64:64-i128:128-n32:64-S128{functions}"
