"""QEMU's AArch64 processors. Each has the cryptography extension."""

from __future__ import annotations

from ...model.problem import Report
from .._qemu import smallest
from .fields import AArch64Tuple

_CORES = "cortex-a53 cortex-a35 cortex-a57 cortex-a72 cortex-a76 neoverse-n1 a64fx".split()


def cpu(machine: AArch64Tuple, report: Report) -> str | None:
    return smallest(machine, {name: (name, "aes sha2") for name in _CORES}) or "max"
