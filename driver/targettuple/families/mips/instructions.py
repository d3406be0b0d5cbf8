"""What MIPS instructions need and where they lead."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import capstone

from ...model.code import Flow, Hit, Link, Span, signed
from ...model.machine import CORE
from .._capstone import Decoded, WordDecoder
from .fields import ISAS, MipsTuple

# LLVM's condition, less `Has` and in lower case -> what meets it, where that has another name.
_RENAMED = {
    "mips3_32": "mips3|mips32",
    "mips3_32r2": "mips3|mips32r2",
    "mips4_32": "mips4|mips32",
    "mips4_32r2": "mips4|mips32r2",
    "mips5_32r2": "mips5|mips32r2",
}
_KEPT_IN_RELEASE_6 = {
    **dict.fromkeys(("mips2", "mips32", "mips32r2", "mips32r5", *_RENAMED), "mips32r6"),
    **dict.fromkeys(("mips3", "mips64", "mips64r2", "mips64r5"), "mips64r6"),
}
_NO_NEEDS = ("stdenc", "madd4", "tlb")
# These are hints, or Linux emulates them.
_ANYWHERE = ("rdhwr", "ll", "sc", "sync", "pause", "ehb", "ssnop")
_COMPRESSED = frozenset(("mips16", "micromips"))
# The opcodes that every ISA and release has, whose other bits are all operands.
_OF_THE_BASE = frozenset((2, 3, 4, 5, 9, 10, 11, 12, 13, 14, 32, 33, 35, 36, 37, 40, 41, 43))
_WITH_AN_OFFSET = frozenset((25, 39, 49, 53, 55, 57, 61, 63))
_RETURN_ADDRESS = 31


class Decoder(WordDecoder):
    architecture = capstone.CS_ARCH_MIPS
    sees_calls = False  # PIC makes them through a register

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        features = self.recorded.get(MipsTuple.features) or frozenset()
        self._is_release_6 = ISAS[self.recorded.get(MipsTuple.arch) or "mips1"].release == 6
        self._is_compressed = bool(features & _COMPRESSED)
        self.defers_to_record = self.record_binds = bool(features) or CORE in self.recorded

    def modes(self, mode: str) -> Sequence[int]:
        if self._is_release_6:
            return capstone.CS_MODE_MIPS32R6, capstone.CS_MODE_MIPS64R6
        usual = capstone.CS_MODE_MIPS32R5, capstone.CS_MODE_MIPS64R5
        return *usual, capstone.CS_MODE_MIPS64R2 | capstone.CS_MODE_OCTEONP

    def hits(self, span: Span) -> Iterator[Hit]:
        """Nothing marks where compressed code ends, so for such a file the record must serve."""
        return iter(()) if self._is_compressed else super().hits(span)

    def suspects(self, span: Span, words: Sequence[int]) -> set[int]:
        return {word for word in set(words) if word >> 26 not in _OF_THE_BASE}

    def plainest(self, word: int, mode: str) -> int:
        if self._is_release_6 and word & 0xFFC00020 == 0x46800000:
            return word & 0xFFE00000  # cmp.cond.fmt, of which Capstone lacks some conditions
        if word >> 26 in _WITH_AN_OFFSET:
            return word & 0xFC000000
        return word & 0xFFFF0000 if word >> 26 in (1, 6, 7, 15, 20, 21, 22, 23) else word

    def needs(self, decoded: Decoded, word: int) -> Iterator[str]:
        if decoded.mnemonic in _ANYWHERE:
            return
        for name in (group[3:].lower() for group in decoded.groups if group.startswith("Has")):
            # Capstone assumes 64-bit FPU registers, where LLVM asks more of the same encodings.
            is_of_any_fpu = "IsFP64bit" in decoded.groups and name == "mips3_32r2"
            if self._is_release_6 and name in _KEPT_IN_RELEASE_6:
                yield _KEPT_IN_RELEASE_6[name]
            elif name not in _NO_NEEDS and not (is_of_any_fpu and ".l" not in decoded.mnemonic):
                yield _RENAMED.get(name, name)

    def links(self, span: Span, table: int) -> Iterator[Link]:
        """A branch counts from its delay slot, which runs first."""
        for address, word in zip(*self.split(span), strict=False):
            opcode, slot, end = word >> 26, address + 4, address + 8
            near = slot + signed(word, 16) * 4
            if opcode in (2, 3):
                target = slot & ~0xFFFFFFF | (word & 0x3FFFFFF) * 4
                yield Link(slot, end, Flow.CALL if opcode == 3 else Flow.JUMP, target)
            elif word >> 16 in (0x1000, 0x0411):  # b and bal
                yield Link(slot, end, Flow.JUMP if opcode == 4 else Flow.CALL, near)
            elif opcode in (1, 4, 5, 6, 7, 20, 21, 22, 23) or word >> 21 == 0x228:
                yield Link(slot, end, Flow.BRANCH, near)
            elif word & 0xFC1FFFFE == 8:  # jr
                is_return = word >> 21 == _RETURN_ADDRESS
                yield Link(slot, end, Flow.RETURN if is_return else Flow.INDIRECT)
            elif word & 0xFC00003F == 9:  # jalr, which may be a call of exit
                yield Link(slot, end, Flow.MAY_RETURN)
            elif self._is_release_6 and opcode in (50, 58):  # bc and balc have no slot
                flow = Flow.JUMP if opcode == 50 else Flow.CALL
                yield Link(address, slot, flow, slot + signed(word, 26) * 4)
            elif self._is_release_6 and opcode in (8, 24, 54, 62):
                target = slot + signed(word, 21) * 4 if opcode > 24 else near
                yield Link(address, slot, Flow.BRANCH, target)
