"""LoongArch as Go and Zig name it."""

from __future__ import annotations

from ...model.family import ZigTarget
from ...model.problem import Report
from ...model.target import Backend
from . import LoongArchTuple


def go(machine: LoongArchTuple, report: Report) -> dict[str, str]:
    return {"GOARCH": "loong64"} if machine.abi == "lp64d" else {}


def zig(machine: LoongArchTuple, backend: Backend) -> ZigTarget | None:
    suffix = {"s": "sf", "f": "f32"}.get(str(machine.abi)[-1], "")
    return ZigTarget(machine.arch, suffix, f"generic-la{machine.arch[-2:]}")
