"""QEMU's AArch64 processors: the very core where it has that, and otherwise one with everything."""

from __future__ import annotations

from . import tables
from .fields import FEATURES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.problem import Report
    from .fields import AArch64Tuple

_MODELS = "cortex-a35 cortex-a53 cortex-a57 cortex-a72 cortex-a76 neoverse-n1 a64fx".split()


def cpu(machine: AArch64Tuple, report: Report) -> str | None:
    if machine.cpu in _MODELS:
        arch, row, *_ = tables.CPUS[machine.cpu]
        if arch == machine.arch and machine.features <= FEATURES.of(row):
            return machine.cpu
    return "max"
