"""AArch64 in the GNU tools: what GCC rejects, and how GCC, as and ld spell a tuple."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.target import TargetTuple


def rejected(machine: TargetTuple) -> Iterator[str]:
    if machine.abi not in ("aapcs", "aapcs-soft") or machine.subarch:
        yield f"the ABI {machine.subarch or machine.abi}"
