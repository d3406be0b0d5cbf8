"""MIPS as Go and Zig name it."""

from __future__ import annotations

from ...model.family import ZigTarget
from ...model.problem import Report
from ...model.target import Backend
from .fields import ISAS, MipsTuple
from .linking import includes


def go(machine: MipsTuple, report: Report) -> dict[str, str]:
    if machine.abi not in ("o32", "n64") or ISAS[machine.arch].release == 6:
        return {}
    least = "mips32" if machine.abi == "o32" else "mips3"
    if not includes(machine.arch, least):
        report.problems.append(f"{machine.arch}: its code needs {least}")
    if machine.float_abi == "hard" and (machine.single_float or machine.nan == "2008"):
        report.problems.append("single float, or IEEE 754-2008 NaNs")
    width, order = "64" if machine.abi == "n64" else "", "le" if machine.endian == "little" else ""
    return {"GOARCH": f"mips{width}{order}", f"GOMIPS{width}": f"{machine.float_abi}float"}


def zig(machine: MipsTuple, backend: Backend) -> ZigTarget | None:
    order = "el" if machine.endian == "little" else ""
    floats = ("+soft-float",) if machine.float_abi == "soft" else ()
    cpu = "octeon" if backend.cpu == "octeon+" else None  # to Zig, + begins a feature
    if machine.abi == "o32":
        return ZigTarget(f"mips{order}", "eabi" if floats else "eabihf", cpu, floats)
    # These names have no soft form, and with the feature alone an object claims hard float.
    options = ("-mfloat-abi=soft",) if floats else ()
    suffix = "abi64" if machine.abi == "n64" else "abin32"
    return ZigTarget(f"mips64{order}", suffix, cpu, floats, options)
