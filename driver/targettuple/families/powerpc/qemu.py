"""QEMU's default PowerPC runs all but Power10's code."""

from __future__ import annotations

from ...model.problem import Report
from . import PowerPcTuple


def cpu(machine: PowerPcTuple, report: Report) -> str | None:
    return "power10" if machine.cpu in ("pwr10", "power10") else None
