"""The programs of a build: the compiler, and those that go with it."""

from __future__ import annotations

from .. import families
from ..errors import TargetError
from ..model.programs import DIALECTS, WRAPPERS, program_name, split_program
from ..names import names_of, prefix_of
from . import qemu
from ._libraries import installation_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Target

BINUTILS = "ar ranlib nm strip objcopy objdump readelf size ld".split()
_CXX = {"gcc": "g++", "clang": "clang++", "cc": "c++"}
_KNOW_LTO = ("ar", "ranlib", "nm")  # GCC has its own wrappers of these


class Programs:
    def __init__(self, target: Target) -> None:
        words = list(target.tools.get("compiler") or [_toolchains_compiler(target)])
        start = next((i for i, w in enumerate(words) if program_name(w) not in WRAPPERS), 0)
        self.launcher, self.c, self.arguments = words[:start], words[start], words[start + 1 :]
        kind = split_program(self.c)[1]
        self.dialect = DIALECTS.get(kind) or target.toolchain.dialect
        at = self.c.lower().rfind(kind)
        before, after = self.c[:at], self.c[at + len(kind) :]
        self.cxx = before + _CXX[kind] + after if kind in _CXX else None
        installation = installation_for(target)
        if kind == "clang":
            self.binutils = _of_llvm(before, after, with_linker=target.tuple.object_format == "elf")
        elif installation and (kind not in _CXX or "compiler" not in target.tools):
            self.binutils = _of_gnu(installation.binutils, after)
        else:
            self.binutils = _of_gnu(before, after) if kind in _CXX else {}
        if kind == "gcc":
            self.binutils |= {name: f"{before}gcc-{name}{after}" for name in _KNOW_LTO}


def _of_llvm(before: str, after: str, with_linker: bool) -> dict[str, str]:
    """They have the compiler's folder and version. They serve every target, and have no prefix."""
    folder = before[: max(map(before.rfind, "/\\")) + 1]
    found = {name: f"{folder}llvm-{name}{after}" for name in BINUTILS if name != "ld"}
    return {**found, "ld": f"{folder}ld.lld{after}"} if with_linker else found


def _of_gnu(prefix: str, after: str) -> dict[str, str]:
    """They have a version of their own, and so not the compiler's."""
    extension = after[-4:] if after.lower().endswith(".exe") else ""
    return {name: prefix + name + extension for name in BINUTILS}


def _toolchains_compiler(target: Target) -> str:
    template = target.toolchain.tools["compiler"]
    if "{triple}" in template and not names_of(target)["gnu"]:
        raise TargetError(
            f"{target.llvm_name} has no GNU name to find its compiler by; "
            f"name one under `tools: compiler:` in a config"
        )
    for_all = families.load(target.tuple.family).bare_metal_gcc
    prefix = for_all if for_all and target.tuple.os == "none" else prefix_of(target)
    return template.replace("{triple}", prefix)


def runner(target: Target, warnings: list[str]) -> list[str]:
    """A lone name of qemu-user gets the target's options. Any other runner is taken as it is."""
    named = list(target.tools.get("runner", ()))
    name = program_name(named[0]) if named else "qemu-"
    if named[1:] or not name.startswith("qemu-") or "-system-" in name:
        return named
    if not named and (target.tuple.os != "linux" or target.is_host):
        return []
    try:
        default, *options = qemu.arguments(target, warnings)
    except TargetError as problem:
        if qemu.can_run(target):
            warnings += problem.args
        return named
    return [*(named or [default]), *options]
