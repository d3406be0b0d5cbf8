"""An ELF file's structures, read in place. Importing pyelftools takes longer than a whole libc."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from ...errors import UsageError
from ...model.elf import ABI_FLAGS, ATTRIBUTES

MAGIC = b"\x7fELF"
RELOCATABLE, EXECUTABLE, CORE_DUMP = 1, 2, 4
# Types of section, and their flags.
PROGRAM_DATA, SYMBOLS, WITH_ADDENDS, NOTE, EMPTY, RELOCATIONS = 1, 2, 4, 7, 8, 9
_SECTIONS_OF_SYMBOLS = 18
WRITABLE, LOADED, CODE = 1, 2, 4
# Types of segment, and of symbol.
LOAD, DYNAMIC, INTERPRETER, _NOTES, _OF_THE_PROCESSOR = 1, 2, 3, 4, 0x70000003
OBJECT, FUNCTION, IFUNC = 1, 2, 10
_GNU_ABI = 3  # marks a file that defines an IFUNC, or another GNU kind of symbol
# In 16 bits, the indexes from the first of these name no section, and the last says that the
# real index is elsewhere.
_FIRST_RESERVED, _ELSEWHERE = 0xFF00, 0xFFFF
_FIRST_ADDRESS = 0x10000  # where an object's sections are laid out, as if it were linked


class Section(NamedTuple):
    name: int
    kind: int
    flags: int
    address: int
    offset: int
    size: int
    link: int = 0
    info: int = 0
    alignment: int = 4


class Segment(NamedTuple):
    kind: int
    offset: int
    address: int
    size: int
    memory_size: int
    flags: int
    alignment: int


class Symbol(NamedTuple):
    name: str
    address: int
    size: int
    kind: int
    is_defined: bool
    is_global: bool
    is_hidden: bool


class Relocation(NamedTuple):
    address: int
    kind: int
    symbol: int
    addend: int | None  # None if it is in the place itself


# By class: the header, and an entry of each table.
_FORMATS = {
    1: ("16xHH4xIIII2xHHHHH", "9I4x", "III4xIIII", "IIIBBH"),
    2: ("16xHH4xQQQI2xHHHHH", "IIQQQQIIQ8x", "IIQQ8xQQQ", "IBBHQQ"),
}
_LAYOUTS = {
    bytes((width, code)): [struct.Struct(order + text) for text in formats]
    for width, formats in _FORMATS.items()
    for code, order in enumerate("<>", 1)
}


def string_at(table: bytes, offset: int) -> str:
    return table[offset : table.find(0, offset)].decode(errors="replace")


class Elf:
    def __init__(self, content: memoryview) -> None:
        layout = _LAYOUTS.get(bytes(content[4:6]))
        if not layout or layout[0].size > len(content):
            raise UsageError("its ELF header is damaged or cut short")
        self.content = content
        header, self._section, self._segment, self._symbol = layout
        self.bits = 32 * content[4]
        self.endian: Literal["little", "big"] = "little" if content[5] == 1 else "big"
        self.order = "<" if content[5] == 1 else ">"
        self.system = content[7]
        fields: tuple[int, ...] = header.unpack_from(content)
        self.kind, self.machine, self.entry, segments_at, sections_at, self.flags = fields[:6]
        self.is_linked = self.kind != RELOCATABLE
        self.segments = self._read_segments(segments_at, fields[7]) if self.is_linked else []
        count, self._names_index = fields[9:]
        if sections_at and not count:  # too many for the header
            first = Section._make(self._table(self._section, sections_at, 1, "section")[0])
            count = first.size
            if self._names_index == _ELSEWHERE:
                self._names_index = first.link
        rows = self._table(self._section, sections_at, count, "section") if sections_at else []
        self.has_sections = bool(rows)
        self.sections = list(map(Section._make, rows)) or list(self._sections_of_segments())

    def _table(self, row: struct.Struct, at: int, count: int, what: str) -> list[tuple[int, ...]]:
        if at + count * row.size > len(self.content):
            raise UsageError(f"it is cut short or damaged: its {what} table is not there")
        return list(row.iter_unpack(self.content[at : at + count * row.size]))

    def _read_segments(self, at: int, count: int) -> list[Segment]:
        rows = self._table(self._segment, at, count, "segment")
        if self.bits == 64:  # which has the flags second
            rows = [(kind, *middle, flags, last) for kind, flags, *middle, last in rows]
        return list(map(Segment._make, rows))

    def _sections_of_segments(self) -> Iterator[Section]:
        """What the program headers still say when the sections have been stripped."""
        kinds = {LOAD: [PROGRAM_DATA], _NOTES: [NOTE], _OF_THE_PROCESSOR: [ATTRIBUTES, ABI_FLAGS]}
        for each in self.segments:
            flags = LOADED | (CODE if each.flags & 1 else 0) | (WRITABLE if each.flags & 2 else 0)
            place = each.address, each.offset, each.size, 0, 0, each.alignment
            for kind in kinds.get(each.kind, ()):
                yield Section(0, kind, flags if each.kind == LOAD else 0, *place)

    # Bytes

    def bytes_of(self, part: Section | Segment) -> memoryview:
        if isinstance(part, Section) and part.kind == EMPTY:
            return self.content[:0]
        if part.size and part.offset + part.size > len(self.content):
            raise UsageError("it is cut short or damaged: a section is not there")
        return self.content[part.offset : part.offset + part.size]

    def at(self, address: int) -> memoryview:
        """What is loaded from an address on, or nothing."""
        for each in self.segments:
            if each.kind == LOAD and each.address <= address < each.address + each.size:
                return self.bytes_of(each)[address - each.address :]
        return self.content[:0]

    def words(self, data: memoryview) -> tuple[int, ...]:
        """As numbers of a pointer's size."""
        count = len(data) * 8 // self.bits
        return struct.unpack_from(f"{self.order}{count}{'Q' if self.bits == 64 else 'I'}", data)

    def word_at(self, address: int) -> int:
        return int.from_bytes(self.at(address)[: self.bits // 8], self.endian)

    # Sections

    @cached_property
    def section_names(self) -> bytes:
        known = self.has_sections and self._names_index < len(self.sections)
        return bytes(self.bytes_of(self.sections[self._names_index])) if known else b""

    def name_of(self, section: Section) -> str:
        return string_at(self.section_names, section.name)

    def section(self, *names: str) -> Section | None:
        return next((each for each in self.sections if self.name_of(each) in names), None)

    def segment(self, kind: int) -> Segment | None:
        return next((each for each in self.segments if each.kind == kind and each.size), None)

    @cached_property
    def addresses(self) -> list[int]:
        """Each section's. An object has none, so it is given some."""
        if self.is_linked:
            return [section.address for section in self.sections]
        addresses, free = [], _FIRST_ADDRESS
        for section in self.sections:
            addresses.append(free)
            free += section.size // 16 * 16 + 32  # aligned, and with a gap before the next
        return addresses

    def notes(self) -> Iterator[tuple[bytes, int, bytes]]:
        """Each one's owner, type and content."""
        for section in (section for section in self.sections if section.kind == NOTE):
            data, step = self.bytes_of(section), 8 if section.alignment == 8 else 4
            while len(data) >= 12:
                owner, size, kind = struct.unpack_from(f"{self.order}3I", data)
                start = 12 + owner + -(12 + owner) % step
                yield bytes(data[12 : 12 + owner]).rstrip(b"\0"), kind, bytes(data[start:][:size])
                data = data[start + size + -size % step :]

    # Symbols and relocations

    @property
    def may_have_ifuncs(self) -> bool:
        return self.system == _GNU_ABI

    @cached_property
    def symbols(self) -> list[Symbol]:
        """The full table, which a stripped file lacks."""
        table = next((section for section in self.sections if section.kind == SYMBOLS), None)
        if not table or table.link >= len(self.sections):
            return []
        names = bytes(self.bytes_of(self.sections[table.link]))
        return self.read_symbols(self.bytes_of(table), names)

    def read_symbols(self, table: memoryview, names: bytes) -> list[Symbol]:
        rows = self._symbol.iter_unpack(table[: len(table) - len(table) % self._symbol.size])
        if self.bits == 64:
            rows = ((name, at, size, *middle) for name, *middle, at, size in rows)
        return [
            Symbol(
                string_at(names, name),
                at if self.is_linked else at + self._base_of(number, section),
                size,
                info & 15,  # its kind
                section != 0,  # it is defined
                info > 15,  # its binding is not local
                other & 3 in (1, 2),  # its visibility is internal or hidden
            )
            for number, (name, at, size, info, other, section) in enumerate(rows)
        ]

    def _base_of(self, symbol: int, section: int) -> int:
        """The address of the section from which an object's symbol counts."""
        if section == _ELSEWHERE:
            (section,) = struct.unpack_from(f"{self.order}I", self._sections_of_symbols, 4 * symbol)
        elif section >= _FIRST_RESERVED:
            return 0
        return self.addresses[section] if section < len(self.addresses) else 0

    @cached_property
    def _sections_of_symbols(self) -> memoryview:
        table = next((each for each in self.sections if each.kind == _SECTIONS_OF_SYMBOLS), None)
        return self.bytes_of(table) if table else self.content[:0]

    def read_relocations(self, table: memoryview, has_addends: bool) -> Iterator[Relocation]:
        words, step = self.words(table), 3 if has_addends else 2
        bits_of_kind = 32 if self.bits == 64 else 8
        for index in range(0, len(words) - step + 1, step):
            symbol, kind = divmod(words[index + 1], 1 << bits_of_kind)
            yield Relocation(words[index], kind, symbol, words[index + 2] if has_addends else None)
