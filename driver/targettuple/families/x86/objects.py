"""What an x86 ELF file records: its header, and the level that the loader or Go demands."""

from ...model.elf import Header
from ...model.field import Facts
from . import tables
from .fields import FEATURES, X86Tuple

_ABIS = {(3, 32): "i386", (6, 32): "iamcu", (62, 32): "x32", (62, 64): "x86-64"}
_ISA_NEEDED = 0xC0008002  # a property with one bit for each level


def read(header: Header, notes: list[str]) -> Facts:
    facts = Facts()
    facts[X86Tuple.arch] = "x86-64" if header.machine == 62 else "i386"
    facts[X86Tuple.abi] = _ABIS[header.machine, header.bits]
    noted = int.from_bytes(header.properties.get(_ISA_NEEDED, b""), "little").bit_length()
    level = max(noted, int(header.go.get("GOAMD64", "v0")[1:]))
    if level > 1:
        facts[X86Tuple.features] = FEATURES.of(tables.CPUS[f"x86-64-v{level}"][1])
    elif floats := header.go.get("GO386"):
        facts[X86Tuple.features] = FEATURES.of("mmx sse2" if floats == "sse2" else "mmx")
    return facts
