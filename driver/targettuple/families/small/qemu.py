"""QEMU's own default CPU is its most capable, and so runs any code of the family's."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.problem import Report
    from .fields import SmallTuple


def cpu(machine: SmallTuple, report: Report) -> str | None:
    return None
