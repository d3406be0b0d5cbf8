"""What an IBM Z ELF header records."""

from __future__ import annotations

from ...model.elf import Header
from ...model.field import Facts
from ..small import objects
from . import SystemZTuple


def read(header: Header, notes: list[str]) -> Facts:
    facts = objects.read(header, notes)
    if header.bits == 32:  # the two families share one e_machine
        facts[SystemZTuple.family] = "s390"
    return facts
