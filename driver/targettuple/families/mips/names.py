"""MIPS architecture names, into fields at the door and back at the exit."""

from __future__ import annotations

from ...model.family import Words
from ...model.name import Arch
from . import tables
from .fields import ABIS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.completion import Completion
    from ...model.field import Value
    from ...model.target import TargetTuple

# The names that LLVM knows, less any byte order: (width, release 6).
_STEMS = {
    "mips": ("32", False),
    **dict.fromkeys(("mipsr6", "mipsisa32r6"), ("32", True)),
    **dict.fromkeys(("mips64", "mipsn32"), ("64", False)),
    **dict.fromkeys(("mips64r6", "mipsisa64r6", "mipsn32r6"), ("64", True)),
}
_LLVM_WORDS = frozenset((*_STEMS, *(f"{stem}el" for stem in _STEMS), "mipseb", "mips64eb"))
# Microchip's PIC32, by the name of its compiler.
_PRODUCTS: dict[str, dict[str, Value]] = {
    word: {"endian": "little", "cpu": "m4k"} for word in ("xc32", "pic32", "pic32mx")
}
_ENDINGS = {"el": "little", "le": "little", "eb": "big"}
_PROCESSORS = {**tables.CPU_ALIASES, "vr5900": "r5900", "vr": "vr4100", "tx39": "r3900"}
_HAVE_SUFFIXES = ("gnu", "musl", "uclibc")
_SUFFIXES = {"o32": "", "n32": "abin32", "n64": "abi64"}


def read_arch(word: str, suffix: str) -> Arch | None:
    if word in _PRODUCTS:
        return Arch(
            _PRODUCTS[word],
            {"bits": "32", "arch": None},
            f"does not know the processor in '{word}'",
        )
    states: dict[str, Value] = {}
    stem = word
    if word[-2:] in _ENDINGS:
        stem, states["endian"] = word[:-2], _ENDINGS[word[-2:]]
    misread = "" if word in _LLVM_WORDS else f"does not know, or ignores, the processor '{word}'"
    if stem in _STEMS:
        bits, release6 = _STEMS[stem]
    elif cpu := _processor_in(stem):
        states["cpu"] = cpu
        bits, release6 = (
            "64"
            if stem.startswith(("mips64", "mipsisa64", "mips3", "mips4", "mips5"))
            and stem[:6] != "mips32"
            else "32",
            False,
        )
    else:
        return None
    if suffix == "abin32":
        states["abi"] = "n32"
    if suffix == "sf":
        states["float_abi"] = "soft"
        misread = "ignores the soft-float suffix"
    suggests: dict[str, Value] = {"bits": bits, "arch": f"mips{bits}r6" if release6 else None}
    if stem.startswith("mipsn32"):
        suggests["abi"] = "n32"
    return Arch(states, suggests, misread)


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


def usual_object_format(draft: Completion) -> str:
    windows_nt = (draft["os"], draft["endian"], draft["abi"]) == ("windows", "little", "o32")
    return "coff" if windows_nt else "elf"


def usual_wchar(draft: Completion) -> str:
    return "uint16" if usual_object_format(draft) == "coff" else "int32"


def spell(draft: Completion) -> tuple[str, str | None]:
    abi = draft["abi"]
    bits = "64" if ABIS[abi] == 64 else "32"
    word, named_bits = draft["named.word"], draft["named.bits"]
    # n32 needs a 64-bit name too: under a 32-bit one, LLVM writes corrupt relocations.
    fits = bits == named_bits
    same_order = draft["endian"] == (draft["named.endian"] or "big")
    if word not in _LLVM_WORDS or not fits or not same_order or draft["bits"] != named_bits:
        release6 = draft["named.arch"] and (draft["bits"] == named_bits or not draft.asked("cpu"))
        stem = f"mipsisa{bits}r6" if release6 else f"mips{bits}".removesuffix("32")
        word = stem + "el" * (draft["endian"] == "little")
    return word, _suffix(draft, word)


def _suffix(draft: Completion, word: str) -> str | None:
    """Clang respells the environment for -mabi=32, n32 and 64; we also do where it should."""
    abi, suffix, libc = draft["abi"], draft["named.suffix"], draft["named.libc"]
    if abi not in _SUFFIXES or suffix not in (None, "abi64", "abin32"):
        return None
    if not draft.name:
        return _SUFFIXES[abi] if draft["libc"] in _HAVE_SUFFIXES else None
    # To LLVM, a lone architecture name implies a GNU environment, until its width changes.
    same_width = draft["bits"] == draft["named.bits"]
    lone = draft.name.parts == (word,) and word in _LLVM_WORDS and same_width
    if libc not in _HAVE_SUFFIXES and not lone:
        return None
    wrong_width = abi != "n32" and draft["bits"] != str(ABIS[abi])
    if not wrong_width and (not draft.asked("abi") or draft.typed.get("abi") in ("o32", "n64")):
        return None
    if lone:
        implied = "n32" if word.startswith("mipsn32") else "n64" if ABIS[abi] == 64 else "o32"
        return None if abi == implied else _SUFFIXES[abi]
    return None if abi == "o32" and libc == "musl" else _SUFFIXES[abi]


def words(target: TargetTuple) -> Words:
    release6, little = target.arch.endswith("r6"), "el" * (target.endian == "little")
    bits = ABIS[target.abi]
    gnu = (f"mipsisa{bits}r6" if release6 else "mips" + "64" * (bits == 64)) + little
    usual_fpu = target.float_abi == "hard" and not target.single_float
    debians = target.abi in _SUFFIXES and usual_fpu and (target.nan == "2008") == release6
    qemu = {"o32": "mips", "n32": "mipsn32", "n64": "mips64"}.get(target.abi)
    return Words(
        gnu, _SUFFIXES.get(target.abi, ""), gnu if debians else None, qemu and qemu + little, "mips"
    )
