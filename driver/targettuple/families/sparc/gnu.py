"""SPARC in the GNU tools."""

from __future__ import annotations

from ...model.problem import Report
from ..small import gnu
from ..small.gnu import SPELLED, assembler, compiler, rejected
from . import SparcTuple

__all__ = ["SPELLED", "assembler", "compiler", "linker", "rejected"]


def linker(machine: SparcTuple, report: Report) -> list[str]:
    words = gnu.linker(machine, report)
    if words and machine.arch == "sparc":
        report.warnings.append("only GNU ld links 32-bit SPARC; lld does not")
    return words
