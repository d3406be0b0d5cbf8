"""x86 in the GNU tools: what GCC rejects, and how GCC, as and ld spell a tuple."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.target import TargetTuple


def rejected(machine: TargetTuple) -> Iterator[str]:
    if machine.code_model == "kernel" and machine.pic != "none":
        yield "position-independent code in the kernel's code model"
    if machine.code_model == "large" and machine.abi == "x32":
        yield "the large code model under x32"
