"""x86 architecture names, into fields at the door and back at the exit."""

from __future__ import annotations

from ...model.family import Words
from ...model.name import Arch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.completion import Completion
    from ...model.field import Value
    from ...model.target import TargetTuple

_WORDS = {
    **{f"i{generation}86": "32" for generation in range(3, 10)},
    **dict.fromkeys(("x86_64", "amd64", "x86_64h"), "64"),
}
# Distributions' names for the x86-64 levels.
_LEVELS = {f"x86_64{gap}v{level}": f"x86-64-v{level}" for level in (2, 3, 4) for gap in ("", "_")}


def read_arch(word: str, suffix: str) -> Arch | None:
    states: dict[str, Value] = {"cpu": _LEVELS[word]} if word in _LEVELS else {}
    bits = "64" if states else "32" if word == "x86" else _WORDS.get(word)
    if not bits:
        return None
    if (bits, suffix) in (("64", "x32"), ("32", "code16")):
        bits = suffix.removeprefix("code")
    misread = "" if word in _WORDS else f"does not know the architecture '{word}'"
    return Arch(states, {"bits": bits}, misread)


def spell(draft: Completion) -> tuple[str, str | None]:
    wide, word = draft["arch"] == "x86-64", draft["named.word"]
    if draft["iamcu"]:
        word = "i586"
    elif (
        (word, draft["os.group"]) == ("amd64", "apple")
        or word not in _WORDS
        or (_WORDS[word] == "64") != wide
    ):
        word = "x86_64" if wide else "i386"
    if draft["code16"]:
        return word, "code16"
    if draft["abi"] == "x32":
        return word, "x32"
    return word, "" if draft["named.suffix"] in ("x32", "code16") else None


def words(target: TargetTuple) -> Words:
    debians = target.float_abi == "hard" and not (
        target.regparm or target.align_double or target.code16
    )
    debians &= target.long_double == 80
    if target.arch == "x86-64":
        x32 = target.abi == "x32"
        return Words(
            "x86_64", "x32" * x32, "x86_64" if debians else None, None if x32 else "x86_64", "x86"
        )
    gnu = "i686" if "cmov" in target.features else "i586" if "cx8" in target.features else "i386"
    return Words(
        "i486" if target.cpu == "i486" else gnu, "", "i386" if debians else None, "i386", "x86"
    )
