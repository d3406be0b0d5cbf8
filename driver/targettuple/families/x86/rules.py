"""How x86 fields complete each other: the mode, the CPU, and then what follows from features."""

from __future__ import annotations

from ...model.features import NONE
from ...model.machine import OS_GROUP
from ...model.problem import Problem
from .backend import usual_long_double
from .fields import COMPANIONS, IAMCU, MODE, MODES
from .fields import X86Tuple as X86

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.completion import Completion
    from ...model.field import Facts
    from ...model.machine import WideChar

# The mode that each architecture or ABI stands for, where the names differ.
_MODES_OF = {"i386": "32", "iamcu": "32", "x86-64": "64"}


def choose_processor(draft: Completion) -> None:
    draft.fill(X86.endian, "little", "x86 is little-endian")
    if draft.get(IAMCU):
        _move_to_iamcu(draft)
    _complete_mode(draft)
    if draft[X86.arch] == "i386" and not draft.asked(X86.subarch):
        draft.drop(X86.subarch)
    is_default = X86.cpu not in draft
    name = draft.fill(X86.cpu)
    cpu = draft.cpu_row(name)
    if is_default:  # a default tuning goes only with a default CPU
        draft.fill(X86.tune, cpu.tune or name, "the CPU")
    elif X86.tune not in draft:
        draft.force(X86.tune, cpu.tune or name, "the CPU")
    draft.start_features(cpu.features, f"cpu {name}")


def _move_to_iamcu(draft: Completion) -> None:
    if draft.get(MODE) not in (None, "32"):
        draft.refuse(Problem(IAMCU, MODE, why="that ABI is 32-bit"))
    origin = draft.origin(IAMCU)
    draft.set(X86.vendor, "intel", origin).set(X86.os, "elfiamcu", origin)
    draft.set(X86.libc, None, origin).set(MODE, "32", origin)
    draft.drop(X86.os_version)
    draft.force(X86.os_variant, None, "the system is Intel's", quietly=True)
    draft[OS_GROUP] = "elfiamcu"


def _complete_mode(draft: Completion) -> None:
    strongest = max((X86.abi, X86.arch, MODE), key=draft.layer)
    if strongest in draft:
        mode, why = _MODES_OF.get(draft[strongest], draft[strongest]), draft.cite(strongest)
    else:
        mode, why = draft.named(MODE) or "64", "the triple" if draft.name else "usual for x86"
    arch, abi = MODES[mode]
    for field, value in (
        (X86.arch, arch),
        (X86.abi, "iamcu" if draft[X86.os] == "elfiamcu" else abi),
    ):
        if draft.get(field) not in (None, value) and not draft.outranks(strongest, field):
            other = X86.os if field is strongest else strongest
            draft.refuse(Problem(field, other, why="they are different modes"))
        draft.force(field, value, why, quietly=True)
    if not draft.asked(X86.code16) or draft.outranks(MODE, X86.code16):
        code16 = mode == "16" or (mode, draft.named(MODE)) == ("32", "16")
        draft.force(X86.code16, code16, why, quietly=True)
    draft[MODE] = mode


def complete(draft: Completion) -> None:
    refused = {edit.feature for edit in draft.feature_edits if not edit.on}
    if NONE not in refused:
        for companion, leader in COMPANIONS.items():
            if leader in draft.features and companion not in draft.features | refused:
                draft.switch(companion, True, f"it comes with {leader}")
    _complete_mitigations(draft)
    if draft.get(X86.kernel) and not draft.is_pinned(X86.red_zone):
        draft.force(X86.red_zone, False, "an interrupt uses a kernel's stack")
    usual = usual_long_double(draft[X86.abi], draft[X86.os], draft[X86.libc])
    draft.fill(X86.long_double, usual, "the platform's ABI")
    wide = draft[X86.arch] == "x86-64"
    if wide and draft.get(X86.code_model) is None:
        draft.drop(X86.code_model)
    draft.fill(X86.code_model, "small" if wide else None, "usual for the mode")
    draft.fill(X86.fpmath, "sse" if "sse" in draft.features else "387", "the features")


def _complete_mitigations(draft: Completion) -> None:
    if draft.get(X86.retpoline_external_thunk) and not draft.get(X86.speculative_load_hardening):
        draft.force(X86.retpoline, True, "a thunk is for retpolines", quietly=True)
    if draft.get(X86.lvi_hardening):
        draft.force(X86.lvi_cfi, True, "it is part of the hardening of loads")
    elif draft.get(X86.seses):
        draft.fill(X86.lvi_cfi, True, "it goes with the fences")


def has_one_pic_model(facts: Facts) -> bool:
    if facts[X86.arch] != "x86-64":
        return False
    if facts[X86.os] in ("ps4", "ps5") and facts[X86.pic] == "none":
        return facts[X86.code_model] != "kernel"
    return facts[X86.object_format] in ("macho", "coff")


def usual_wchar(facts: Facts) -> WideChar:
    return "uint16" if facts[X86.os] in ("windows", "uefi", "ps4", "ps5") else "int32"
