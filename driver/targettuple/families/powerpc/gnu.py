"""PowerPC in the GNU tools: the linker must be told the byte order."""

from __future__ import annotations

from ...model.problem import Report
from .._spelling import byte_order
from ..small import gnu
from ..small.gnu import SPELLED, assembler, compiler, rejected
from . import PowerPcTuple

__all__ = ["SPELLED", "assembler", "compiler", "linker", "rejected"]


def linker(machine: PowerPcTuple, report: Report) -> list[str]:
    return [*gnu.linker(machine, report), byte_order(machine)]
