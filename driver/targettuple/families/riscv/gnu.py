"""RISC-V in the GNU tools: what GCC rejects, and how GCC, as and ld spell a tuple."""

from __future__ import annotations

from . import isa, tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.target import TargetTuple


def rejected(machine: TargetTuple) -> Iterator[str]:
    features = machine.features
    known = [name for name in isa.ordered(features) if f" {name} " in tables.GCC_EXTENSIONS]
    for name in isa.ordered(features - isa.close(int(machine.arch[2:4]), known)):
        yield f"the extension {name}"
    if machine.arch.startswith("rv64e"):
        yield "the base rv64e"
