"""The bits of an Arm or Thumb instruction that do not change what it needs.

The patterns are the encodings in Arm's reference manual. A 32-bit Thumb instruction has
its first half on top.
"""

from __future__ import annotations

from typing import NamedTuple


class Form(NamedTuple):
    """The instructions whose bits under `mask` are `value`."""

    mask: int
    value: int
    constants: int
    registers: tuple[int, ...] = ()  # where each field of four bits begins


# The bit that picks the upper sixteen registers is in none of these fields.
_OF_THE_FPU = (
    Form(0xFF200E00, 0xED000A00, 0xFF, (16, 12)),  # vldr and vstr
    Form(0xFFB00E10, 0xEEB00A00, 0, (12, 0)),  # with one operand
    Form(0xFF000E10, 0xEE000A00, 0, (16, 12, 0)),  # with two
)
_WIDE = (
    Form(0xF800D000, 0xF000D000, 0x07FF2FFF),  # bl
    Form(0xF800D001, 0xF000C000, 0x07FF2FFE),  # blx; with its last bit set, it is a loop
    Form(0xF800D000, 0xF0009000, 0x07FF2FFF),  # b
    Form(0xFA00D000, 0xF0008000, 0x05FF2FFF),  # b, on the first eight conditions
    Form(0xFB00D000, 0xF2008000, 0x04FF2FFF),  # on the next four
    Form(0xFB80D000, 0xF3008000, 0x047F2FFF),  # and on the last two
    Form(0xFE800000, 0xF8800000, 0xFFF, (16, 12)),  # loads and stores, with a long offset
    Form(0xFE800800, 0xF8000800, 0xFF, (16, 12)),  # with a short one
    Form(0xFE800FC0, 0xF8000000, 0x30, (16, 12, 0)),  # with a register
    Form(0xFF600000, 0xE9400000, 0xFF, (16, 12, 8)),  # ldrd and strd
    Form(0xFA008000, 0xF0000000, 0x040070FF, (16, 8)),  # arithmetic with a constant
    Form(0xFB508000, 0xF2000000, 0x040070FF, (16, 8)),  # addw and subw
    Form(0xFB708000, 0xF2400000, 0x040F70FF, (8,)),  # movw and movt
    Form(0xFFF0800D, 0xEA50000D, 0),  # MVE's shifts, which borrow the next form
    Form(0xFE008000, 0xEA000000, 0x70C0, (16, 8, 0)),  # arithmetic with a shifted register
    Form(0xFF00F000, 0xFA00F000, 0, (16, 8, 0)),  # shifts and extensions
    Form(0xFF000000, 0xFB000000, 0, (16, 12, 8, 0)),  # multiplication and division
    *_OF_THE_FPU,
)
_ARM = (
    Form(0x0F800090, 0x00000000, 0xF00, (16, 12, 0)),  # arithmetic with a shifted register
    Form(0x0F800090, 0x00800000, 0xF00, (16, 12, 0)),
    Form(0x0F800010, 0x01800000, 0xF00, (16, 12, 0)),
    Form(0x0E4000D0, 0x004000D0, 0xF0F, (16, 12)),  # ldrd, strd and the signed loads
    *_OF_THE_FPU,
)
_STACK_POINTER = 13


def plainest_thumb(word: int) -> int:
    if word >> 16:
        return _plainest(word, _WIDE)
    if word < 0x4000 or 0x4800 <= word < 0xB000 or word >= 0xE000:
        return word & 0xF800
    return word & 0xFF00 if 0xD000 <= word < 0xDE00 else word


def plainest_arm(word: int) -> int:
    kind = word >> 25 & 7
    if word >> 28 == 15:
        return word
    if kind in (2, 4, 5):  # loads and stores with an offset or a list, and branches
        return word & 0x0F100000 | 0xE0800001
    if kind == 1 and word & 0x01B00000 != 0x01200000:  # arithmetic with a constant
        return word & 0x0FF00000 | 0xE0000000
    return _plainest(word, _ARM)


def _plainest(word: int, forms: tuple[Form, ...]) -> int:
    for mask, value, constants, registers in forms:
        if word & mask == value:
            # Each field gets another register. The last three may make it another instruction.
            for number, place in enumerate(registers):
                if word >> place & 15 < _STACK_POINTER:
                    word = word & ~(15 << place) | 2 * number << place
            return word & ~constants
    return word
