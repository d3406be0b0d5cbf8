"""QEMU's x86 processor with everything that it can emulate, which is not all that there is."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.target import TargetTuple

_BEYOND_QEMU = ("avx512f", "amx-tile", "egpr", "fma4", "avxvnni")


def cpu(machine: TargetTuple, problems: list[str]) -> str | None:
    problems += (f"the feature {name}" for name in _BEYOND_QEMU if name in machine.features)
    return "max"
