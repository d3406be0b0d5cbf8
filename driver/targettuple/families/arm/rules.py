"""How Arm fields complete each other: the processor, the ABI, the FPU, and then the state."""

from __future__ import annotations

from ...model.machine import OS_GROUP
from ...model.platforms import moves_its_kernel
from .. import _acle
from . import tables
from .fields import (
    FACTS,
    FEATURES,
    FPU_FEATURES,
    PROFILE,
    SPELLED_ARCH,
    VERSION,
    features_of_arch,
    has_thread_register,
    has_thumb2,
    has_unaligned_access,
    largest_fpu,
    plain_arch,
    profile_of,
    version_of,
)
from .fields import ArmTuple as Arm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.completion import Completion
    from ...model.field import Facts
    from ...model.machine import WideChar

_GNU_LIBCS = ("gnu", "musl", "uclibc", "ohos")


def choose_processor(draft: Completion) -> None:
    draft.fill(Arm.endian, "little", "usual for Arm")
    _drop_the_weaker_of_arch_and_cpu(draft)
    draft.fill_processor()
    if draft.get(Arm.cpu) in (None, "generic"):
        _choose_cpu_for_arch(draft)
    elif draft.get(Arm.arch) not in arches_of(draft, draft[Arm.cpu]):
        take_arch_from_cpu(draft)
    _note_facts(draft)
    cpu = draft.cpu_row(draft[Arm.cpu])
    draft.fill(Arm.tune, cpu.tune or draft[Arm.cpu], "the CPU")
    draft.fill(Arm.object_format, draft.family.usual_object_format(draft), "usual for the OS")
    draft.fill(Arm.abi)
    draft.fill(Arm.float_abi, "soft", "safe on any core")
    if draft[Arm.cpu] == "generic":
        start_from_arch(draft)
    else:
        draft.start_features(cpu.features, f"cpu {draft[Arm.cpu]}")


def start_from_arch(draft: Completion) -> None:
    arch = draft[Arm.arch]
    draft.start_features(features_of_arch(arch, draft.compiler), f"arch {arch}")


def arches_of(draft: Completion, cpu: str) -> set[str]:
    """The compilers disagree on a few cores, and a stored tuple may have come from either."""
    if cpu in draft.cpus:
        return {draft.cpus[cpu].arch}
    usual = draft.cpu_row(cpu).arch
    if usual == draft.get(Arm.arch) or Arm.arch not in draft:
        return {usual}
    arches = {draft.family.cpu(cpu, compiler).arch for compiler in draft.family.every_compiler()}
    return arches | {"armv7k"} if "armv7-a" in arches else arches


def take_arch_from_cpu(draft: Completion) -> None:
    arch = draft.cpu_row(draft[Arm.cpu]).arch
    if (arch, draft.get(Arm.arch)) != ("armv7-a", "armv7k"):  # Apple's ABI for Armv7-A cores
        draft.force(Arm.arch, arch, f"cpu {draft[Arm.cpu]}", quietly=True)


def _drop_the_weaker_of_arch_and_cpu(draft: Completion) -> None:
    # `generic` goes with any architecture, and Armv7k in a triple is an ABI that a core keeps.
    named_abi = draft.get(Arm.arch) == "armv7k" and not draft.asked(Arm.arch)
    named_abi = named_abi and draft[OS_GROUP] == "apple"
    if draft.get(Arm.cpu) == "generic" or named_abi:
        return
    if draft.outranks(Arm.arch, Arm.cpu):
        draft.drop(Arm.cpu)
    elif draft.outranks(Arm.cpu, Arm.arch):
        draft.drop(Arm.arch)


def _choose_cpu_for_arch(draft: Completion) -> None:
    arch = draft.fill(Arm.arch)
    _note_facts(draft)
    if Arm.cpu not in draft:
        if offer := draft.offered(Arm.cpu, testing=(Arm.arch, *FACTS)):
            draft.set(Arm.cpu, offer.text, offer.origin)
        else:
            usual = draft.compiler.takes.usual_cpus.get(arch, "generic")
            draft.force(Arm.cpu, usual, f"usual for {arch}")
    if draft[Arm.cpu] != "generic":
        take_arch_from_cpu(draft)
    elif draft.asked(Arm.cpu) and not draft.asked(Arm.arch):
        _take_arch_from_the_systems_cpu(draft)


def _take_arch_from_the_systems_cpu(draft: Completion) -> None:
    """`generic` replaces the system's usual core, and keeps that core's architecture."""
    is_open = not draft.named(Arm.arch) or (draft[OS_GROUP], draft[Arm.arch]) == ("apple", "armv6")
    if is_open and (offer := draft.offered(Arm.cpu)):
        draft.force(Arm.arch, draft.cpu_row(offer.text).arch, f"usual for {draft[Arm.os]}")


def _note_facts(draft: Completion) -> None:
    arch = draft[Arm.arch]
    draft[PROFILE] = profile_of(arch)
    draft[VERSION] = str(version_of(arch))
    if draft.asked(Arm.arch):
        draft[SPELLED_ARCH] = plain_arch(draft.typed.get(Arm.arch.name, "")) or None
    else:
        draft[SPELLED_ARCH] = f"arm{tables.ARCHES[arch][0]}" if draft.named(Arm.arch) else None


def complete(draft: Completion) -> None:
    if draft[Arm.float_abi] == "soft" and "fpregs" in draft.features:
        draft.switch("fpregs", False, "soft float uses no FPU")
    if "vfp2sp" not in draft.features:
        draft.features -= FPU_FEATURES - FEATURES.close(draft.features & {"mve"})
    draft.force(Arm.fpu, largest_fpu(draft.features), "the features", quietly=True)
    _complete_state(draft)
    _complete_eabi(draft)
    if draft.get(Arm.kernel):
        _complete_kernel(draft)
    draft.fill(Arm.tp, "auto", "the architecture")
    draft.fill(Arm.strict_align, not has_unaligned_access(draft[Arm.arch]), "the architecture")


def _complete_kernel(draft: Completion) -> None:
    """Apple's older kernels load an extension far away, and cannot relocate movt."""
    system = draft[Arm.os]
    is_moved = moves_its_kernel(system, draft[Arm.os_version], draft.get(Arm.os_variant))
    if not is_moved and system != "xros":
        draft.fill(Arm.long_calls, True, "it is a kernel's code")
    draft.force(Arm.movt, False, "it is a kernel's code", quietly=True)


def _complete_eabi(draft: Completion) -> None:
    if draft.get(Arm.eabi) is None and not draft.is_pinned(Arm.eabi):
        draft.drop(Arm.eabi)
    if draft[Arm.object_format] == "elf" and draft[Arm.abi] != "apcs-gnu":
        draft.fill(Arm.eabi, usual_eabi(draft[Arm.libc]), "usual for the C library")


def usual_eabi(libc: str | None) -> str:
    return "gnu" if libc in _GNU_LIBCS else "5"


def _complete_state(draft: Completion) -> None:
    if draft[PROFILE] == "m":
        if Arm.thumb not in draft:
            draft.force(Arm.thumb, True, "M-profile cores run only Thumb code")
    elif draft[Arm.os] == "windows":
        draft.force(Arm.thumb, True, "Windows runs only Thumb code")
    elif Arm.thumb not in draft and draft.fill(Arm.thumb) and draft[Arm.arch] == "armv4":
        draft.force(Arm.thumb, False, "Thumb came with Armv4T")


def finish(draft: Completion) -> None:
    if draft[Arm.tp] == "auto":
        usable = has_thread_register(draft[Arm.arch]) and has_thumb2(draft[Arm.arch])
        draft.force(Arm.tp, "tpidruro" if usable else "soft", "the architecture", quietly=True)
    _acle.spell_out_standard(draft)


def usual_wchar(facts: Facts) -> WideChar:
    if facts[Arm.os] == "windows":
        return "uint16"
    return "int32" if facts[Arm.abi] in ("apcs-gnu", "aapcs16", "atpcs") else wide_wchar(facts)


def wide_wchar(facts: Facts) -> WideChar:
    return "int32" if facts[Arm.os] in ("windows", "netbsd", "openbsd") else "uint32"
