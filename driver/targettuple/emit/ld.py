"""Arguments that GNU ld and lld both take: the emulation and the byte order."""

from __future__ import annotations

from .. import families
from ..model.problem import Report
from ._arguments import one_line, refuse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Target


def render(target: Target, warnings: list[str]) -> str:
    machine = target.tuple
    is_mingw = (machine.os, machine.libc) == ("windows", "gnu")
    words = []
    if machine.object_format in ("elf", "wasm") or is_mingw:
        words = families.load(machine.family).gnu.linker(machine, Report(warnings))
    if not words:
        refuse("ld", [f"{target.llvm_name}: GNU ld and lld share no emulation for it"])
    return one_line(words)
