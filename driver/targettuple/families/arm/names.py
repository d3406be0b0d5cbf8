"""Arm architecture names, into fields at the door and back at the exit."""

from __future__ import annotations

from ...model.family import Words
from ...model.name import Arch
from . import tables
from .fields import ARCH_ALIASES, llvm_arch, profile_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.completion import Completion
    from ...model.field import Value
    from ...model.name import Name
    from ...model.target import TargetTuple

# Sub-architectures that distributions and Rust use, and that clang takes for plain `arm`.
_MISREAD = ("v4tl", "v5tel", "v5tejl", "v6l", "v7e", "v7neon", "v7hnl")
_WITH_NEON = ("v7neon", "v7hnl")
# In RPM's names, `h` is for hard float, though the triple ends in plain `gnueabi`.
_HARD_FLOAT = ("v6hl", "v7hl", "v7hnl")
_DARWIN = {"armv7-a": "ios", "armv7s": "ios", "armv7k": "watchos"}


def read_arch(word: str, suffix: str) -> Arch | None:
    stem = next((s for s in ("arm", "thumb", "xscale", "iwmmxt") if word.startswith(s)), "")
    rest = word[len(stem) :]
    states: dict[str, Value] = {}
    suggests: dict[str, Value] = {"bits": "32", "arch": None}
    misread = "" if stem in ("arm", "thumb") else f"does not know the processor in '{word}'"
    if rest.startswith("eb") or rest.endswith("eb"):
        rest, states["endian"] = rest.removeprefix("eb").removesuffix("eb"), "big"
    elif rest == "el":
        rest, states["endian"], misread = "", "little", f"does not know the architecture '{word}'"
    if stem in ("xscale", "iwmmxt"):
        spelled = stem + rest
    else:
        spelled = "armv7" if rest in _WITH_NEON else rest and f"arm{rest}"
    if spelled:
        arch = str(ARCH_ALIASES.get(spelled, spelled))
        if arch not in tables.ARCHES:
            return None
        states["arch"] = suggests["arch"] = arch
        suggests["darwin"] = "none" if profile_of(arch) == "m" else _DARWIN.get(arch)
    if rest in _MISREAD:
        misread = f"ignores the sub-architecture '{rest}'"
    if rest in _WITH_NEON:
        states["fpu"] = "neon"
    if stem == "thumb":
        states["thumb"] = True
    if rest in _HARD_FLOAT and suffix != "eabihf":
        misread = misread or f"ignores the hard float of '{rest}'"
    if suffix == "eabihf" or rest in _HARD_FLOAT:
        states["float_abi"] = "hard"
    return Arch(states, suggests, misread)


def other_width(name: Name, bits: str) -> str | None:
    return "aarch64" + "_be" * (name.states.get("endian") == "big") if bits == "64" else None


def spell(draft: Completion) -> tuple[str, str | None]:
    state = "thumb" if draft["thumb"] else "arm"
    version = tables.ARCHES[llvm_arch(draft["arch"], draft["cpu"])][0]
    word = state + "eb" * (draft["endian"] == "big") + version
    if draft.name:
        has_suffix = draft.name.suffix in ("eabi", "eabihf")
    else:
        has_suffix = bool(draft["eabi"]) and draft["libc"] not in ("android", "ohos")
    return word, "eabi" + "hf" * (draft["float_abi"] == "hard") if has_suffix else None


def words(target: TargetTuple) -> Words:
    word = "arm" + "eb" * (target.endian == "big")
    suffix = "eabi" + "hf" * (target.float_abi == "hard") if target.eabi else ""
    # Debian's `arm` and `armeb` ports had the old ABI, and its EABI ports are little-endian.
    debians = target.abi == "apcs-gnu" or (target.abi.startswith("aapcs") and word == "arm")
    return Words(word, suffix, word if debians else None, word, "arm")
