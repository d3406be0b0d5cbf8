"""Neither Go nor Zig is known to have the family."""

from __future__ import annotations

from ...model.family import ZigTarget
from ...model.machine import TargetTuple
from ...model.problem import Report
from ...model.target import Backend


def go(machine: TargetTuple, report: Report) -> dict[str, str]:
    return {}


def zig(machine: TargetTuple, backend: Backend) -> ZigTarget | None:
    return None
