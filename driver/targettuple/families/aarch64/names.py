"""AArch64 architecture names, into fields at the door and back at the exit."""

from __future__ import annotations

from ...model.family import Words
from ...model.machine import BITS
from ...model.name import DARWIN, SUFFIX, WORD, Arch
from .fields import ILP32_ARCH
from .fields import AArch64Tuple as AArch64

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.completion import Completion
    from ...model.name import Name


def read_arch(word: str, suffix: str) -> Arch | None:
    reading = Arch()
    states, suggests = reading.states, reading.suggests
    suggests[BITS], suggests[DARWIN] = "64", "macos"
    if word == "aarch64_be":
        states[AArch64.endian] = "big"
    elif word in ("aarch64_32", "arm64_32"):
        states[AArch64.ilp32], suggests[ILP32_ARCH], suggests[DARWIN] = True, True, "watchos"
    elif word in ("arm64e", "arm64ec"):
        states[AArch64.subarch] = word
    elif word == "aarch64v8r":
        states[AArch64.arch] = "armv8-r"
        reading.misread = f"does not know the architecture '{word}'"
    elif word not in ("aarch64", "arm64"):
        return None
    if suffix == "_ilp32":
        states[AArch64.ilp32] = True
    if suffix == "sf":
        states[AArch64.abi] = "aapcs-soft"
        reading.misread = "ignores the soft-float suffix"
    return reading


def other_width(name: Name, bits: str) -> str | None:
    if bits != "32" or name.named.get(f"named.{ILP32_ARCH.name}"):
        return None
    return "armeb" if name.states.get(AArch64.endian.name) == "big" else "arm"


def spell(draft: Completion) -> tuple[str, str | None]:
    apple = draft[AArch64.object_format] == "macho"
    if subarch := draft[AArch64.subarch]:
        word = subarch
    elif draft[AArch64.endian] == "big":
        word = "aarch64_be"
    elif apple:
        word = "arm64_32" if draft[AArch64.ilp32] else "arm64"
    else:
        word = "arm64" if draft.named(WORD) == "arm64" else "aarch64"
    if draft[AArch64.ilp32] and not apple:
        return word, "_ilp32"
    return word, "" if draft.named(SUFFIX) in ("_ilp32", "sf") else None


def arch_for_driver(draft: Completion, word: str) -> str:
    return draft.named(WORD) or word if draft[AArch64.libc] == "msvc" else word


def words(machine: AArch64) -> Words:
    word = "aarch64_be" if machine.endian == "big" else "aarch64"
    nameless = machine.subarch == "arm64ec" or (machine.ilp32 and machine.os == "watchos")
    return Words(
        gnu=None if nameless else word,
        suffix="_ilp32" if machine.ilp32 else "",
        debian=word if word == "aarch64" and machine.abi == "aapcs" else None,
        qemu=None if machine.ilp32 else word,
        linux="arm64",
        meson="aarch64",
    )
