"""Where a stripped file's functions are, from its tables for unwinding."""

from __future__ import annotations

import struct
from collections.abc import Iterator

from ...model.code import signed
from . import Elf

_FRAME_HEADER = 0x6474E550  # a segment, which begins with a pointer to the frames


def function_ranges(elf: Elf) -> Iterator[tuple[int, int]]:
    """Each one's start and size. Every linker writes the start as 32 bits from its own place."""
    if section := elf.section(".eh_frame"):
        address, frames = section.address, elf.bytes_of(section)
    elif header := elf.segment(_FRAME_HEADER):
        distance = int.from_bytes(elf.bytes_of(header)[4:8], elf.endian)
        frames = elf.at(address := header.address + 4 + signed(distance, 32))
    else:
        return
    position, entry = 0, struct.Struct(f"{elf.order}IIiI")
    while position + entry.size <= len(frames):
        length, parent, start, size = entry.unpack_from(frames, position)
        if not length:
            return
        if parent:
            yield address + position + 8 + start, size
        position += 4 + length
