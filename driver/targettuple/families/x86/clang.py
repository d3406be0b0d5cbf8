"""How clang's driver spells an x86 tuple."""

from __future__ import annotations

from .._spelling import changes, compiler_of, for_clang, raw
from . import tables
from .backend import usual_long_double
from .fields import COMPANIONS, FEATURES
from .fields import X86Tuple as X86

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.problem import Report
    from ...model.target import Target

CORE = (X86.endian, X86.arch, X86.cpu, X86.tune, X86.abi, X86.float_abi, X86.code16, X86.subarch)
SPELLED = (*CORE, X86.long_double, X86.fpmath)
# What some platform or distribution adds to a CPU, or takes from it.
_UNSURE = {"android": ("ssse3", "sse4.2", "popcnt", "cx16"), "windows": ("push2pop2", "ppx")}
_OF_DEVICES = ("ios", "tvos", "watchos", "xros")


def changes_from(machine: X86, start: frozenset[str], every: bool = False) -> dict[str, bool]:
    """Both compilers add a feature's companions unless they are turned off."""
    coming = {name for name, leader in COMPANIONS.items() if leader in machine.features}
    return changes(machine, start | (coming - machine.features), every)


def compiler(machine: X86, target: Target, report: Report) -> list[str]:
    backend, clang = target.backend, compiler_of(target, "clang")
    cpu = str(backend and backend.cpu)
    unsure = FEATURES.close(_UNSURE.get(machine.libc or "", ())) | {*_UNSURE.get(machine.os, ())}
    if machine.arch == "i386" and "sse3" not in machine.features:
        unsure |= {"sse2"}
    if machine.subarch:  # under x86_64h, the driver takes these from any core
        unsure |= {"rdrnd", "aes", "pclmul", "rtm", "fsgsbase", "vaes", "vpclmulqdq"}
    start = (FEATURES.of(clang.row(cpu, tables.CPUS)[1]) - unsure) | (unsure - machine.features)
    words = [f"-march={cpu}"]
    if backend and backend.tune_cpu:
        words.append(f"-mtune={backend.tune_cpu}")
    words += for_clang(target, changes_from(machine, start))
    if clang.release >= 19:  # it has no 3DNow!, which is built on MMX
        words = ["-mmmx" if word.startswith("-m3dnow") else word for word in words]
        words = [word for word in words if not word.startswith("-mno-3dnow")]
    if clang.release < 22:  # AVX10 then came in two widths
        words = [f"{word[:9]}-512" if word.startswith("-mavx10.") else word for word in words]
    if machine.float_abi == "soft":
        words += raw(target, {"soft-float": True})
    if machine.long_double != usual_long_double(machine.abi, machine.os, machine.libc):
        words.append(f"-mlong-double-{machine.long_double}")
    if machine.os in _OF_DEVICES and not machine.os_variant and backend:
        words += "-Xclang", "-triple", "-Xclang", backend.triple  # or the driver adds `simulator`
    return words
