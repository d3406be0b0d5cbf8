"""What RISC-V instructions need and where they lead."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import capstone

from ...model.code import Flow, Link, Span, signed
from .._capstone import Decoded, WordDecoder
from .fields import OTHER_EXTENSIONS, RiscVTuple

_RENAMED = {
    **{"HasVInstructions": "zve32x", "HasVInstructionsI64": "zve64x"},
    **{"HasVInstructionsAnyF": "zve32f", "HasVInstructionsF16Minimal": "zvfhmin"},
    **{"HasHalfFPLoadStoreMove": "zfhmin|zfbfmin|zvfbfwma", "HasRVCHints": "zca"},
}
_HINTS = ("zihintntl", "zihintpause", "zicbop", "zicfilp")
# How the names begin of extensions that Capstone knows only in part, or not at all.
_NEWER = ("x", "p", "q", "zabha", "zalasr", "zibi", "zilsd", "zclsd", "zvfbfa", "zvqdotq", "smrnmi")
_ALWAYS = "C A ZBA ZBB ZBC ZBKB ZBKC ZBKX ZBS"
_RETURN_ADDRESS = 1
# Opcodes whose upper bits are all operands, and the bits that tell their instructions apart.
_MASKS = {
    **dict.fromkeys((0x17, 0x37, 0x6F), 0x7F),
    **dict.fromkeys((0x03, 0x23, 0x63, 0x67), 0x707F),
}

# Where the bits of a distance are, as (lowest bit, count), from its most significant down.
_JUMP = (31, 1), (12, 8), (20, 1), (21, 10)
_BRANCH = (31, 1), (7, 1), (25, 6), (8, 4)
_SHORT_JUMP = (12, 1), (8, 1), (9, 2), (6, 1), (7, 1), (2, 1), (11, 1), (3, 3)
_SHORT_BRANCH = (12, 1), (5, 2), (2, 1), (10, 2), (3, 2)


class Decoder(WordDecoder):
    architecture = capstone.CS_ARCH_RISCV
    sees_addresses = True
    resolver_relocation = 58

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.is_big_endian = False  # only data has the other byte order
        features = self.recorded.get(RiscVTuple.features) or frozenset()
        self.defers_to_record = self.record_binds = OTHER_EXTENSIONS in self.recorded or any(
            name.startswith(_NEWER) for name in features
        )
        # Some extensions reuse the encodings of others, so the file must say which it means.
        names = [*_ALWAYS.split(), *(name.upper() for name in features if name != "e")]
        names += [] if "zfinx" in features else ["FD", "V"]
        self._mode = getattr(capstone, f"CS_MODE_RISCV{self.header.bits}")
        for name in names:
            self._mode |= getattr(capstone, f"CS_MODE_RISCV_{name}", 0)

    def modes(self, mode: str) -> Sequence[int]:
        return (self._mode,)

    def split(self, span: Span) -> tuple[Sequence[int], Sequence[int]]:
        addresses, words, address = [], [], span.start
        halves = iter(self.units(span, "H"))
        for half in halves:
            addresses.append(address)
            words.append(half | next(halves, 0) << 16 if half & 3 == 3 else half)
            address += 4 if half & 3 == 3 else 2
        return addresses, words

    def plainest(self, word: int, mode: str) -> int:
        if word & 0x707F in (0x13, 0x1B):  # addi and addiw
            return word & 0x707F
        return word & _MASKS.get(word & 0x7F, word)

    def needs(self, decoded: Decoded, word: int) -> Iterator[str]:
        if not word or word == 1:  # padding
            return
        for group in decoded.groups:
            if group == "HasStdExtA":
                yield "zaamo" if decoded.mnemonic.startswith("amo") else "zalrsc"
            elif group in _RENAMED:
                yield _RENAMED[group]
            elif group.startswith(("HasStdExt", "HasVendor")) and group[9:].lower() not in _HINTS:
                yield group[9:].replace("Or", "|").lower()

    def links(self, span: Span, table: int) -> Iterator[Link]:
        upper: dict[int, int] = {}  # by register, what auipc or lui put there
        for address, word in zip(*self.split(span), strict=False):
            if word & 3 != 3:
                yield from self._compressed(address, word)
                continue
            opcode, result, base, end = word & 127, word >> 7 & 31, word >> 15 & 31, address + 4
            jump = Flow.CALL if result else Flow.JUMP
            if opcode in (0x17, 0x37):
                upper[result] = signed(word & ~0xFFF, 32) + (address if opcode == 0x17 else 0)
            elif opcode == 0x6F:
                yield Link(address, end, jump, address + _gather(word, _JUMP))
            elif opcode == 0x63:
                yield Link(address, end, Flow.BRANCH, address + _gather(word, _BRANCH))
            elif opcode == 0x67 and base in upper:
                yield Link(address, end, jump, upper.pop(base) + signed(word >> 20, 12))
            elif opcode == 0x67 and not result:
                yield Link(address, end, _leaving(base))
            elif opcode in (0x03, 0x13, 0x23) and base in upper:
                low = word >> 20 & ~31 | result if opcode == 0x23 else word >> 20
                yield Link(address, end, Flow.ADDRESS, upper[base] + signed(low, 12))
                if opcode != 0x23:
                    upper.pop(result, None)

    def _compressed(self, address: int, word: int) -> Iterator[Link]:
        kind, end = word & 0xE003, address + 2
        if kind == 0xA001 or (kind == 0x2001 and self.header.bits == 32):
            target = address + _gather(word, _SHORT_JUMP)
            yield Link(address, end, Flow.JUMP if kind == 0xA001 else Flow.CALL, target)
        elif kind in (0xC001, 0xE001):
            yield Link(address, end, Flow.BRANCH, address + _gather(word, _SHORT_BRANCH))
        elif word & 0xF07F == 0x8002:
            yield Link(address, end, _leaving(word >> 7 & 31))
        elif not word:
            yield Link(address, end, Flow.TRAP)


def _leaving(register: int) -> Flow:
    return Flow.RETURN if register == _RETURN_ADDRESS else Flow.INDIRECT


def _gather(word: int, fields: Sequence[tuple[int, int]]) -> int:
    value = width = 0
    for low, count in fields:
        value, width = value << count | word >> low & (1 << count) - 1, width + count
    return signed(value, width) * 2
