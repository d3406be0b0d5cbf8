"""An x86 tuple's C types, and its lowering to LLVM."""

from __future__ import annotations

from ...model.family import Sizes
from .. import load
from . import tables
from .fields import COMPANIONS, FEATURES, X86Tuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.compiler import Compiler
    from ...model.target import Backend
    from ...model.toolchain import Toolchain

_ADDRESS_SPACES = "p270:32:32-p271:32:32-p272:64:64"


def usual_long_double(abi: str, system: str, libc: str | None) -> int:
    if libc == "android" or (libc, abi) == ("ohos", "x86-64"):
        return 64 if abi == "i386" else 128
    return 64 if libc in ("msvc", "itanium") or abi == "iamcu" or system == "uefi" else 80


def sizes(machine: X86Tuple) -> Sizes:
    pointer = 64 if machine.abi == "x86-64" else 32
    long = 32 if machine.os in ("windows", "uefi") and machine.libc != "cygnus" else pointer
    if machine.long_double != 80:
        return Sizes(pointer, long, machine.long_double)
    padded = machine.arch == "x86-64" or machine.object_format == "macho" or machine.libc == "msvc"
    return Sizes(pointer, long, 128 if padded else 96, "x87")


def llvm_lacks(machine: X86Tuple, toolchain: Toolchain) -> Iterator[str]:
    if machine.os == "uefi" and machine.arch != "x86-64":
        yield "UEFI in 32-bit mode"
    elif machine.os == "uefi" and toolchain.compiler(load("x86"), "clang").release < 21:
        yield "UEFI"  # clang 20 takes the name, and gives it Linux's types


def baseline(machine: X86Tuple) -> str:
    """What stands for a CPU that a compiler lacks, whose features are then spelled out."""
    return "i686" if "cmov" in machine.features and machine.arch == "i386" else machine.arch


def lower(machine: X86Tuple, base: Backend, llvm: Compiler, losses: list[str]) -> Backend:
    cpu, tune = machine.cpu if machine.cpu in llvm.takes.cpus else baseline(machine), None
    if machine.tune != machine.cpu:
        tune = machine.tune if machine.tune in llvm.takes.cpus else "generic"
    if cpu != machine.cpu:
        losses.append(f"{llvm.title} does not know the CPU {machine.cpu}; its options use {cpu}")
    if tune not in (None, machine.tune):
        losses.append(f"{llvm.title} cannot tune for {machine.tune}; its options use {tune}")
    if machine.fpmath == "387" and "sse" in machine.features:
        losses.append(f"{llvm.title} uses SSE for floating point wherever SSE is on")
    implied = FEATURES.of(llvm.row(cpu, tables.CPUS)[1])
    implied |= {name for name, leader in COMPANIONS.items() if leader in machine.features}
    if machine.arch == "x86-64":
        implied |= FEATURES.needs("sse2")
    usual = machine.long_double == usual_long_double(machine.abi, machine.os, machine.libc)
    options = list(base.cc1_options)
    if not usual:
        options.append(f"-mlong-double-{machine.long_double}")
    if machine.kernel:
        options.append("-no-implicit-float")
    if machine.code_model == "medium":  # left to itself, cc1 takes all data for large
        options.append("-mlarge-data-threshold=65536")
    return base.replace(
        cpu=cpu,
        tune_cpu=tune,
        features=(*FEATURES.for_llvm(machine.features, implied), *base.features),
        data_layout=_data_layout(machine),
        float_abi="soft" if machine.abi == "iamcu" else None,
        cc1_options=tuple(options),
    )


def _data_layout(machine: X86Tuple) -> str:
    narrow = machine.arch == "i386"
    mangling = {"elf": "e", "macho": "o", "coff": "x" if narrow else "w"}[machine.object_format]
    pointers = "" if machine.abi == "x86-64" else "-p:32:32"
    start = f"e-m:{mangling}{pointers}-{_ADDRESS_SPACES}"
    if not narrow:
        return f"{start}-i64:64-i128:128-f80:128-n8:16:32:64-S128"
    if machine.abi == "iamcu":
        return f"{start}-i64:32-f64:32-f128:32-n8:16:32-a:0:32-S32"
    if machine.os == "windows":
        extended = 128 if machine.libc == "msvc" else 32
        return f"{start}-i64:64-i128:128-f80:{extended}-n8:16:32-a:0:32-S32"
    extended = 128 if machine.object_format == "macho" else 32
    return f"{start}-i128:128-f64:32:64-f80:{extended}-n8:16:32-S128"
