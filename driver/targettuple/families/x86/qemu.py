"""QEMU's x86 processor with everything that it can emulate, which is not all that there is."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.problem import Report
    from .fields import X86Tuple

_BEYOND_QEMU = ("avx512f", "amx-tile", "egpr", "fma4", "avxvnni")


def cpu(machine: X86Tuple, report: Report) -> str | None:
    report.problems += (f"the feature {name}" for name in _BEYOND_QEMU if name in machine.features)
    return "max"
