"""An x86 tuple's C types, and its lowering to LLVM."""

from __future__ import annotations

from ...model.family import Sizes, llvm_knows
from . import tables
from .fields import COMPANIONS, FEATURES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.target import Backend, TargetTuple

_ADDRESS_SPACES = "p270:32:32-p271:32:32-p272:64:64"


def usual_long_double(abi: str, system: str, libc: str | None) -> int:
    if libc == "android" or (libc, abi) == ("ohos", "x86-64"):
        return 64 if abi == "i386" else 128
    return 64 if libc == "msvc" or abi == "iamcu" or system == "uefi" else 80


def sizes(target: TargetTuple) -> Sizes:
    pointer = 64 if target.abi == "x86-64" else 32
    long = 32 if target.os in ("windows", "uefi") and target.libc != "cygnus" else pointer
    if target.long_double != 80:
        return Sizes(pointer, long, target.long_double)
    padded = target.arch == "x86-64" or target.object_format == "macho" or target.libc == "msvc"
    return Sizes(pointer, long, 128 if padded else 96, "x87")


def llvm_cpu(target: TargetTuple) -> str:
    """A CPU that LLVM lacks is spelled out as the mode's baseline and features."""
    known = llvm_knows(tables, target.cpu)
    return (
        target.cpu
        if known
        else "i686"
        if "cmov" in target.features and target.arch == "i386"
        else target.arch
    )


def llvm_tune(target: TargetTuple) -> str | None:
    if target.tune == target.cpu:
        return None
    return target.tune if llvm_knows(tables, target.tune) else "generic"


def lower(target: TargetTuple, base: Backend, losses: list[str]) -> Backend | None:
    cpu, tune = llvm_cpu(target), llvm_tune(target)
    if cpu != target.cpu:
        losses.append(f"LLVM does not know the CPU {target.cpu}; its options use {cpu}")
    if tune not in (None, target.tune):
        losses.append(f"LLVM cannot tune for {target.tune}; its options use {tune}")
    if target.fpmath == "387" and "sse" in target.features:
        losses.append("LLVM uses SSE for floating point wherever SSE is on")
    implied = FEATURES.of(tables.CPUS[cpu][1])
    implied |= {name for name, leader in COMPANIONS.items() if leader in target.features}
    if target.arch == "x86-64":
        implied |= FEATURES.needs("sse2")
    usual = target.long_double == usual_long_double(target.abi, target.os, target.libc)
    options = list(base.cc1_options)
    if not usual:
        options.append(f"-mlong-double-{target.long_double}")
    if target.code_model == "medium":  # left to itself, cc1 takes all data for large
        options.append("-mlarge-data-threshold=65536")
    return base.replace(
        cpu=cpu,
        tune_cpu=tune,
        features=(*FEATURES.edits(target.features, implied), *base.features),
        data_layout=_data_layout(target),
        float_abi="soft" if target.abi == "iamcu" else None,
        cc1_options=tuple(options),
    )


def _data_layout(target: TargetTuple) -> str:
    narrow = target.arch == "i386"
    mangling = {"elf": "e", "macho": "o", "coff": "x" if narrow else "w"}[target.object_format]
    start = f"e-m:{mangling}{'-p:32:32' * (target.abi != 'x86-64')}-{_ADDRESS_SPACES}"
    if not narrow:
        return f"{start}-i64:64-i128:128-f80:128-n8:16:32:64-S128"
    if target.abi == "iamcu":
        return f"{start}-i64:32-f64:32-f128:32-n8:16:32-a:0:32-S32"
    if target.os == "windows":
        extended = 128 if target.libc == "msvc" else 32
        return f"{start}-i64:64-i128:128-f80:{extended}-n8:16:32-a:0:32-S32"
    extended = 128 if target.object_format == "macho" else 32
    return f"{start}-i128:128-f64:32:64-f80:{extended}-n8:16:32-S128"
