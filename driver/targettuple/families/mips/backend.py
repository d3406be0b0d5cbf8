"""A MIPS tuple's C types, and its lowering to LLVM."""

from __future__ import annotations

from ...model.family import Sizes, llvm_knows
from . import tables
from .fields import FEATURES, ISAS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.target import Backend, TargetTuple

# GCC's Octeon cores are supersets of the ones that LLVM knows.
_NEAREST = {"cnmipsp": "octeon+", "cnmips": "octeon"}


def sizes(target: TargetTuple) -> Sizes:
    wide = target.abi == "n64" or (target.abi == "eabi" and ISAS[target.arch][0] == 64)
    quad = target.abi in ("n32", "n64") and target.os != "freebsd"
    return Sizes(64 if wide else 32, 64 if wide else 32, 128 if quad else 64)


def lower(target: TargetTuple, base: Backend, losses: list[str]) -> Backend | None:
    if target.abi in ("o64", "eabi") or target.arch == "mips5":
        missing = "MIPS V" if target.arch == "mips5" else f"the ABI {target.abi}"
        losses.append(f"LLVM has no code generator for {missing}")
        return None
    cpu = target.cpu
    if not llvm_knows(tables, cpu):
        cpu = next((_NEAREST[f] for f in _NEAREST if f in target.features), target.arch)
        losses.append(f"LLVM does not know the CPU {target.cpu}; its options use {cpu}")
    wanted = target.features
    bits, release = ISAS[target.arch]
    # LLVM's 64-bit ISAs imply 64-bit FPU registers, and without them it dies once it optimises.
    if target.fp_mode == "32" and bits == 64:
        narrow = tables.CPUS[cpu][0].replace("64", "32") if release else "mips2"
        losses.append(f"LLVM has no {cpu} with 32-bit FPU registers; its options use {narrow}")
        cpu, wanted = narrow, wanted - _NEAREST.keys()
    if target.tune not in (target.cpu, cpu):
        losses.append(f"LLVM cannot tune MIPS code for {target.tune}")
    implied = FEATURES.of(tables.CPUS[cpu][1])
    features = [
        f"+{tables.CPUS[cpu][0] if cpu.startswith('octeon') else cpu}",
        *FEATURES.edits(wanted, implied),
        # Clang rejects +fp64 for o32 before release 2, even where the ISA implies it.
        *(f for f in base.features if f != "+fp64" or release > 1 or target.abi != "o32"),
    ]
    # Unless it is told of another mode, clang's front end assumes FPXX and even registers.
    if target.odd_spreg and (
        target.fp_mode == "xx" or (target.fp_mode == "64" and "+fp64" not in features)
    ):
        features.append("-nooddspreg")
    return base.replace(
        cpu=cpu,
        abi=target.abi,
        features=tuple(features),
        data_layout=_data_layout(target),
        float_abi=target.float_abi,
    )


def abi_of_data_layout(layout: str) -> str | None:
    if not layout:
        return None
    return "o32" if "-S64" in layout else "n32" if "p:32" in layout else "n64"


def _data_layout(target: TargetTuple) -> str:
    old = target.abi == "o32"
    parts = (
        "e" if target.endian == "little" else "E",
        "m:m" if old else "m:e",
        "" if target.abi == "n64" else "p:32:32",
        "i8:8:32-i16:16:32-i64:64",
        "n32-S64" if old else "i128:128-n32:64-S128",
    )
    return "-".join(filter(None, parts))
