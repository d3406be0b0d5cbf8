"""WebAssembly as Go and Zig name it."""

from __future__ import annotations

from ...model.family import ZigTarget
from ...model.problem import Report
from ...model.target import Backend
from . import WasmTuple


def go(machine: WasmTuple, report: Report) -> dict[str, str]:
    return {"GOARCH": "wasm"} if machine.arch == "wasm32" else {}


def zig(machine: WasmTuple, backend: Backend) -> ZigTarget | None:
    return ZigTarget(machine.arch)
