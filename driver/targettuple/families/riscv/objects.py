"""What a RISC-V ELF file records: the ABI in its header, and the ISA in its attributes."""

from __future__ import annotations

import re

from ...model.elf import ATTRIBUTES, Header
from ...model.field import Facts
from ...model.machine import POINTER_BITS
from . import isa, tables
from .fields import ATOMIC_ABI, OTHER_EXTENSIONS, STACK_ALIGNMENT, USE_OF_X3
from .fields import RiscVTuple as RiscV

_COMPRESSED, _EMBEDDED = 0x1, 0x8
_ARCH = 5
_CONVENTIONS = {4: STACK_ALIGNMENT, 14: ATOMIC_ABI, 16: USE_OF_X3}
_SUITS_EITHER = 2  # the atomic ABI A6S goes with A6C and with A7
# What Go's compiler uses of each profile.
_OF_GO = {
    "rva20u64": "i m a f d c",
    "rva22u64": "i m a f d c zba zbb zbs",
    "rva23u64": "i m a f d c zba zbb zbs zicond v",
}


def read(header: Header, notes: list[str]) -> Facts:
    facts = Facts()
    facts[POINTER_BITS] = header.bits
    if header.is_plain_data:
        return facts
    registers = "e" if header.flags & _EMBEDDED else ("", "f", "d", "q")[header.flags >> 1 & 3]
    facts[RiscV.abi] = ("lp64" if header.bits == 64 else "ilp32") + registers
    tags = header.attributes(ATTRIBUTES, b"riscv", lambda tag: tag % 2 == 1)
    for tag, key in _CONVENTIONS.items():
        if tags.get(tag) and (key, tags[tag]) != (ATOMIC_ABI, _SUITS_EITHER):
            facts[key] = int(tags[tag])
    if profile := header.go.get("GORISCV64"):
        facts[RiscV.features] = isa.FEATURES.of(_OF_GO[profile])
        return facts
    if not isinstance(text := tags.get(_ARCH), str):
        facts[RiscV.features] = frozenset(["zca"] if header.flags & _COMPRESSED else [])
        return facts
    # Tools write each extension with its version, whichever that is, and an underscore after it.
    names = {re.sub(r"\d+p\d+$", "", part) for part in text.lower()[4:].split("_")}
    features = isa.close(header.bits, frozenset(names & tables.VERSIONS.keys()))
    if others := sorted(names - features):
        facts[OTHER_EXTENSIONS] = " ".join(others)
    facts[RiscV.arch], facts[RiscV.features] = isa.spell(header.bits, features), features
    return facts
