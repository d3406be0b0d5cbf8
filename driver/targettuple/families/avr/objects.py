"""What an AVR ELF header records: the kind of core, which the assembler holds the code to."""

from __future__ import annotations

from ...model.elf import Header
from ...model.field import Facts
from ...model.machine import CORE
from . import core_name


def read(header: Header, notes: list[str]) -> Facts:
    facts = Facts()
    if number := header.flags & 0x7F:
        facts[CORE] = core_name(number)
    return facts
