"""IBM Z as Go and Zig name it."""

from __future__ import annotations

from ...model.family import ZigTarget
from ...model.problem import Report
from ...model.target import Backend
from . import SystemZTuple


def go(machine: SystemZTuple, report: Report) -> dict[str, str]:
    if "vector" not in machine.features:
        report.problems.append(f"{machine.cpu}: its code needs a z13")
    return {"GOARCH": "s390x"}


def zig(machine: SystemZTuple, backend: Backend) -> ZigTarget | None:
    return ZigTarget("s390x")
