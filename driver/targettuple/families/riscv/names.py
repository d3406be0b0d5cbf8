"""RISC-V architecture names, into fields at the door and back at the exit."""

from __future__ import annotations

from ...model.family import Words
from ...model.machine import BITS
from ...model.name import Arch
from . import isa
from .fields import RiscVTuple as RiscV
from .fields import bits_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.completion import Completion


def read_arch(word: str, suffix: str) -> Arch | None:
    bits, rest = (word[5:7], word[7:]) if word != "riscv" else ("32", "")
    if bits not in ("32", "64"):
        return None
    reading = Arch()
    reading.suggests[BITS] = bits
    if rest == "be":
        reading.states[RiscV.endian] = "big"
    elif rest:
        # Rust writes the ISA (riscv32imac) or the profile (riscv64a23) into the name.
        text = f"rv{rest}u{bits}" if rest[1:].isdigit() else f"rv{bits}{rest}"
        try:
            reading.states[RiscV.arch] = isa.canonical(text)
        except ValueError:
            return None
    if word == "riscv" or RiscV.arch in reading.states:
        reading.misread = f"does not know the architecture '{word}'"
    return reading


def spell(draft: Completion) -> tuple[str, str | None]:
    word = f"riscv{bits_of(draft[RiscV.arch])}"
    return f"{word}be" if draft[RiscV.endian] == "big" else word, None


def words(machine: RiscV) -> Words:
    word = f"riscv{bits_of(machine.arch)}"
    if machine.endian == "big":
        return Words(f"{word}be", "", None, None, "riscv", word)
    return Words(word, "", word if machine.abi == "lp64d" else None, word, "riscv", word)
