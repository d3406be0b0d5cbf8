"""What the dynamic loader reads: a file's libraries, symbol versions and relocations."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from functools import cached_property

from . import (
    DYNAMIC,
    EXECUTABLE,
    INTERPRETER,
    LOADED,
    RELOCATIONS,
    WITH_ADDENDS,
    Elf,
    Relocation,
    Symbol,
    string_at,
)

# Tags of the dynamic section.
_NEEDED, _SONAME, _RPATH, _RUNPATH, _FLAGS = 1, 14, 15, 29, 0x6FFFFFFB
_OFFSET_TABLE, _STRINGS, _STRINGS_SIZE, _SYMBOLS, _KIND_OF_CALLS = 3, 5, 10, 6, 20
_HASH, _GNU_HASH, _SYMBOL_VERSIONS = 4, 0x6FFFFEF5, 0x6FFFFFF0
_VERSIONS_DEFINED, _VERSIONS_NEEDED = 0x6FFFFFFC, 0x6FFFFFFE  # each one's count is the next tag
# The tags of a table's address and size.
_RELA, _REL, _CALLS, _CONSTRUCTORS = (7, 8), (17, 18), (23, 2), (25, 27)
# Any of these may follow the table of symbols.
_OTHER_TABLES = (
    *(_HASH, _GNU_HASH, _STRINGS, _RELA[0], _REL[0], _CALLS[0]),
    *(_SYMBOL_VERSIONS, _VERSIONS_DEFINED, _VERSIONS_NEEDED),
)
_IS_PIE, _IS_WEAK = 0x08000000, 2
_CONSTRUCTOR_SECTION = 14
_MOST_VERSIONS = 4096


class Dynamic:
    def __init__(self, elf: Elf) -> None:
        self.elf = elf
        segment, interpreter = elf.segment(DYNAMIC), elf.segment(INTERPRETER)
        words = elf.words(elf.bytes_of(segment)) if segment else ()
        entries = list(zip(words[::2], words[1::2], strict=False))
        if 0 in words[::2]:  # the tag that ends them
            del entries[words[::2].index(0) :]
        self.tags = tags = dict(entries)
        self._strings = bytes(self._table((_STRINGS, _STRINGS_SIZE)))
        self.loader = string_at(bytes(elf.bytes_of(interpreter)), 0) if interpreter else ""
        self.needed = [self._text(value) for tag, value in entries if tag == _NEEDED]
        self.soname = self._text(tags[_SONAME]) if _SONAME in tags else ""
        path = tags.get(_RUNPATH, tags.get(_RPATH))
        self.search_path = [] if path is None else self._text(path).split(":")
        is_pie = tags.get(_FLAGS, 0) & _IS_PIE or (self.loader and not self.soname)
        self.is_program = elf.kind == EXECUTABLE or bool(is_pie)
        self.is_static = self.is_program and not self.loader

    def _text(self, offset: int) -> str:
        return string_at(self._strings, offset)

    def _table(self, tags: tuple[int, int]) -> memoryview:
        address, size = (self.tags.get(tag, 0) for tag in tags)
        return self.elf.at(address)[:size]

    def _chain(
        self, data: memoryview, count: int, form: str
    ) -> Iterator[tuple[memoryview, list[int]]]:
        """Records that each end in the distance to the next."""
        for _ in range(min(count, _MOST_VERSIONS)):
            *fields, distance = struct.unpack_from(self.elf.order + form, data)
            yield data, fields
            if not distance:
                return
            data = data[distance:]

    def _versions(self, tag: int, form: str) -> Iterator[tuple[memoryview, list[int]]]:
        return self._chain(self.elf.at(self.tags.get(tag, 0)), self.tags.get(tag + 1, 0), form)

    @cached_property
    def versions_needed(self) -> list[tuple[str, str]]:
        """Pairs of a library and a version that it must have."""
        return [
            (self._text(library), self._text(name))
            for data, (count, library, first) in self._versions(_VERSIONS_NEEDED, "2xHIII")
            for _, (flags, name) in self._chain(data[first:], count, "4xH2xII")
            if not flags & _IS_WEAK
        ]

    @cached_property
    def versions_defined(self) -> frozenset[str]:
        return frozenset(
            self._text(int.from_bytes(data[first : first + 4], self.elf.endian))
            for data, (first,) in self._versions(_VERSIONS_DEFINED, "12xII")
        )

    @cached_property
    def symbols(self) -> list[Symbol]:
        """No tag gives the table's size, but another table always follows it."""
        if not (start := self.tags.get(_SYMBOLS)):
            return []
        later = [self.tags[tag] for tag in _OTHER_TABLES if self.tags.get(tag, 0) > start]
        sizes = [each.size for each in self.elf.sections if each.address == start and each.link]
        size = sizes[0] if sizes else min(later, default=start) - start
        return self.elf.read_symbols(self.elf.at(start)[:size], self._strings)

    @cached_property
    def relocations(self) -> list[Relocation]:
        elf, calls_have_addends = self.elf, self.tags.get(_KIND_OF_CALLS) == _RELA[0]
        kinds = (_RELA, True), (_REL, False), (_CALLS, calls_have_addends)
        tables = [(self._table(tags), has_addends) for tags, has_addends in kinds]
        if not self.tags:  # a static program applies its own
            tables = [
                (elf.bytes_of(section), section.kind == WITH_ADDENDS)
                for section in elf.sections
                if section.kind in (WITH_ADDENDS, RELOCATIONS) and section.flags & LOADED
            ]
        return [each for table in tables for each in elf.read_relocations(*table)]

    @cached_property
    def offset_table(self) -> int:
        if _OFFSET_TABLE in self.tags:
            return self.tags[_OFFSET_TABLE]
        section = self.elf.section(".got.plt")
        return section.address if section else 0

    @property
    def constructor_slots(self) -> range:
        start, size = (self.tags.get(tag, 0) for tag in _CONSTRUCTORS)
        for section in self.elf.sections:
            if section.kind == _CONSTRUCTOR_SECTION:
                start, size = section.address, section.size
        return range(start, start + len(self.elf.at(start)[:size]), self.elf.bits // 8)
