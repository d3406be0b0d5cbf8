"""What a LoongArch ELF header records."""

from __future__ import annotations

from ...model.elf import Header
from ...model.field import Facts
from . import LoongArchTuple

_FLOATS = {1: "s", 2: "f", 3: "d"}  # by the low bits of e_flags


def read(header: Header, notes: list[str]) -> Facts:
    facts = Facts()
    facts[LoongArchTuple.arch] = f"loongarch{header.bits}"
    if letter := _FLOATS.get(header.flags & 3):
        facts[LoongArchTuple.abi] = ("lp64" if header.bits == 64 else "ilp32") + letter
    return facts
