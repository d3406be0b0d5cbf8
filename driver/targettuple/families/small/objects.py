"""What a small family's ELF file records, beyond its family and byte order."""

from __future__ import annotations

from ...model.elf import Header
from ...model.field import Facts


def read(header: Header, notes: list[str]) -> Facts:
    notes.append("only the byte order and class of this family's objects are compared")
    return Facts()
