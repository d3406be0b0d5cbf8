"""Arm architecture names, into fields at the door and back at the exit."""

from __future__ import annotations

from ...model.family import Words
from ...model.machine import BITS
from ...model.name import DARWIN, SUFFIX, Arch
from . import tables
from .fields import ARCH_ALIASES, llvm_arch, profile_of
from .fields import ArmTuple as Arm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.completion import Completion
    from ...model.name import Name

# Sub-architectures that distributions and Rust use, and that clang takes for plain `arm`.
_MISREAD = ("v4tl", "v5tel", "v5tejl", "v6l", "v7e", "v7neon", "v7hnl")
_WITH_NEON = ("v7neon", "v7hnl")
# In RPM's names, `h` is for hard float, though the triple ends in plain `gnueabi`.
_HARD_FLOAT = ("v6hl", "v7hl", "v7hnl")
_DARWIN = {"armv6": "ios", "armv7-a": "ios", "armv7s": "ios", "armv7k": "watchos"}


def read_arch(word: str, suffix: str) -> Arch | None:
    stem = next((s for s in ("arm", "thumb", "xscale", "iwmmxt") if word.startswith(s)), "")
    rest = word[len(stem) :]
    reading = Arch()
    states, suggests = reading.states, reading.suggests
    suggests[BITS] = "32"
    suggests.values[Arm.arch.name] = None  # so that a rule can test for a name without one
    if stem not in ("arm", "thumb"):
        reading.misread = f"does not know the processor in '{word}'"
    if rest.startswith("eb") or rest.endswith("eb"):
        rest, states[Arm.endian] = rest.removeprefix("eb").removesuffix("eb"), "big"
    elif rest == "el":
        rest, states[Arm.endian] = "", "little"
        reading.misread = f"does not know the architecture '{word}'"
    if stem in ("xscale", "iwmmxt"):
        spelled = stem + rest
    else:
        spelled = "armv7" if rest in _WITH_NEON else rest and f"arm{rest}"
    if spelled:
        arch = ARCH_ALIASES.get(spelled, spelled)
        if arch not in tables.ARCHES:
            return None
        states[Arm.arch] = suggests[Arm.arch] = arch
        suggests[DARWIN] = "none" if profile_of(arch) == "m" else _DARWIN.get(arch)
    if rest in _MISREAD:
        reading.misread = f"ignores the sub-architecture '{rest}'"
    elif rest in _HARD_FLOAT and suffix != "eabihf":
        reading.misread = f"ignores the hard float of '{rest}'"
    if rest in _WITH_NEON:
        states[Arm.fpu] = "neon"
    if stem == "thumb":
        states[Arm.thumb] = True
    if suffix == "eabihf" or rest in _HARD_FLOAT:
        states[Arm.float_abi] = "hard"
    return reading


def other_width(name: Name, bits: str) -> str | None:
    if bits != "64":
        return None
    return "aarch64_be" if name.states.get(Arm.endian.name) == "big" else "aarch64"


def _suffix(float_abi: str) -> str:
    return "eabihf" if float_abi == "hard" else "eabi"


def spell(draft: Completion) -> tuple[str, str | None]:
    state = "thumb" if draft[Arm.thumb] else "arm"
    order = "eb" if draft[Arm.endian] == "big" else ""
    version = tables.ARCHES[llvm_arch(draft[Arm.arch], draft[Arm.cpu])][0]
    if draft.name:
        has_suffix = draft.named(SUFFIX) in ("eabi", "eabihf")
    else:
        has_suffix = bool(draft[Arm.eabi]) and draft[Arm.libc] not in ("android", "ohos")
    return state + order + version, _suffix(draft[Arm.float_abi]) if has_suffix else None


def words(machine: Arm) -> Words:
    word = "armeb" if machine.endian == "big" else "arm"
    has_eabi = machine.eabi or (machine.object_format == "elf" and machine.abi != "apcs-gnu")
    suffix = _suffix(machine.float_abi) if has_eabi else ""
    # Debian's `arm` and `armeb` ports had the old ABI, and its EABI ports are little-endian.
    debians = machine.abi == "apcs-gnu" or (machine.abi.startswith("aapcs") and word == "arm")
    return Words(word, suffix, word if debians else None, word, "arm", "arm")
