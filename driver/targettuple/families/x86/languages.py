"""x86 as Go and Zig name it."""

from __future__ import annotations

from ...model.family import ZigTarget
from ...model.problem import Report
from ...model.target import Backend
from . import tables
from .fields import FEATURES, LEVELS, X86Tuple


def go(machine: X86Tuple, report: Report) -> dict[str, str]:
    if machine.abi == "i386":
        if "mmx" not in machine.features:
            report.problems.append(f"{machine.cpu}: its code needs a Pentium MMX")
        return {"GOARCH": "386", "GO386": "sse2" if "sse2" in machine.features else "softfloat"}
    if machine.abi != "x86-64":
        return {}
    if "sse2" not in machine.features:
        report.problems.append("x86-64 without SSE2")
    needs = {name: FEATURES.of(tables.CPUS[name][1]) - {"vzeroupper"} for name in LEVELS}
    level = max((name for name in LEVELS if needs[name] <= machine.features), default="v1")
    return {"GOARCH": "amd64", "GOAMD64": level[-2:]}


def zig(machine: X86Tuple, backend: Backend) -> ZigTarget | None:
    if machine.abi == "iamcu" or machine.code16:
        return None
    suffix = "x32" if machine.abi == "x32" else ""
    return ZigTarget("x86" if machine.arch == "i386" else "x86_64", suffix)
