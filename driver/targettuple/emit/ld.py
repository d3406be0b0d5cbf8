"""Arguments that GNU ld and lld both take: the emulation and the byte order."""

from __future__ import annotations

from .. import families
from ._arguments import one_line, refuse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Target

_NOT_OF_LLD = ("aarch64linux32", "aarch64elf32", "elf32_sparc")


def render(target: Target, warnings: list[str]) -> str:
    machine = target.tuple
    linkable = machine.object_format in ("elf", "wasm") or (machine.os, machine.libc) == (
        "windows",
        "gnu",
    )
    words = linkable and families.load(machine.family).part("gnu").linker(machine)
    refuse("ld", [] if words else [f"{target.llvm_name}: GNU ld and lld share no emulation for it"])
    if words and any(word.startswith(_NOT_OF_LLD) for word in words):
        warnings.append(f"only GNU ld links {target.llvm_name}; lld does not")
    return one_line(words or ())
