"""What an x86 ELF file's header records."""

from __future__ import annotations

from typing import Any

from ...model.elf import Header

_ABIS = {(3, 32): "i386", (6, 32): "iamcu", (62, 32): "x32", (62, 64): "x86-64"}


def read(header: Header, notes: list[str]) -> dict[str, Any]:
    notes.append("x86 objects do not record their extensions; check the IR or the compile database")
    if (header.machine, header.bits) not in _ABIS:
        raise ValueError("no such ABI")
    return {
        "arch": "x86-64" if header.machine == 62 else "i386",
        "abi": _ABIS[header.machine, header.bits],
    }
