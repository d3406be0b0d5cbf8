"""What a RISC-V ELF file records: the ABI in its header, and the ISA in its attributes."""

from __future__ import annotations

import re
from typing import Any

from ...model.elf import ATTRIBUTES, Header
from . import isa, tables

_COMPRESSED, _EMBEDDED = 0x1, 0x8
_ARCH = 5


def read(header: Header, notes: list[str]) -> dict[str, Any]:
    if header.is_plain_data:
        return {"pointer_bits": header.bits}
    registers = "e" if header.flags & _EMBEDDED else ("", "f", "d", "q")[header.flags >> 1 & 3]
    facts: dict[str, Any] = {
        "abi": ("lp64" if header.bits == 64 else "ilp32") + registers,
        "pointer_bits": header.bits,
    }
    text = header.attributes(ATTRIBUTES, b"riscv", lambda tag: tag % 2 == 1).get(_ARCH)
    if not isinstance(text, str):
        return facts | {"features": frozenset(["zca"] * (header.flags & _COMPRESSED))}
    # Tools write each extension with its version, whichever that is, and an underscore after it.
    names = {re.sub(r"\d+p\d+$", "", part) for part in text.lower()[4:].split("_")}
    features = isa.close(header.bits, frozenset(names & tables.VERSIONS.keys()))
    if others := sorted(names - features):
        facts["other_extensions"] = " ".join(others)
    return facts | {"arch": isa.spell(header.bits, features), "features": features}
