"""x86 architecture names, into fields at the door and back at the exit."""

from __future__ import annotations

from ...model.family import Words
from ...model.machine import OS_GROUP
from ...model.name import SUFFIX, WORD, Arch
from .fields import IAMCU, MODE
from .fields import X86Tuple as X86

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.completion import Completion

_WORDS = {
    **{f"i{generation}86": "32" for generation in range(3, 10)},
    **dict.fromkeys(("x86_64", "amd64", "x86_64h"), "64"),
}
# Distributions' names for the x86-64 levels.
_LEVELS = {f"x86_64{gap}v{level}": f"x86-64-v{level}" for level in (2, 3, 4) for gap in ("", "_")}


def read_arch(word: str, suffix: str) -> Arch | None:
    bits = "64" if word in _LEVELS else "32" if word == "x86" else _WORDS.get(word)
    if not bits:
        return None
    reading = Arch()
    has_other_mode = (bits, suffix) in (("64", "x32"), ("32", "code16"))
    reading.suggests[MODE] = suffix.removeprefix("code") if has_other_mode else bits
    if word in _LEVELS:
        reading.states[X86.cpu] = _LEVELS[word]
    if word == "x86_64h":
        reading.states[X86.subarch] = word
    if word not in _WORDS:
        reading.misread = f"does not know the architecture '{word}'"
    return reading


def spell(draft: Completion) -> tuple[str, str | None]:
    wide, word = draft[X86.arch] == "x86-64", draft.named(WORD) or ""
    refused = word == "x86_64h" or (word, draft[OS_GROUP]) == ("amd64", "apple")
    if subarch := draft[X86.subarch]:
        word = subarch
    elif draft.get(IAMCU):
        word = "i586"
    elif refused or word not in _WORDS or (_WORDS[word] == "64") != wide:
        word = "x86_64" if wide else "i386"
    if draft[X86.code16]:
        return word, "code16"
    if draft[X86.abi] == "x32":
        return word, "x32"
    return word, "" if draft.named(SUFFIX) in ("x32", "code16") else None


def arch_for_clang(draft: Completion, word: str) -> str:
    """On Apple's systems, `i686` and its kin name a CPU, which would beat -march."""
    return "i386" if draft[OS_GROUP] == "apple" and draft[X86.arch] == "i386" else word


def words(machine: X86) -> Words:
    unusual = machine.regparm or machine.align_double or machine.code16 or machine.long_double != 80
    debians = machine.float_abi == "hard" and not unusual
    if machine.arch == "x86-64":
        suffix, qemu = ("x32", None) if machine.abi == "x32" else ("", "x86_64")
        return Words("x86_64", suffix, "x86_64" if debians else None, qemu, "x86", "x86_64")
    if machine.cpu == "i486":
        gnu = "i486"
    else:
        gnu = (
            "i686"
            if "cmov" in machine.features
            else "i586"
            if "cx8" in machine.features
            else "i386"
        )
    return Words(gnu, "", "i386" if debians else None, "i386", "x86", "x86")
