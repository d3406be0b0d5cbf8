"""What a SPARC ELF header records."""

from __future__ import annotations

from ...model.elf import Header
from ...model.field import Facts
from ..small import objects
from . import SparcTuple


def read(header: Header, notes: list[str]) -> Facts:
    facts = objects.read(header, notes)
    facts[SparcTuple.arch] = "sparcv9" if header.bits == 64 else "sparc"
    return facts
