"""Which x86 fields do not go together."""

from __future__ import annotations

from ...model.problem import Feature, Problem
from . import tables
from .fields import FEATURES, LEVELS, MODE, NEED_64_BITS
from .fields import X86Tuple as X86

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.compiler import Compiler
LEVEL_AS_TUNING = Problem(X86.tune, why="a level is no processor; use -march for it")


def validate(machine: X86) -> Iterator[Problem]:
    if machine.endian == "big":
        yield Problem(X86.endian, why="x86 is little-endian")
    if machine.tune in LEVELS and machine.tune != machine.cpu:
        yield LEVEL_AS_TUNING
    if machine.fpmath == "sse" and "sse" not in machine.features:
        yield Problem(X86.fpmath, Feature("sse"), why="SSE is off")
    thunks = (X86.retpoline_external_thunk, X86.retpoline, X86.speculative_load_hardening)
    fences = [
        field for field in (X86.lvi_hardening, X86.seses, X86.lvi_cfi) if machine.value_of(field)
    ]
    if fences and (thunk := next(filter(machine.value_of, thunks), None)):
        yield Problem(thunk, fences[0], why="they guard indirect branches in different ways")
    if machine.lvi_hardening and machine.seses:
        yield Problem(X86.lvi_hardening, X86.seses, why="each fences loads in its own way")
    if machine.os_variant == "macabi" and machine.arch == "i386":
        yield Problem(X86.arch, X86.os_variant, why="Mac Catalyst is 64-bit")
    yield from _wide(machine) if machine.arch == "x86-64" else _narrow(machine)
    if machine.abi == "x32" or machine.code16:
        mode = MODE, X86.code16 if machine.code16 else X86.abi
        if machine.object_format != "elf":
            yield Problem(mode, X86.os, why="only ELF has that mode")
        elif machine.libc in ("android", "ohos"):
            yield Problem(mode, X86.libc, why="it has no such ABI")


def llvm_conflicts(machine: X86, llvm: Compiler) -> Iterator[Problem]:
    for field in (X86.lvi_hardening, X86.seses, X86.lvi_cfi):
        if machine.value_of(field) and machine.object_format == "macho":
            yield Problem(field, X86.os, why=f"{llvm.title} cannot write its thunks to Mach-O")
    if machine.lvi_hardening and machine.arch == "i386":
        yield Problem(X86.lvi_hardening, X86.arch, why=f"{llvm.title} has that only in 64-bit mode")


def _wide(machine: X86) -> Iterator[Problem]:
    if machine.cpu in tables.CPUS and tables.CPUS[machine.cpu][0] != "x86-64":
        yield Problem(X86.cpu, X86.arch, why="that CPU has no 64-bit mode; add -m32")
    if machine.code16:
        yield Problem(X86.code16, X86.arch, why="16-bit mode runs i386 code")
    if machine.os == "elfiamcu":
        yield Problem(X86.arch, X86.os, why="that system is 32-bit")


def _narrow(machine: X86) -> Iterator[Problem]:
    if machine.code_model:
        yield Problem(X86.code_model, X86.arch, why="only x86-64 has code models")
    if machine.subarch:
        yield Problem(X86.subarch, X86.arch, why="that is a kind of x86-64")
    if machine.cpu in tables.CPUS:  # a core keeps its own features, though they are of no use here
        own = FEATURES.of(tables.CPUS[machine.cpu][1])
        # Releases differ on which parts of APX a core has.
        added = machine.features & NEED_64_BITS - own - ({"cf"} if "egpr" in own else set())
        for name in sorted(added):
            yield Problem(Feature(name), X86.arch, why="that feature needs 64-bit mode")
