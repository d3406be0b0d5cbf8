"""An ELF file's header and attributes. Each distinct set of those bytes is decoded once."""

from __future__ import annotations

import io
import struct
from collections.abc import Iterator
from functools import lru_cache, partial
from mmap import mmap
from typing import Any

from ... import families
from ...errors import UsageError
from ...model.elf import Header
from .finding import Evidence, Finding

MAGIC = b"\x7fELF"
_ORDERS = {1: "<", 2: ">"}
# From e_type to e_shnum, and a section's type, offset and size.
_HEADERS = {1: "16xHH12xII6xHH2x", 2: "16xHH20xQI6xHH2x"}
_SECTIONS = {1: "4xI8xII16x", 2: "4xI16xQQ24x"}
_LAYOUTS = {
    bytes((width, code)): (struct.Struct(order + _HEADERS[width]), struct.Struct(order + _SECTIONS[width]))
    for width in _HEADERS
    for code, order in _ORDERS.items()
}
# Arm's and RISC-V's attributes, MIPS's ABI flags, and GNU's attributes.
_RECORDING = frozenset((0x70000003, 0x7000002A, 0x6FFFFFF5))
_LARGEST_RECORD = 1 << 16
_RELOCATABLE = 1
_SOME = 0.01
_GNU_ABI = 3  # marks a file that defines an IFUNC, or another GNU kind of symbol


def read(name: str, content: mmap, start: int, end: int) -> Finding:
    identity = content[start + 4 : start + 6]
    if identity not in _LAYOUTS:
        raise UsageError("its ELF header is damaged or cut short")
    header, section = _LAYOUTS[identity]
    if start + header.size > end:
        raise UsageError("it is cut short, within its ELF header")
    kind, machine, table, flags, entry_size, count = header.unpack_from(content, start)
    if table and not count and start + table + section.size <= end:
        count = section.unpack_from(content, start + table)[2]  # too many for the header
    if count and (entry_size != section.size or start + table + count * entry_size > end):
        raise UsageError("it is cut short or damaged: its section table is not there")
    records = []
    for form, offset, size in section.iter_unpack(content[start + table : start + table + count * entry_size] if count else b""):
        if form in _RECORDING:
            if start + offset + size > end or size > _LARGEST_RECORD:
                raise UsageError("it is cut short or damaged: its attributes are not there")
            records.append((form, content[start + offset : start + offset + size]))
    evidence = _decode(identity, machine, flags, kind != _RELOCATABLE, tuple(records))
    return Finding(name, evidence, partial(_share_of_ifuncs, content, start, end))


@lru_cache(4096)
def _decode(identity: bytes, machine: int, flags: int, linked: bool, records: tuple[tuple[int, bytes], ...]) -> Evidence:
    name = families.name_for_machine(machine)
    if not name:
        raise UsageError(f"it is for ELF machine {machine}, which targettuple does not know")
    header = Header(machine, 32 * identity[0], "little" if identity[1] == 1 else "big", flags, linked, dict(records))
    notes: list[str] = []
    try:
        facts = families.load(name).part("objects").read(header, notes)
    except (ValueError, IndexError, struct.error):
        raise UsageError("its ABI attributes are damaged") from None
    return Evidence({"family": name, "endian": header.endian, "object_format": "elf", **facts}, tuple(notes))


def may_have_ifuncs(content: mmap, start: int) -> bool:
    return content[start + 7] == _GNU_ABI


def symbols(content: mmap, start: int, end: int) -> Iterator[tuple[str, bool, bool]]:
    """Each global symbol: its name, whether it is defined here, and whether it is an IFUNC."""
    from elftools.common.exceptions import ELFError
    from elftools.elf.elffile import ELFFile

    try:
        file: Any = ELFFile(io.BytesIO(content[start:end]))
        for table in (*file.iter_sections("SHT_DYNSYM"), *file.iter_sections("SHT_SYMTAB")):
            for symbol in table.iter_symbols():
                ifunc = symbol["st_info"]["type"] == "STT_LOOS"
                if ifunc or symbol["st_info"]["bind"] != "STB_LOCAL":
                    yield symbol.name, symbol["st_shndx"] != "SHN_UNDEF", ifunc
    except (ELFError, ValueError, OverflowError, AssertionError, struct.error):
        return


def _share_of_ifuncs(content: mmap, start: int, end: int) -> float:
    if not may_have_ifuncs(content, start):
        return 0
    defined = {name: ifunc for name, here, ifunc in symbols(content, start, end) if here}
    # A stripped static program has no symbols left, and then the mark is all that there is.
    return sum(defined.values()) / len(defined) if defined else _SOME
