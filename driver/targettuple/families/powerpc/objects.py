"""What a PowerPC ELF header records."""

from __future__ import annotations

from ...model.elf import Header
from ...model.field import Facts
from ..small import objects
from . import PowerPcTuple

_ABIS = {1: "elfv1", 2: "elfv2"}  # by the low bits of e_flags


def read(header: Header, notes: list[str]) -> Facts:
    facts = objects.read(header, notes)
    facts[PowerPcTuple.arch] = "powerpc64" if header.bits == 64 else "powerpc"
    if header.bits == 64 and (abi := _ABIS.get(header.flags & 3)):
        facts[PowerPcTuple.abi] = abi
    return facts
