"""What Arm and Thumb instructions need. `flow.py` has where they lead."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

import capstone

from ...model.code import Link, Span
from .._capstone import Decoded, WordDecoder
from . import flow, operands
from .fields import ArmTuple, profile_of
from .flow import THUMB

_THUMB_2 = "armv6t2|armv7-m"
# LLVM's condition -> what meets it. One that is not here asks nothing more than these do.
_NEEDS = {
    **{"IsARM": "armv4", "IsThumb2": _THUMB_2, "HasV6T2": _THUMB_2, "HasV6M": "armv6-m"},
    **dict.fromkeys(("IsThumb", "HasV4T"), "armv4t|armv6-m"),
    **{"HasV5T": "armv5t|armv6-m", "HasV5TE": "armv5te|armv7-m", "HasV6": "armv6|armv6-m"},
    **{"HasV6K": "armv6k|armv7-m", "HasV8MBaseline": f"{_THUMB_2}|armv8-m.base"},
    **dict.fromkeys(("HasV7", "HasDB"), "armv7-a|armv7-r|armv7-m"),
    **{"HasV7Clrex": "armv7-a|armv7-r|armv7-m|armv8-m.base", "HasV8": "armv8-a|armv8-r"},
    **{"HasAcquireRelease": "armv8-a|armv8-r|armv8-m.base", "HasV8MMainline": "armv8-m.main"},
    **{"HasV8_1MMainline": "armv8.1-m.main", "Has8MSecExt": "armv8-m.base"},
    **{f"HasV8_{minor}a": f"armv8.{minor}-a" for minor in range(1, 8)},
    **{"HasDivideInThumb": "hwdiv", "HasDivideInARM": "hwdiv-arm", "HasDSP": "dsp|armv6t2"},
    **dict.fromkeys(("HasFPRegs", "HasFPRegs16", "HasFPRegsV8_1M"), "fpregs"),
    **{"HasFPRegs64": "fp64|mve", "HasDPVFP": "fp64", "HasVFP2": "vfp2sp", "HasVFP3": "vfp3d16sp"},
    **{"HasVFP4": "vfp4d16sp", "HasFPARMv8": "fp-armv8d16sp", "HasMatMulInt8": "i8mm"},
    **{"HasMVEInt": "mve", "HasMVEFloat": "mve.fp", "HasCrypto": "aes"},
    **{
        f"Has{name}": name.lower()
        for name in "NEON FP16 FullFP16 FP16FML DotProd BF16 CRC AES SHA2 LOB SB".split()
    },
}
_UPPER_REGISTERS = re.compile(r"\bd(1[6-9]|[23]\d)\b")
_HINTS = ("nop", "yield", "pld", "pli", "trap", "udf", "bkpt")
# It saves and restores a whole bank of the FPU's registers at r0 only if a frame has used them.
_OF_THE_UNWINDER = (0xEC800B20, 0xEC900B20, 0xEC800B21, 0xEC900B21, 0xECC00B20, 0xECD00B20)
_BIG_ENDIAN_DATA_ONLY = 0x00800000  # BE8, in e_flags


class Decoder(WordDecoder):
    architecture = capstone.CS_ARCH_ARM
    # They save the FPU's registers, and read its rounding mode, if the kernel reports one.
    tested_by_libraries = frozenset("vldmia vstmia vldr vstr vmrs vmsr fldmiax fstmiax".split())
    mixes_data = True
    resolver_relocation = 160

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.is_big_endian &= not self.header.flags & _BIG_ENDIAN_DATA_ONLY
        self._is_microcontroller = profile_of(self.target[ArmTuple.arch]) == "m"

    def place(self, pointer: int) -> tuple[int, str]:
        return pointer & ~1, THUMB if pointer & 1 else "a"

    def modes(self, mode: str) -> Sequence[int]:
        if mode != THUMB:
            return capstone.CS_MODE_V8, capstone.CS_MODE_ARM
        usual = [capstone.CS_MODE_THUMB | more for more in (capstone.CS_MODE_V8, 0)]
        small = [more | capstone.CS_MODE_MCLASS for more in usual]
        return [*small, *usual] if self._is_microcontroller else [*usual, *small]

    def split(self, span: Span) -> tuple[Sequence[int], Sequence[int]]:
        if span.mode != THUMB:
            return super().split(span)
        addresses, words, address = [], [], span.start
        halves = iter(self.units(span, "H"))
        for half in halves:
            addresses.append(address)
            words.append(half if half < 0xE800 else half << 16 | next(halves, 0))
            address += 2 if half < 0xE800 else 4
        return addresses, words

    def encode(self, word: int, mode: str) -> bytes:
        if mode != THUMB:
            return super().encode(word, mode)
        halves = divmod(word, 1 << 16) if word >> 16 else (word,)
        return b"".join(half.to_bytes(2, "little") for half in halves)

    def decode(self, word: int, mode: str) -> Decoded | None:
        if mode == THUMB and flow.is_if_then(word):  # Capstone would apply it to the next word
            return Decoded("it", "", ["IsThumb2"])
        return super().decode(word, mode)

    def plainest(self, word: int, mode: str) -> int:
        return operands.plainest_thumb(word) if mode == THUMB else operands.plainest_arm(word)

    def needs(self, decoded: Decoded, word: int) -> Iterator[str]:
        if (decoded.mnemonic.startswith(_HINTS) and word >> 16) or word in _OF_THE_UNWINDER:
            return
        groups = set(decoded.groups)
        if "IsARM" in groups and word & 0x0F0000F0 == 0x90 and decoded.mnemonic[:3] != "uma":
            groups.discard("HasV6")  # which only eased these multiplications' choice of registers
        if self._is_microcontroller:  # even the smallest has the barriers
            groups.discard("HasDB")
        yield from (_NEEDS[group] for group in decoded.groups if group in groups & _NEEDS.keys())
        # Capstone leaves out these conditions.
        if decoded.mnemonic.startswith(("ldrex", "strex")) and "IsARM" in groups:
            yield "armv6k" if re.match(r".{5}(b|d|h(?![is]))", decoded.mnemonic) else "armv6"
        if _UPPER_REGISTERS.search(decoded.operands) and "HasNEON" not in groups:
            yield "d32"

    def links(self, span: Span, table: int) -> Iterator[Link]:
        return flow.links(self, span)
