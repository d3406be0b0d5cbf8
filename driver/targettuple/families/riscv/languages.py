"""RISC-V as Go and Zig name it."""

from __future__ import annotations

from ...model.family import ZigTarget
from ...model.problem import Report
from ...model.target import Backend
from . import tables
from .fields import RiscVTuple, bits_of
from .isa import FEATURES

_PROFILES = ("rva23u64", "rva22u64")


def go(machine: RiscVTuple, report: Report) -> dict[str, str]:
    if (machine.abi, machine.endian) != ("lp64d", "little"):
        return {}
    if lacking := {*"imafdc"} - machine.features:
        report.problems.append(f"a core without the extension {min(lacking)}")
    fitting = (
        name for name in _PROFILES if FEATURES.of(tables.PROFILES[name][1]) <= machine.features
    )
    return {"GOARCH": "riscv64", "GORISCV64": next(fitting, "rva20u64")}


def zig(machine: RiscVTuple, backend: Backend) -> ZigTarget | None:
    # Zig has no option for the ABI: it passes floats in the widest registers that there are.
    widest = next((name for name in "edf" if name in machine.features), "")
    if machine.abi not in (f"ilp32{widest}", f"lp64{widest}") or machine.endian == "big":
        return None
    return ZigTarget(f"riscv{bits_of(machine.arch)}")
