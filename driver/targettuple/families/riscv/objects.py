"""What a RISC-V ELF file records: the ABI in its header, and the ISA in its attributes."""

from __future__ import annotations

import re

from ...model.elf import ATTRIBUTES, Header
from ...model.field import Facts
from ...model.machine import POINTER_BITS
from . import isa, tables
from .fields import OTHER_EXTENSIONS
from .fields import RiscVTuple as RiscV

_COMPRESSED, _EMBEDDED = 0x1, 0x8
_ARCH = 5


def read(header: Header, notes: list[str]) -> Facts:
    facts = Facts()
    facts[POINTER_BITS] = header.bits
    if header.is_plain_data:
        return facts
    registers = "e" if header.flags & _EMBEDDED else ("", "f", "d", "q")[header.flags >> 1 & 3]
    facts[RiscV.abi] = ("lp64" if header.bits == 64 else "ilp32") + registers
    text = header.attributes(ATTRIBUTES, b"riscv", lambda tag: tag % 2 == 1).get(_ARCH)
    if not isinstance(text, str):
        facts[RiscV.features] = frozenset(["zca"] if header.flags & _COMPRESSED else [])
        return facts
    # Tools write each extension with its version, whichever that is, and an underscore after it.
    names = {re.sub(r"\d+p\d+$", "", part) for part in text.lower()[4:].split("_")}
    features = isa.close(header.bits, frozenset(names & tables.VERSIONS.keys()))
    if others := sorted(names - features):
        facts[OTHER_EXTENSIONS] = " ".join(others)
    facts[RiscV.arch], facts[RiscV.features] = isa.spell(header.bits, features), features
    return facts
