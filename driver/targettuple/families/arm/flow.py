"""Where Arm and Thumb instructions lead, and which bytes among them are data.

The patterns are the encodings in Arm's reference manual. A 32-bit Thumb instruction has
its first half on top.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain

from ...model.code import Flow, Link, Span, signed
from .._capstone import WordDecoder

THUMB = "t"
_ALWAYS, _LR, _PC = 14, 14, 15
_IF_CONDITIONAL = {Flow.JUMP: Flow.BRANCH, Flow.RETURN: Flow.MAY_RETURN}
_FARTHEST_CASE, _MOST_CASES = 1 << 16, 4096
_NOP = 0xBF00
_FIRST_WINDOW, _WIDEST_WINDOW = 64, 1024

Step = tuple[Flow, int, int]  # the last three fields of a link


def is_if_then(word: int) -> bool:
    return word >> 8 == 0xBF and bool(word & 15)


def links(decoder: WordDecoder, span: Span) -> Iterator[Link]:
    reader, conditional = _Reader(decoder, span), 0
    is_thumb = span.mode == THUMB
    for address, word in chain.from_iterable(_windows(decoder, span)):
        if not is_thumb:
            steps, size, conditional = reader.arm(address, word), 4, word >> 28 < _ALWAYS
        elif word >> 16:
            steps, size = reader.wide(address, word), 4
        elif word >> 8 == 0xBF and is_if_then(word):
            conditional = 5 - (word & -word).bit_length()
            continue
        else:
            steps, size = reader.narrow(address, word), 2
        for flow, target, until in steps:
            if conditional <= 0:
                yield Link(address, address + size, flow, target, until)
            elif flow not in (Flow.INDIRECT, Flow.TRAP):
                yield Link(address, address + size, _IF_CONDITIONAL.get(flow, flow), target, until)
        conditional -= 1


def _windows(decoder: WordDecoder, span: Span) -> Iterator[Iterable[tuple[int, int]]]:
    """Its instructions, in growing pieces, as a tracer seldom reads far."""
    start, size = span.start, _FIRST_WINDOW
    while start + size < span.end:
        # The window's edge may cut its last instruction, so the next window begins there.
        *whole, (start, _) = zip(*decoder.split(span.part(start, start + size)), strict=False)
        size = min(2 * size, _WIDEST_WINDOW)
        yield whole
    yield zip(*decoder.split(span.part(start, span.end)), strict=False)


class _Reader:
    """Each method gives an instruction's steps. It remembers the constants in registers."""

    def __init__(self, decoder: WordDecoder, span: Span) -> None:
        self.span = span
        self.order = decoder.header.endian
        self.is_movable = decoder.header.is_movable
        self.constants: dict[int, int] = {}
        self.cases = _MOST_CASES  # of a switch, by the last comparison with a constant
        self.places: dict[int, int] = {}  # by register, what `adr` put there

    def arm(self, address: int, word: int) -> list[Step]:
        pc, register = address + 8, word >> 12 & 15
        up = 1 if word & 1 << 23 else -1
        if word >> 25 & 7 == 5:
            target = pc + signed(word, 24) * 4
            if word >> 28 == 15:
                return [(Flow.CALL, target + (word >> 23 & 2) + 1, 0)]
            return [(Flow.CALL if word & 1 << 24 else Flow.JUMP, target, 0)]
        if word >> 28 == 15:
            return []
        if word & 0x0FFFFFF0 in (0x012FFF10, 0x01A0F000):  # bx, and mov pc
            return [(Flow.RETURN if word & 15 == _LR else Flow.INDIRECT, 0, 0)]
        if word & 0x0E108000 == 0x08108000 or word & 0x0FFFFFFF == 0x049DF004:  # pop {pc}
            return [(Flow.RETURN, 0, 0)]
        if word & 0x0F7F0000 == 0x051F0000:
            return self._literal(pc + up * (word & 0xFFF), register)
        if word & 0x0F3F0E00 == 0x0D1F0A00:  # vldr
            return _data(pc + up * (word & 255) * 4, 8 if word & 256 else 4)
        if word & 0x0FFFFFF0 == 0x079FF100:  # ldr pc, [pc, r, lsl 2], and a table of addresses
            return [*self._cases(pc, 0), (Flow.INDIRECT, 0, 0)]
        if word & 0x0FFF0FF0 in (0x008F0000, 0x079F0000):  # add r, pc, r and ldr r, [pc, r]
            return self._relative(pc, word & 15)
        if word & 0x0F3F0000 == 0x020F0000 and register != _PC:  # adr
            turn, value = word >> 7 & 30, word & 255
            self.places[register] = pc + up * ((value >> turn | value << 32 - turn) & 0xFFFFFFFF)
        elif word & 0x0FF00FFF == 0x01C000D0 or word & 0x0FF00000 == 0x08900000:  # ldrd, ldm
            return self._pair(word >> 16 & 15)
        if word & 0x0FB00000 == 0x03000000:
            return self._half(register, word >> 4 & 0xF000 | word & 0xFFF, word & 1 << 22)
        if word & 0x0FF000F0 == 0x07F000F0:
            return [(Flow.TRAP, 0, 0)]
        writes_pc = register == _PC and word & 0x0C100000 == 0x04100000  # ldr
        if writes_pc or word & 0x0DE0F000 == 0x0080F000:  # add
            return [(Flow.INDIRECT, 0, 0)]
        return []

    def narrow(self, address: int, word: int) -> list[Step]:
        pc = address + 4
        if word >> 11 == 0b00101:  # cmp
            self.cases = (word & 255) + 1
        elif word >> 11 == 0b10100:  # adr
            self.places[word >> 8 & 7] = (pc & ~3) + (word & 255) * 4
        if word < 0x4400 or 0x5000 <= word < 0xB100:
            return []
        if word >> 11 == 0b01001:
            return self._literal((pc & ~3) + (word & 255) * 4, word >> 8 & 7)
        if word & 0xFF78 == 0x4478:  # add r, pc
            return self._relative(pc, word >> 4 & 8 | word & 7)
        if word >> 12 == 13 and word >> 8 & 15 < _ALWAYS:
            return [(Flow.BRANCH, pc + signed(word, 8) * 2 + 1, 0)]
        if word >> 11 == 0b11100:
            return [(Flow.JUMP, pc + signed(word, 11) * 2 + 1, 0)]
        if word & 0xF500 == 0xB100:  # cbz
            return [(Flow.BRANCH, pc + (word >> 3 & 64 | word >> 2 & 62) + 1, 0)]
        if word == 0x4778:  # bx pc goes on in the Arm state
            return [(Flow.JUMP, pc & ~3, 0)]
        if word >> 8 == 0xBD or word in (0x4770, 0x46F7):
            return [(Flow.RETURN, 0, 0)]
        if word & 0xFF87 in (0x4700, 0x4687, 0x4487):  # bx, mov pc and add pc
            return [(Flow.INDIRECT, 0, 0)]
        return [(Flow.TRAP, 0, 0)] if word >> 8 == 0xDE else []

    def wide(self, address: int, word: int) -> list[Step]:
        pc, first, register = address + 4, word >> 16, word >> 12 & 15
        aligned, up = pc & ~3, 1 if word & 1 << 23 else -1
        if word & 0xF8008000 == 0xF0008000:
            steps = _long_branch(pc, word)
            # Padding after a call aligns the constants that follow one which does not return.
            is_last = word & 0x4000 and pc & 2 and self._read(pc, 2) == _NOP
            return [*steps, (Flow.TRAP, 0, 0)] if is_last else steps
        if first & 0xFF7F == 0xF85F:
            return self._literal(aligned + up * (word & 0xFFF), register)
        if first & 0xFF7F == 0xE95F or word & 0xFF3F0E00 == 0xED1F0A00:  # ldrd and vldr
            is_double = first >> 8 == 0xE9 or word & 256
            return _data(aligned + up * (word & 255) * 4, 8 if is_double else 4)
        if word & 0xFBF08F00 == 0xF1B00F00:  # cmp.w
            self.cases = _MOST_CASES if word & 0x04007000 else (word & 255) + 1
        if first & 0xFB5F == 0xF20F:  # adr.w
            distance = word >> 15 & 0x800 | word >> 4 & 0x700 | word & 255
            self.places[word >> 8 & 15] = aligned + (-distance if first & 128 else distance)
        if word & 0xFFF000FF == 0xE9D00000:  # ldrd
            return self._pair(first & 15)
        if word & 0xFFF00FF0 == 0xF8500020 and first & 15 in self.places:  # ldr r, [r, r, lsl 2]
            table = self.places.pop(first & 15)
            return self._cases(table, 0 if register == _PC else table)
        if word & 0xFFFFFFE0 == 0xE8DFF000:
            return [*self._offsets(pc, 2 if word & 16 else 1), (Flow.INDIRECT, 0, 0)]
        if first & 0xFB70 == 0xF240 and not word & 0x8000:
            value = word >> 4 & 0xF000 | word >> 15 & 0x800 | word >> 4 & 0x700 | word & 255
            return self._half(word >> 8 & 15, value, first & 128)
        if word & 0xFFFF8000 == 0xE8BD8000 or word == 0xF85DFB04:
            return [(Flow.RETURN, 0, 0)]
        return [(Flow.INDIRECT, 0, 0)] if first & 0xFF70 == 0xF850 and register == _PC else []

    def _read(self, address: int, size: int) -> int:
        offset = address - self.span.base
        return int.from_bytes(self.span.section[offset:][:size], self.order) if offset >= 0 else 0

    def _literal(self, address: int, register: int) -> list[Step]:
        value = self.constants[register] = self._read(address, 4)
        if register == _PC:
            return [*_data(address, 4), (Flow.JUMP, value, 0)]
        return [*_data(address, 4), *self._absolute(value)]

    def _absolute(self, value: int) -> list[Step]:
        """An odd number that leads to an Arm instruction is no pointer to Thumb code."""
        if self.is_movable or (value & 1 and self._read(value & ~3, 4) >> 28 == _ALWAYS):
            return []
        return [(Flow.ADDRESS, value, 0)]

    def _relative(self, pc: int, register: int) -> list[Step]:
        if register not in self.constants:
            return []
        return [(Flow.ADDRESS, (pc + self.constants.pop(register)) & 0xFFFFFFFF, 0)]

    def _half(self, register: int, value: int, is_upper: int) -> list[Step]:
        """movw and movt."""
        lower = self.constants.get(register, 0) & 0xFFFF
        self.constants[register] = value << 16 | lower if is_upper else value
        return self._absolute(self.constants[register]) if is_upper else []

    def _offsets(self, table: int, size: int) -> list[Step]:
        """The table of tbb or tbh ends where its nearest case begins, if not before."""
        cases, entry = set(), table
        nearest = table + size * self.cases
        while entry < nearest and (case := table + 2 * self._read(entry, size)) > entry:
            cases.add(case)
            nearest, entry = min(nearest, case), entry + size
        branches = [(Flow.BRANCH, case + 1, 0) for case in sorted(cases)]
        return [*_data(table, entry + entry % 2 - table), *branches]

    def _cases(self, table: int, origin: int) -> list[Step]:
        """A table of words that count from `origin`. It ends where they stop being near."""
        cases: list[int] = []
        while case := self._read(table + 4 * len(cases), 4):
            case = origin + signed(case, 32) if origin else case
            if abs(case - table) >= _FARTHEST_CASE or table + 4 * len(cases) + 1 in cases:
                break
            cases.append(case)
        return [*_data(table, 4 * len(cases)), *((Flow.BRANCH, case, 0) for case in cases)]

    def _pair(self, register: int) -> list[Step]:
        return _data(self.places.pop(register), 8) if register in self.places else []


def _data(address: int, size: int) -> list[Step]:
    return [(Flow.DATA, address, address + size)]


def _long_branch(pc: int, word: int) -> list[Step]:
    sign, first, second, low = word >> 26 & 1, word >> 13 & 1, word >> 11 & 1, word & 0x7FF
    if not word & 0x5000:
        if word >> 22 & 15 >= _ALWAYS:  # no branch, but a hint or a barrier
            return []
        distance = sign << 19 | second << 18 | first << 17 | word >> 5 & 0x1F800 | low
        return [(Flow.BRANCH, pc + signed(distance, 20) * 2 + 1, 0)]
    high = sign << 2 | (first == sign) << 1 | (second == sign)
    target = pc + signed(high << 21 | word >> 5 & 0x1FF800 | low, 24) * 2
    if not word & 0x1000:  # blx
        return [(Flow.CALL, target & ~3, 0)]
    return [(Flow.CALL if word & 0x4000 else Flow.JUMP, target + 1, 0)]
