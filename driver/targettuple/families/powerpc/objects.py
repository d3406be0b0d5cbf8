"""What a PowerPC ELF file records, in its header and in GNU's attributes."""

from __future__ import annotations

from ...model.elf import GNU_ATTRIBUTES, Header
from ...model.field import Facts
from .fields import SINGLE_FLOAT, VECTOR_ABI, PowerPcTuple

_ABIS = {1: "elfv1", 2: "elfv2"}  # by the low bits of e_flags
_FLOATS, _VECTORS, _STRUCTS = 4, 8, 12  # tags
_DOUBLE, _SOFT, _SINGLE = 1, 2, 3  # the low bits of _FLOATS
# In each of these, a value that is not listed suits any other.
_LONG_DOUBLES = {1: "ibm128", 2: "binary64", 3: "binary128"}
_VECTOR_ABIS = {2: "altivec", 3: "spe"}
_STRUCT_RETURNS = {1: "registers", 2: "memory"}


def read(header: Header, notes: list[str]) -> Facts:
    facts, tags = Facts(), header.numbers(GNU_ATTRIBUTES, b"gnu")
    facts[PowerPcTuple.arch] = "powerpc64" if header.bits == 64 else "powerpc"
    if header.bits == 64 and (abi := _ABIS.get(header.flags & 3)):
        facts[PowerPcTuple.abi] = abi
    long_double, floats = divmod(tags.get(_FLOATS, 0) & 15, 4)
    if floats:
        facts[PowerPcTuple.float_abi] = "soft" if floats == _SOFT else "hard"
    if floats in (_DOUBLE, _SINGLE):
        facts[SINGLE_FLOAT] = floats == _SINGLE
    if long_double:
        facts[PowerPcTuple.long_double] = _LONG_DOUBLES[long_double]
    if vectors := _VECTOR_ABIS.get(tags.get(_VECTORS, 0)):
        facts[VECTOR_ABI] = vectors
    if structs := _STRUCT_RETURNS.get(tags.get(_STRUCTS, 0)):
        facts[PowerPcTuple.struct_return] = structs
    return facts
