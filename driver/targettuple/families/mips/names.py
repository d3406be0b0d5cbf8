"""MIPS architecture names, into fields at the door and back at the exit."""

from __future__ import annotations

from ...model.family import Words
from ...model.machine import BITS
from ...model.name import SUFFIX, WORD, Arch
from . import tables
from .fields import ABIS, ISAS
from .fields import MipsTuple as Mips

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.completion import Completion
    from ...model.machine import Endian

# The names that LLVM knows, less any byte order: (width, release 6).
_STEMS = {
    "mips": ("32", False),
    **dict.fromkeys(("mipsr6", "mipsisa32r6"), ("32", True)),
    **dict.fromkeys(("mips64", "mipsn32"), ("64", False)),
    **dict.fromkeys(("mips64r6", "mipsisa64r6", "mipsn32r6"), ("64", True)),
}
_LLVM_WORDS = frozenset((*_STEMS, *(f"{stem}el" for stem in _STEMS), "mipseb", "mips64eb"))
# Microchip's PIC32, by the name of its compiler.
_PRODUCTS = ("xc32", "pic32", "pic32mx")
_ENDINGS: dict[str, Endian] = {"el": "little", "le": "little", "eb": "big"}
_PROCESSORS = {**tables.CPU_ALIASES, "vr5900": "r5900", "vr": "vr4100", "tx39": "r3900"}
_HAVE_SUFFIXES = ("gnu", "musl", "uclibc")
_SUFFIXES = {"o32": "", "n32": "abin32", "n64": "abi64"}


def read_arch(word: str, suffix: str) -> Arch | None:
    reading = Arch()
    states, suggests = reading.states, reading.suggests
    suggests.values[Mips.arch.name] = None  # so that a rule can test for a name without one
    if word in _PRODUCTS:
        states[Mips.endian], states[Mips.cpu], suggests[BITS] = "little", "m4k", "32"
        reading.misread = f"does not know the processor in '{word}'"
        return reading
    stem = word
    if word[-2:] in _ENDINGS:
        stem, states[Mips.endian] = word[:-2], _ENDINGS[word[-2:]]
    if word not in _LLVM_WORDS:
        reading.misread = f"does not know, or ignores, the processor '{word}'"
    if stem in _STEMS:
        suggests[BITS], release6 = _STEMS[stem]
        if release6:
            suggests[Mips.arch] = f"mips{suggests[BITS]}r6"
    elif cpu := _processor_in(stem):
        wide = stem.startswith(("mips64", "mipsisa64", "mips3", "mips4", "mips5"))
        states[Mips.cpu] = cpu
        suggests[BITS] = "64" if wide and not stem.startswith("mips32") else "32"
    else:
        return None
    if suffix == "abin32":
        states[Mips.abi] = "n32"
    if suffix == "sf":
        states[Mips.float_abi] = "soft"
        reading.misread = "ignores the soft-float suffix"
    if stem.startswith("mipsn32"):
        suggests[Mips.abi] = "n32"
    return reading


def _processor_in(stem: str) -> str | None:
    """GNU names may hold an ISA (`mipsisa32r2`) or a processor (`mips64vr4300`, `mipsisa64sb1`)."""
    if stem in tables.CPUS:
        return stem
    for prefix in ("mipsisa64", "mipsisa32", "mipsisa", "mips64", "mips"):
        rest = stem.removeprefix(prefix)
        cpu = f"mips{rest}" if prefix == "mipsisa" else _PROCESSORS.get(rest, rest)
        if rest != stem and cpu in tables.CPUS:
            return cpu
    return None


def _word(bits: int, release6: bool, endian: Endian) -> str:
    stem = f"mipsisa{bits}r6" if release6 else f"mips{bits}".removesuffix("32")
    return f"{stem}el" if endian == "little" else stem


def spell(draft: Completion) -> tuple[str, str | None]:
    bits, word, endian = ABIS[draft[Mips.abi]], draft.named(WORD), draft[Mips.endian]
    resized = draft[BITS] != draft.named(BITS)
    # n32 needs a 64-bit name too: under a 32-bit one, LLVM writes corrupt relocations.
    fits = str(bits) == draft.named(BITS) and endian == (draft.named(Mips.endian) or "big")
    if word is None or word not in _LLVM_WORDS or not fits or resized:
        release6 = bool(draft.named(Mips.arch)) and not (resized and draft.asked(Mips.cpu))
        word = _word(bits, release6, endian)
    return word, _suffix(draft, word)


def _suffix(draft: Completion, word: str) -> str | None:
    """Clang respells the environment for -mabi=32, n32 and 64; we also do where it should."""
    abi, libc = draft[Mips.abi], draft.named(Mips.libc)
    if abi not in _SUFFIXES or draft.named(SUFFIX) not in (None, "abi64", "abin32"):
        return None
    if not draft.name:
        return _SUFFIXES[abi] if draft[Mips.libc] in _HAVE_SUFFIXES else None
    # To LLVM, a lone architecture name implies a GNU environment, until its width changes.
    same_width = draft[BITS] == draft.named(BITS)
    lone = draft.name.parts == (word,) and word in _LLVM_WORDS and same_width
    if libc not in _HAVE_SUFFIXES and not lone:
        return None
    wrong_width = abi != "n32" and draft[BITS] != str(ABIS[abi])
    by_long_name = draft.typed.get(Mips.abi.name) in ("o32", "n64")
    if not wrong_width and (not draft.asked(Mips.abi) or by_long_name):
        return None
    if lone:
        implied = draft.named(Mips.abi) or ("n64" if ABIS[abi] == 64 else "o32")
        return None if abi == implied else _SUFFIXES[abi]
    return None if abi == "o32" and libc == "musl" else _SUFFIXES[abi]


def words(machine: Mips) -> Words:
    release6, abi = ISAS[machine.arch].release == 6, machine.abi
    gnu = _word(ABIS[abi], release6, machine.endian)
    usual_fpu = machine.float_abi == "hard" and not machine.single_float
    debians = abi in _SUFFIXES and usual_fpu and (machine.nan == "2008") == release6
    qemu = {"o32": "mips", "n32": "mipsn32", "n64": "mips64"}.get(abi)
    if qemu and machine.endian == "little":
        qemu += "el"
    wide = abi in ("n32", "n64") or (abi == "eabi" and ISAS[machine.arch].bits == 64)
    meson = "mips64" if wide else "mips"
    return Words(gnu, _SUFFIXES.get(abi, ""), gnu if debians else None, qemu, "mips", meson)
