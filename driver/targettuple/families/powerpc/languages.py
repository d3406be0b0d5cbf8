"""PowerPC as Go and Zig name it."""

from __future__ import annotations

from ...model.family import ZigTarget
from ...model.problem import Report
from ...model.target import Backend
from . import PowerPcTuple


def go(machine: PowerPcTuple, report: Report) -> dict[str, str]:
    if machine.arch != "powerpc64":
        return {}
    level = next((n for n in (10, 9, 8) if f"power{n}-vector" in machine.features), None)
    if not level:
        report.problems.append(f"{machine.cpu}: its code needs a POWER8")
    order = "le" if machine.endian == "little" else ""
    return {"GOARCH": f"ppc64{order}", "GOPPC64": f"power{level}"}


def zig(machine: PowerPcTuple, backend: Backend) -> ZigTarget | None:
    order = "le" if machine.endian == "little" else ""
    suffix = "eabihf" if machine.float_abi == "hard" else "eabi"
    return ZigTarget(machine.arch + order, suffix if machine.arch == "powerpc" else "")
