"""What an ELF file says about itself, for a family to interpret."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

# Types of section that record an ABI: a processor's attributes, GNU's, and a table of flags.
ATTRIBUTES, GNU_ATTRIBUTES, ABI_FLAGS = 0x70000003, 0x6FFFFFF5, 0x7000002A
_WHOLE_FILE = 1
_COMPATIBILITY = 32  # the one tag that has both a number and a string


class Header(NamedTuple):
    machine: int
    bits: int
    endian: Literal["little", "big"]
    flags: int
    linked: bool
    sections: Mapping[int, bytes]  # by type
    # No code, flags or attributes, as when objcopy wraps a blob. GNU ld lets it suit any ABI.
    is_plain_data: bool = False
    properties: Mapping[int, bytes] = {}  # of GNU's note, by type
    go: Mapping[str, str] = {}  # the settings of Go's build, such as GOARM
    is_movable: bool = True  # it is no program at a fixed address, so no constant is a pointer

    def attributes(
        self, section: int, vendor: bytes, is_text: Callable[[int], bool]
    ) -> dict[int, int | str]:
        """A vendor's build attributes for the whole file."""
        found: dict[int, int | str] = {}
        rest = self.sections.get(section, b"A")[1:]
        while rest:
            block, rest = self._split(rest, 0)
            name, _, body = block.partition(b"\0")
            while body and name == vendor:
                scope = body[0]
                tags, body = self._split(body, 1)
                found |= _read_tags(tags, is_text) if scope == _WHOLE_FILE else {}
        return found

    def numbers(self, section: int, vendor: bytes) -> dict[int, int]:
        """The attributes that are numbers, for a vendor that gives text the odd tags."""
        tags = self.attributes(section, vendor, lambda tag: tag % 2 == 1)
        return {tag: value for tag, value in tags.items() if isinstance(value, int)}

    def _split(self, data: bytes, start: int) -> tuple[bytes, bytes]:
        """The block whose length is at `start`, less that length, and all that follows it."""
        length = int.from_bytes(data[start : start + 4], self.endian)
        if not start + 4 <= length <= len(data):
            raise ValueError("bad length")
        return data[start + 4 : length], data[length:]


def _read_tags(data: bytes, is_text: Callable[[int], bool]) -> dict[int, int | str]:
    found: dict[int, int | str] = {}
    position = 0
    while position < len(data):
        tag, position = _read_number(data, position)
        if tag == _COMPATIBILITY or not is_text(tag):
            found[tag], position = _read_number(data, position)
        if tag == _COMPATIBILITY or is_text(tag):
            end = data.index(0, position)
            found[tag], position = data[position:end].decode("ascii", "replace"), end + 1
    return found


def _read_number(data: bytes, start: int) -> tuple[int, int]:
    """An unsigned LEB128, and the position after it."""
    value = 0
    for count, byte in enumerate(data[start : start + 10]):
        value |= (byte & 0x7F) << 7 * count
        if byte < 0x80:
            return value, start + count + 1
    raise ValueError("bad number")
