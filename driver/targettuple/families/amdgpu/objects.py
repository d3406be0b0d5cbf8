"""What an AMD GPU's ELF header records."""

from __future__ import annotations

from ...model.elf import Header
from ...model.field import Facts
from ..small import objects
from . import AmdGpuTuple


def read(header: Header, notes: list[str]) -> Facts:
    facts = objects.read(header, notes)
    facts[AmdGpuTuple.arch] = "amdgcn" if header.bits == 64 else "r600"
    return facts
