"""What an AArch64 ELF file records, which is little."""

from ...model.elf import Header
from ...model.field import Facts
from .fields import AArch64Tuple


def read(header: Header, notes: list[str]) -> Facts:
    notes.append(
        "AArch64 objects do not record their extensions; check the IR or the compile database"
    )
    facts = Facts()
    facts[AArch64Tuple.ilp32] = header.bits == 32
    return facts
