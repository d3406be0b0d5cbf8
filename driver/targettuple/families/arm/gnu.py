"""Arm in the GNU tools: what GCC rejects, and how GCC, as and ld spell a tuple."""

from __future__ import annotations

from .fields import has_thumb2

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.target import TargetTuple


def rejected(machine: TargetTuple) -> Iterator[str]:
    if machine.thumb and machine.float_abi == "hard" and not has_thumb2(machine.arch):
        yield "hard float in Thumb-1 code"
    if machine.thumb and machine.arch.startswith("iwmmxt"):
        yield "Thumb code on iWMMXt"
    if machine.abi == "aapcs16" or (machine.abi == "apcs-gnu" and machine.float_abi == "hard"):
        yield f"the ABI {machine.abi} with {machine.float_abi} float"
