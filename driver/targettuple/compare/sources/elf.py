"""An ELF file's header and attributes. Each distinct set of those bytes is decoded once."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from functools import lru_cache, partial
from mmap import mmap
from typing import NamedTuple

from ... import families
from ...errors import UsageError
from ...model.elf import ABI_FLAGS, ATTRIBUTES, GNU_ATTRIBUTES, Header
from ...model.field import Facts
from ...model.machine import TargetTuple
from .finding import Evidence, Finding

MAGIC = b"\x7fELF"
_RECORDING = frozenset((ATTRIBUTES, ABI_FLAGS, GNU_ATTRIBUTES))
_SYMBOL_TABLES = (2, 11)
_RELOCATABLE, _IFUNC = 1, 10
_GNU_ABI = 3  # marks a file that defines an IFUNC, or another GNU kind of symbol
_LARGEST_RECORD, _LONGEST_NAME = 1 << 16, 256
_SOME = 0.01
_PROGRAM_DATA, _CODE = 1, 4
_LOADERS = {
    b"/ld-linux": "gnu",
    b"/ld-musl": "musl",
    b"-uClibc": "uclibc",
    b"/system/bin/linker": "android",
}


class _Layout(NamedTuple):
    """The few fields that we read. Importing pyelftools takes longer than checking a whole libc."""

    header: struct.Struct  # type, machine, section table, flags, entry size, count
    section: struct.Struct  # type, flags, offset, size, link
    symbol: struct.Struct  # name, info, section


_FORMATS = {
    1: ("16xHH12xII6xHH2x", "4xII4xIII12x", "I8xBxH"),
    2: ("16xHH20xQI6xHH2x", "4xIQ8xQQI20x", "IBxH16x"),
}
# By class and byte order.
_LAYOUTS = {
    bytes((width, code)): _Layout(*(struct.Struct(order + text) for text in formats))
    for width, formats in _FORMATS.items()
    for code, order in enumerate("<>", 1)
}


def _open(
    content: mmap, start: int, end: int
) -> tuple[_Layout, tuple[int, ...], list[tuple[int, ...]]]:
    """The layout, the header's type, machine and flags, and the sections."""
    layout = _LAYOUTS.get(content[start + 4 : start + 6])
    if not layout or start + layout.header.size > end:
        raise UsageError("its ELF header is damaged or cut short")
    kind, machine, table, flags, size, count = layout.header.unpack_from(content, start)
    table += start
    if not count and start < table <= end - layout.section.size:
        count = layout.section.unpack_from(content, table)[3]  # too many for the header
    if count and (size != layout.section.size or table + count * size > end):
        raise UsageError("it is cut short or damaged: its section table is not there")
    entries = content[table : table + count * size] if count else b""
    return layout, (kind, machine, flags), list(layout.section.iter_unpack(entries))


def read(name: str, content: mmap, start: int, end: int) -> Finding:
    _, (kind, machine, flags), sections = _open(content, start, end)
    records = []
    for form, _, offset, size, _ in sections:
        if form in _RECORDING:
            if start + offset + size > end or size > _LARGEST_RECORD:
                raise UsageError("it is cut short or damaged: its attributes are not there")
            records.append((form, content[start + offset : start + offset + size]))
    identity = content[start + 4 : start + 6]
    linked = kind != _RELOCATABLE
    data = not (linked or flags or records or any(entry[1] & _CODE for entry in sections))
    libc = _libc(content, start, end, sections) if linked else None
    evidence = _decode(identity, machine, flags, linked, tuple(records), data, libc)
    return Finding(name, evidence, partial(_share_of_ifuncs, content, start, end))


def _libc(content: mmap, start: int, end: int, sections: list[tuple[int, ...]]) -> str | None:
    """The C library whose loader a program asks for. That path is among its first sections."""
    for form, _, offset, size, _ in sections[:6]:
        path = content[start + offset : min(start + offset + min(size, _LONGEST_NAME), end)]
        if form == _PROGRAM_DATA and path[:1] == b"/":
            return next((libc for name, libc in _LOADERS.items() if name in path), None)
    return None


@lru_cache(4096)
def _decode(
    identity: bytes,
    machine: int,
    flags: int,
    linked: bool,
    records: tuple[tuple[int, bytes], ...],
    is_plain_data: bool,
    libc: str | None,
) -> Evidence:
    name = families.name_for_machine(machine)
    if not name:
        raise UsageError(f"it is for ELF machine {machine}, which targettuple does not know")
    header = Header(
        machine,
        32 * identity[0],
        "little" if identity[1] == 1 else "big",
        flags,
        linked,
        dict(records),
        is_plain_data,
    )
    notes: list[str] = []
    facts = Facts()
    facts[TargetTuple.family] = name
    facts[TargetTuple.endian] = header.endian
    facts[TargetTuple.object_format] = "elf"
    try:
        facts.values |= families.load(name).objects.read(header, notes).values
    except (ValueError, IndexError, struct.error):
        raise UsageError("its ABI attributes are damaged") from None
    if libc:
        facts[TargetTuple.os], facts[TargetTuple.libc] = "linux", libc
    return Evidence(facts, tuple(notes))


def may_have_ifuncs(content: mmap, start: int) -> bool:
    return content[start + 7] == _GNU_ABI


def symbols(content: mmap, start: int, end: int) -> Iterator[tuple[bytes, bool, bool]]:
    """Each global symbol and IFUNC, as (name, is defined here, is an IFUNC)."""
    layout, _, sections = _open(content, start, end)
    for form, _, offset, size, link in sections:
        if form in _SYMBOL_TABLES and link < len(sections):
            table = content[start + offset : min(start + offset + size, end)]
            names = start + sections[link][2]
            whole = table[: len(table) - len(table) % layout.symbol.size]
            for name, info, section in layout.symbol.iter_unpack(whole):
                if info >> 4 or info & 15 == _IFUNC:
                    text = content[names + name : names + name + _LONGEST_NAME].partition(b"\0")[0]
                    yield text, bool(section), info & 15 == _IFUNC


def _share_of_ifuncs(content: mmap, start: int, end: int) -> float:
    if not may_have_ifuncs(content, start):
        return 0
    defined = {name: ifunc for name, here, ifunc in symbols(content, start, end) if here}
    # A stripped static program has no symbols left, and then the mark is all that there is.
    return sum(defined.values()) / len(defined) if defined else _SOME
