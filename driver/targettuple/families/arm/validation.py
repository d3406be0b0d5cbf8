"""Which Arm fields do not go together."""

from __future__ import annotations

from ...model.problem import Feature, Problem
from .. import _acle, _hardening
from .fields import ArmTuple as Arm
from .fields import has_thread_register, profile_of, version_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.compiler import Compiler
_PROCESSOR = Arm.cpu, Arm.arch


def validate(machine: Arm) -> Iterator[Problem]:
    yield from _acle.validate_byte_order(machine)
    yield from _abi(machine)
    yield from _processor(machine)


def llvm_conflicts(machine: Arm, llvm: Compiler) -> Iterator[Problem]:
    if machine.fix_cmse_erratum is not None and not machine.cmse:
        yield Problem(Arm.fix_cmse_erratum, why="it is for the secure state; add -mcmse")
    yield from _hardening.macho_conflicts(machine.harden_sls, machine.object_format, llvm)
    if "retbr" in machine.harden_sls and machine.os == "windows":
        yield Problem(Arm.harden_sls, Arm.os, why=f"{llvm.title} cannot unwind such code there")
    is_guarded = machine.branch_protection != "none" and profile_of(machine.arch) == "m"
    if is_guarded and machine.os == "windows":
        yield Problem(
            Arm.branch_protection, Arm.os, why=f"{llvm.title} cannot unwind such code there"
        )


def _abi(machine: Arm) -> Iterator[Problem]:
    for field in filter(machine.value_of, (Arm.ropi, Arm.rwpi)):
        if machine.pic != "none":
            yield Problem(field, Arm.pic, why="they are two ways to move code; add -fno-pic")
        elif machine.object_format != "elf":
            yield Problem(field, Arm.os, why="only ELF has that model")
    if machine.float_abi == "hard" and "fpregs" not in machine.features:
        why = "there are no FP registers to pass values in; choose an FPU, or -mfloat-abi=soft"
        yield Problem(Arm.float_abi, (Arm.fpu, *_PROCESSOR), why=why)
    if machine.float_abi == "hard" and machine.abi == "apcs-gnu":
        yield Problem(Arm.float_abi, Arm.abi, why="the old ABI passes floats in core registers")
    if machine.os == "windows" and version_of(machine.arch) < 7:
        yield Problem(_PROCESSOR, Arm.os, why="Windows needs Armv7")
    if machine.os == "windows" and not machine.abi.startswith("aapcs"):
        yield Problem(Arm.abi, Arm.os, why="Windows uses the AAPCS")


def _processor(machine: Arm) -> Iterator[Problem]:
    arch, is_m = machine.arch, profile_of(machine.arch) == "m"
    if machine.harden_sls not in ("none", "nocomdat") and profile_of(arch) != "a":
        yield Problem(Arm.harden_sls, _PROCESSOR, why="it is for the A profile")
    if is_m and not machine.thumb:
        yield Problem(Arm.thumb, _PROCESSOR, why="M-profile cores run only Thumb code")
    if machine.thumb and arch == "armv4":
        yield Problem(Arm.thumb, _PROCESSOR, why="Thumb came with Armv4T")
    if machine.tp != "soft" and not has_thread_register(arch):
        yield Problem(Arm.tp, Arm.arch, why="it has no thread register")
    if not machine.strict_align and arch in ("armv6-m", "armv8-m.base"):
        yield Problem(Arm.strict_align, _PROCESSOR, why="it faults on unaligned access")
    if machine.cmse and not (is_m and version_of(arch) >= 8):
        yield Problem(Arm.cmse, _PROCESSOR, why="the secure state came with Armv8-M")
    if machine.execute_only and version_of(arch) < 7 and arch not in ("armv6t2", "armv6-m"):
        yield Problem(Arm.execute_only, _PROCESSOR, why="it needs Armv6T2 or Armv6-M")
    if machine.execute_only and not machine.movt and arch != "armv6-m":
        yield Problem(Arm.execute_only, Arm.movt, why="it needs movt")
    if not arch.endswith("m.main"):
        for name in sorted(name for name in machine.features if name.startswith("cdecp")):
            yield Problem(Feature(name), _PROCESSOR, why="CDE is for Armv8-M Mainline")
    if "mve" in machine.features and arch != "armv8.1-m.main":
        yield Problem(Feature("mve"), _PROCESSOR, why="MVE came with Armv8.1-M")
