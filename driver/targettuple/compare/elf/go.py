"""What Go's linker leaves in a program, even a stripped one: its settings and its functions."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from . import WRITABLE, Elf, string_at

_INFORMATION = re.compile(rb"\xff Go buildinf:")
_LONGEST_INFORMATION = 1 << 20
_TABLE = re.compile(rb"\xf1\xff\xff\xff\0\0[\1\2\4][\4\x08]|\xff\xff\xff\xf1\0\0[\1\2\4][\4\x08]")
_TEXT_IN_MODULE = 22  # which word of the runtime's `moduledata` has the address of the code
_FLAGS_AT, _IS_ASSEMBLY = 41, 4


class Function(NamedTuple):
    name: str
    start: int
    end: int
    # The compiler keeps to the recorded level, and Go's own assembly tests the CPU.
    is_trusted: bool


class Go:
    def __init__(self, elf: Elf) -> None:
        self.elf = elf
        section = elf.section(".go.buildinfo")
        writable = [each for each in elf.sections if each.flags & WRITABLE and not each.name]
        self._information = ""
        for data in map(elf.bytes_of, [section] if section else writable):
            if found := _INFORMATION.search(data):
                text = bytes(data[found.end() :][:_LONGEST_INFORMATION])
                self._information = text.decode("latin-1")

    @property
    def settings(self) -> dict[str, str]:
        """Such as GOARM."""
        return dict(re.findall(r"^build\t(GO\w+)=([\w.,]+)$", self._information, re.M | re.A))

    @cached_property
    def functions(self) -> list[Function]:
        """Nothing if it is not Go, or is older than Go 1.20."""
        if not self.settings:
            return []
        for section in self.elf.sections:
            if section.address and (found := _TABLE.search(self.elf.bytes_of(section))):
                return list(self._read(section.address + found.start()))
        return []

    def _read(self, address: int) -> Iterator[Function]:
        elf, table = self.elf, self.elf.at(address)
        count, _, text, names_at, after_names, _, _, index_at = elf.words(table[8:][: elf.bits])
        if not (text := text or self._text_of_module(address)):
            return
        names, index = bytes(table[names_at:after_names]), table[index_at:]
        entries = struct.unpack_from(f"{elf.order}{2 * count + 1}I", index)
        modules = re.findall(r"^(?:mod|dep)\t([^\t]+)", self._information, re.M)
        prefixes = tuple(f"{module}{mark}" for module in ("main", *modules) for mark in "./")
        for start, at, end in zip(entries[::2], entries[1::2], entries[2::2], strict=False):
            name = string_at(names, int.from_bytes(index[at + 4 : at + 8], elf.endian))
            # Go's own packages are in no module, and their paths begin with no domain.
            is_foreign = name.startswith(prefixes) or re.match(r"[^/.]+\.[^/]+/", name)
            is_trusted = not (is_foreign and index[at + _FLAGS_AT] & _IS_ASSEMBLY)
            yield Function(name, text + start, text + end, is_trusted)

    def _text_of_module(self, table: int) -> int:
        """From Go 1.26 the table leaves that to the record that points at it."""
        for section in self.elf.sections:
            words = self.elf.words(self.elf.bytes_of(section)) if section.flags & WRITABLE else ()
            if table in words[:-_TEXT_IN_MODULE]:
                return words[words.index(table) + _TEXT_IN_MODULE]
        return 0
