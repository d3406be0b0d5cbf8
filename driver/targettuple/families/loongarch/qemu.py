"""QEMU's LoongArch processors."""

from __future__ import annotations

from ...model.problem import Report
from .._qemu import smallest
from . import LoongArchTuple


def cpu(machine: LoongArchTuple, report: Report) -> str | None:
    return smallest(machine, {"la464": ("la464", "")}) or "max"
