"""What an x86 ELF file's header records."""

from ...model.elf import Header
from ...model.field import Facts
from .fields import X86Tuple

_ABIS = {(3, 32): "i386", (6, 32): "iamcu", (62, 32): "x32", (62, 64): "x86-64"}


def read(header: Header, notes: list[str]) -> Facts:
    notes.append("x86 objects do not record their extensions; check the IR or the compile database")
    if (header.machine, header.bits) not in _ABIS:
        raise ValueError("no such ABI")
    facts = Facts()
    facts[X86Tuple.arch] = "x86-64" if header.machine == 62 else "i386"
    facts[X86Tuple.abi] = _ABIS[header.machine, header.bits]
    return facts
