"""AArch64 architecture names, into fields at the door and back at the exit."""

from __future__ import annotations

from ...model.family import Words
from ...model.name import Arch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.completion import Completion
    from ...model.field import Value
    from ...model.name import Name
    from ...model.target import TargetTuple

_WORDS: dict[str, dict[str, Value]] = {
    "aarch64": {},
    "arm64": {},
    "aarch64_be": {"endian": "big"},
    "aarch64_32": {"ilp32": True},
    "arm64_32": {"ilp32": True},
    "arm64e": {"subarch": "arm64e"},
    "arm64ec": {"subarch": "arm64ec"},
    "aarch64v8r": {"arch": "armv8-r"},
}
_NOT_OF_LLVM = ("aarch64v8r",)


def read_arch(word: str, suffix: str) -> Arch | None:
    if word not in _WORDS:
        return None
    states = dict(_WORDS[word])
    misread = f"does not know the architecture '{word}'" if word in _NOT_OF_LLVM else ""
    if suffix == "_ilp32":
        states["ilp32"] = True
    if suffix == "sf":
        states["abi"], misread = "aapcs-soft", "ignores the soft-float suffix"
    darwin = "watchos" if word.endswith("_32") else "macos"
    return Arch(states, {"bits": "64", "darwin": darwin}, misread)


def other_width(name: Name, bits: str) -> str | None:
    return (
        "arm" + "eb" * (name.states.get("endian") == "big")
        if bits == "32" and not name.parts[0].endswith("_32")
        else None
    )


def spell(draft: Completion) -> tuple[str, str | None]:
    apple = draft["object_format"] == "macho"
    if draft["subarch"]:
        word = draft["subarch"]
    elif draft["endian"] == "big":
        word = "aarch64_be"
    elif apple:
        word = "arm64_32" if draft["ilp32"] else "arm64"
    else:
        word = "arm64" if draft["named.word"] == "arm64" else "aarch64"
    if draft["ilp32"] and not apple:
        return word, "_ilp32"
    return word, "" if draft["named.suffix"] in ("_ilp32", "sf") else None


def words(target: TargetTuple) -> Words:
    word = "aarch64" + "_be" * (target.endian == "big")
    debians = word == "aarch64" and target.abi == "aapcs"
    return Words(
        None if target.subarch == "arm64ec" or (target.ilp32 and target.os == "watchos") else word,
        "_ilp32" * target.ilp32,
        word if debians else None,
        None if target.ilp32 else word,
        "arm64",
    )
