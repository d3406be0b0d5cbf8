"""A MIPS tuple's C types, and its lowering to LLVM."""

from __future__ import annotations

from ...model.family import Sizes
from ...model.problem import Feature, Problem
from . import tables
from .fields import FEATURES, ISAS
from .fields import MipsTuple as Mips

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.compiler import Compiler
    from ...model.target import Backend
    from ...model.toolchain import Toolchain

# GCC's Octeon cores are supersets of the ones that LLVM knows.
_NEAREST = {"cnmipsp": "octeon+", "cnmips": "octeon"}


def sizes(machine: Mips) -> Sizes:
    wide = machine.abi == "n64" or (machine.abi == "eabi" and ISAS[machine.arch].bits == 64)
    quad = machine.abi in ("n32", "n64") and machine.os != "freebsd"
    return Sizes(64 if wide else 32, 64 if wide else 32, 128 if quad else 64)


def llvm_lacks(machine: Mips, toolchain: Toolchain) -> Iterator[str]:
    if machine.arch == "mips5":
        yield "MIPS V"
    elif machine.abi in ("o64", "eabi"):
        yield f"the ABI {machine.abi}"


def llvm_conflicts(machine: Mips, llvm: Compiler) -> Iterator[Problem]:
    isa = ISAS[machine.arch]
    if machine.object_format == "coff" and llvm.release < 20:
        yield Problem(Mips.os, why=f"{llvm.title} has no COFF for MIPS")
    # GCC has these two with single float, which is all that validation lets by.
    if machine.fp_mode == "32" and machine.abi in ("n32", "n64", "o64"):
        yield Problem(Mips.fp_mode, Mips.abi, why=f"{machine.abi} needs 64-bit FPU registers")
    if machine.fp_mode == "32" and isa.release == 6:
        yield Problem(Mips.fp_mode, Mips.cpu, why="release 6 has only 64-bit FPU registers")
    if isa.bits == 64:
        for mode in sorted(machine.features & {"micromips", "mips16"}):
            why = f"{llvm.title} has compressed code only for 32-bit ISAs"
            yield Problem(Feature(mode), Mips.cpu, why=why)


def lower(machine: Mips, base: Backend, llvm: Compiler, losses: list[str]) -> Backend:
    cpu, wanted, isa = machine.cpu, machine.features, ISAS[machine.arch]
    if cpu not in llvm.takes.cpus:
        cpu = next((_NEAREST[name] for name in _NEAREST if name in wanted), machine.arch)
        losses.append(f"{llvm.title} does not know the CPU {machine.cpu}; its options use {cpu}")
    # LLVM's 64-bit ISAs imply 64-bit FPU registers, and without them it dies once it optimises.
    if machine.fp_mode == "32" and isa.bits == 64:
        narrow = tables.CPUS[cpu][0].replace("64", "32") if isa.release else "mips2"
        losses.append(
            f"{llvm.title} has no {cpu} with 32-bit FPU registers; its options use {narrow}"
        )
        cpu, wanted = narrow, wanted - _NEAREST.keys()
    if machine.tune not in (machine.cpu, cpu):
        losses.append(f"{llvm.title} cannot tune MIPS code for {machine.tune}")
    arch, implied, *_ = tables.CPUS[cpu]
    features = [
        f"+{arch if cpu.startswith('octeon') else cpu}",
        *FEATURES.for_llvm(wanted, FEATURES.of(implied)),
        # Clang rejects +fp64 for o32 before release 2, even where the ISA implies it.
        *(f for f in base.features if f != "+fp64" or isa.release > 1 or machine.abi != "o32"),
    ]
    # Unless it is told of another mode, clang's front end assumes FPXX and even registers.
    if machine.odd_spreg and (
        machine.fp_mode == "xx" or (machine.fp_mode == "64" and "+fp64" not in features)
    ):
        features.append("-nooddspreg")
    return base.replace(
        cpu=cpu,
        abi=machine.abi,
        features=tuple(features),
        data_layout=_data_layout(machine, llvm.release),
        float_abi=machine.float_abi,
    )


def abi_of_data_layout(layout: str) -> str | None:
    if not layout:
        return None
    return "o32" if "-S64" in layout else "n32" if "p:32" in layout else "n64"


def _data_layout(machine: Mips, release: int) -> str:
    old = machine.abi == "o32"
    parts = (
        "e" if machine.endian == "little" else "E",
        "m:m" if old else "m:e",
        "" if machine.abi == "n64" else "p:32:32",
        "i8:8:32-i16:16:32-i64:64",
        "i128:128" if not old and release >= 20 else "",
        "n32-S64" if old else "n32:64-S128",
    )
    return "-".join(filter(None, parts))
