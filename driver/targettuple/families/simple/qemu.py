"""For a simple target, QEMU's own default CPU is its most capable."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.target import TargetTuple


def cpu(machine: TargetTuple, problems: list[str]) -> str | None:
    return {"pwr10": "power10", "power10": "power10"}.get(machine.cpu)
