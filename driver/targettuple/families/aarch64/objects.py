"""What an AArch64 ELF file records, which is little."""

from __future__ import annotations

from typing import Any

from ...model.elf import Header


def read(header: Header, notes: list[str]) -> dict[str, Any]:
    notes.append(
        "AArch64 objects do not record their extensions; check the IR or the compile database"
    )
    return {"ilp32": header.bits == 32}
