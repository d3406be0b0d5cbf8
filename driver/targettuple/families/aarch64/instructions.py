"""What AArch64 instructions need and where they lead."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import Any

import capstone

from ...model.code import ASKS, TESTED, Flow, Hit, Link, Span, signed
from .._capstone import Decoded, WordDecoder
from .fields import FEATURES

# LLVM's condition, less `Has` -> our feature, where that is more than a change of case.
_RENAMED = {
    **{"JS": "jsconv", "MatMulInt8": "i8mm", "MatMulFP32": "f32mm", "MatMulFP64": "f64mm"},
    **{"FRInt3264": "armv8.5-a", "AltNZCV": "armv8.5-a", "RCPC_IMMO": "rcpc-immo|armv8.4-a"},
    **{"LOR": "armv8.1-a", "B16B16": "sve-b16b16", "V8_0a": "armv8-a"},
}
_SPELLINGS = {name.replace("-", ""): name for name in FEATURES.rows}
_SYSTEM_REGISTERS = {
    r"midr_el1|id_aa64\w+": ASKS,
    r"rndr|rndrrs": "rand",
    r"svcr|tpidr2_el0": "sme",
    r"tco|gva|gzva": "mte",
    r"dit": "dit",
    r"ssbs": "ssbs",
}


def _first_bytes(text: str) -> bytes:
    """A table for `translate`, which gives 1 for each of these values of the top byte."""
    return bytes(value in bytes.fromhex(text) for value in range(256))


def _mask(word: int) -> int:
    """The bits that may tell which extension an instruction with these top 11 bits is from."""
    top, has_bit_21 = word >> 24, word & 1 << 21
    if top == 0x54:  # b.cond
        return 0xFF000010
    if not top & 0x1A or top & 0xFC == 0xD4:  # SVE, SME and the system's
        return 0xFFFFFFFF
    if top & 0x3B in (0x39, 0x28, 0x29) or (top & 0x3F == 0x11 and not word & 1 << 23):
        return 0xFFC00000  # loads and stores with an offset, and add
    if top & 0x3B == 0x38 and not has_bit_21:  # with a small offset
        return 0xFFE00C00
    if top & 0x7E == 0x1A and word >> 21 & 0x3FF != 0x2D6:  # selects, division, multiplication
        return 0xFFE0FC00
    return 0xFFFFFC00


_MASKS = [_mask(top << 21) for top in range(1 << 11)]
_CALLS_AND_JUMPS = "14 15 16 17 94 95 96 97"
_BRANCHES = "34 35 36 37 b4 b5 b6 b7"
_ADDRESSES = "10 30 50 70 90 b0 d0 f0"
# No extension has an instruction that begins so: these, and arithmetic, moves, loads and stores.
_OF_THE_BASE = _first_bytes(
    f"{_CALLS_AND_JUMPS} {_BRANCHES} {_ADDRESSES} 0a 2a 4a 6a 8a aa ca ea 0b 2b 4b 6b 8b ab cb eb "
    "12 32 52 72 92 b2 d2 f2 13 53 93 d3 39 79 b9 f9 28 29 a8 a9 18 58 98 31 71 b1 f1"
)
_SUSPECT = bytes(not value for value in _OF_THE_BASE)
_TRANSFER = _first_bytes(f"{_CALLS_AND_JUMPS} {_BRANCHES} 54")
_ADD, _LOAD_OR_STORE = 0x91000000, 0x39000000
# libgcc's and compiler-rt's atomic helpers begin `ldrb w16, [x16, flag]` and `cbz w16, old_way`.
_HELPER = re.compile(rb"\x10..\x39[\x10\x30\x50\x70\x90\xb0\xd0\xf0]..\x34\Z", re.S)


class Decoder(WordDecoder):
    architecture = capstone.CS_ARCH_AARCH64
    tested_by_libraries = frozenset("mte gcs sme cntd".split())
    sees_addresses = True
    resolver_relocation = 1032

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.is_big_endian = False  # only data has the other byte order

    def modes(self, mode: str) -> Sequence[int]:
        return (capstone.CS_MODE_LITTLE_ENDIAN,)

    def suspects(self, span: Span, words: Sequence[int]) -> set[int]:
        return set(compress(words, span.code[3::4].translate(_SUSPECT)))

    def plainest(self, word: int, mode: str) -> int:
        return word & _MASKS[word >> 21]

    def needs(self, decoded: Decoded, word: int) -> Iterator[str]:
        if decoded.mnemonic in ("mrs", "msr", "dc"):
            for pattern, need in _SYSTEM_REGISTERS.items():
                if re.search(rf"\b({pattern})\b", decoded.operands, re.I):
                    yield need
        elif decoded.mnemonic in ("smstart", "smstop"):
            yield "sme"
        for group in decoded.groups:
            if group.startswith("Has"):
                names = re.split("_or_Has|or(?=SME)", group[3:])
                yield "|".join(_RENAMED.get(name) or _spelled(name) for name in names)

    def hits(self, span: Span) -> Iterator[Hit]:
        for hit in super().hits(span):
            before = span.part(hit.address - 8, hit.address)
            is_helper = hit.need == "lse" and _HELPER.match(before.code)
            yield Hit(before.start, TESTED) if is_helper else hit

    def targets(self, span: Span) -> set[int]:
        pairs = compress(zip(*self.split(span), strict=False), span.code[3::4].translate(_TRANSFER))
        return {address + _offset(word) for address, word in pairs}

    def links(self, span: Span, table: int) -> Iterator[Link]:
        pages: dict[int, int] = {}  # by register
        for address, word in zip(*self.split(span), strict=False):
            end, base = address + 4, word >> 5 & 31
            if _TRANSFER[word >> 24]:
                flow = {0x25: Flow.CALL, 0x05: Flow.JUMP}.get(word >> 26, Flow.BRANCH)
                yield Link(address, end, flow, address + _offset(word))
            elif word & 0x1F000000 == 0x10000000:
                distance = signed(word >> 3 & 0x1FFFFC | word >> 29 & 3, 21)
                if word >> 31:
                    pages[word & 31] = (address & ~0xFFF) + (distance << 12)
                else:
                    yield Link(address, end, Flow.ADDRESS, address + distance)
            elif word & 0xFFC00000 == _ADD and base in pages:
                yield Link(address, end, Flow.ADDRESS, pages[base] + (word >> 10 & 0xFFF))
            elif word & 0x3F000000 == _LOAD_OR_STORE and base in pages:
                offset = (word >> 10 & 0xFFF) << (word >> 30)
                yield Link(address, end, Flow.ADDRESS, pages[base] + offset)
            elif word & 0xFE3F0000 == 0xD61F0000:
                yield Link(address, end, Flow.RETURN if word & 1 << 22 else Flow.INDIRECT)
            elif word >> 16 == 0 or word & 0xFFE0001F == 0xD4200000:  # udf and brk
                yield Link(address, end, Flow.TRAP)


def _offset(word: int) -> int:
    if word >> 26 & 31 == 5:
        return signed(word, 26) * 4
    return signed(word >> 5, 14 if word >> 25 & 63 == 0x1B else 19) * 4


def _spelled(name: str) -> str:
    if version := re.fullmatch(r"V(\d)_(\d)a", name):
        return f"armv{version[1]}.{version[2]}-a".replace(".0", "")
    plain = name.lower().replace("_", "")
    return _SPELLINGS.get(plain, plain)
