"""RISC-V architecture names, into fields at the door and back at the exit."""

from __future__ import annotations

from ...model.family import Words
from ...model.name import Arch
from . import isa

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.completion import Completion
    from ...model.field import Value
    from ...model.target import TargetTuple


def read_arch(word: str, suffix: str) -> Arch | None:
    bits, rest = (word[5:7], word[7:]) if word != "riscv" else ("32", "")
    if bits not in ("32", "64"):
        return None
    states: dict[str, Value] = {}
    if rest == "be":
        states["endian"] = "big"
    elif rest:
        # Rust writes the ISA (riscv32imac) or the profile (riscv64a23) into the name.
        text = f"rv{rest}u{bits}" if rest[1:].isdigit() else f"rv{bits}{rest}"
        try:
            states["arch"] = isa.canonical(text)
        except ValueError:
            return None
    known = word != "riscv" and "arch" not in states
    return Arch(states, {"bits": bits}, "" if known else f"does not know the architecture '{word}'")


def spell(draft: Completion) -> tuple[str, str | None]:
    return f"riscv{draft['arch'][2:4]}" + "be" * (draft["endian"] == "big"), None


def words(target: TargetTuple) -> Words:
    word, little = f"riscv{target.arch[2:4]}", target.endian == "little"
    debian = word if little and target.abi == "lp64d" else None
    return Words(word if little else f"{word}be", "", debian, word if little else None, "riscv")
