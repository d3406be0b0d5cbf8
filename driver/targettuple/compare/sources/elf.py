"""What an ELF file records of its target. Each distinct record is decoded once."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ... import families
from ...errors import UsageError
from ...model.elf import ABI_FLAGS, ATTRIBUTES, GNU_ATTRIBUTES, Header
from ...model.field import Facts
from ...model.machine import TargetTuple
from ..elf import CODE, EXECUTABLE, NOTE, Elf
from ..elf.dynamic import Dynamic
from ..elf.go import Go
from . import system
from .finding import Binary, Company, Evidence, Finding

if TYPE_CHECKING:
    from ...model.machine import Endian

_RECORDING = frozenset((ATTRIBUTES, ABI_FLAGS, GNU_ATTRIBUTES))
_PROPERTIES = 5  # a type of GNU note
_LARGEST_RECORD = 1 << 16


class _Recorded(NamedTuple):
    """A `Header` with pairs for its mappings, so that it can be a key, and the file's system."""

    machine: int
    bits: int
    endian: Endian
    flags: int
    linked: bool
    sections: tuple[tuple[int, bytes], ...]
    is_plain_data: bool
    properties: tuple[tuple[int, bytes], ...]
    go: tuple[tuple[str, str], ...]
    is_movable: bool
    system: tuple[tuple[str, object], ...]

    def header(self) -> Header:
        return Header(
            self.machine,
            self.bits,
            self.endian,
            self.flags,
            self.linked,
            dict(self.sections),
            self.is_plain_data,
            dict(self.properties),
            dict(self.go),
            self.is_movable,
        )


def read(name: str, content: memoryview, company: Company) -> Finding:
    elf = Elf(content)
    records, has_notes, has_code = [], False, False
    for section in elf.sections:
        if section.kind in _RECORDING:
            records.append((section.kind, bytes(elf.bytes_of(section)[:_LARGEST_RECORD])))
        has_notes |= section.kind == NOTE
        has_code |= bool(section.flags & CODE)
    dynamic, go = (Dynamic(elf), Go(elf)) if elf.is_linked else (None, None)
    recorded = _Recorded(
        elf.machine,
        elf.bits,
        elf.endian,
        elf.flags,
        elf.is_linked,
        sections=tuple(records),
        is_plain_data=not (elf.is_linked or elf.flags or records or has_code),
        properties=tuple(_properties(elf)) if has_notes else (),
        go=tuple(go.settings.items()) if go else (),
        is_movable=elf.kind != EXECUTABLE,
        system=tuple(system.read(elf, dynamic).values.items()) if dynamic else (),
    )
    header, evidence = _decode(recorded)
    return Finding(name, evidence, Binary(elf, header, dynamic, go, company))


def _properties(elf: Elf) -> Iterator[tuple[int, bytes]]:
    for owner, kind, data in elf.notes():
        if (owner, kind) == (b"GNU", _PROPERTIES):
            yield from properties_in(data, elf.endian, elf.bits)


def properties_in(data: bytes, endian: Endian, bits: int) -> Iterator[tuple[int, bytes]]:
    while len(data) >= 8:
        which, size = (int.from_bytes(data[at : at + 4], endian) for at in (0, 4))
        yield which, data[8 : 8 + size]
        data = data[8 + size + -size % (bits // 8) :]


@lru_cache(4096)
def _decode(recorded: _Recorded) -> tuple[Header, Evidence]:
    header = recorded.header()
    name = families.name_for_machine(header.machine)
    if not name:
        raise UsageError(f"it is for ELF machine {header.machine}, which targettuple does not know")
    notes: list[str] = []
    facts = Facts()
    facts[TargetTuple.family] = name
    facts[TargetTuple.endian] = header.endian
    facts[TargetTuple.object_format] = "elf"
    try:
        facts.values |= families.load(name).objects.read(header, notes).values
    except (ValueError, LookupError, struct.error):
        raise UsageError("its ABI attributes are damaged") from None
    facts.values.update(recorded.system)
    return header, Evidence(facts, tuple(notes))
