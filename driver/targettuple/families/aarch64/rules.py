"""How AArch64 fields complete each other: the ABI, and then the processor."""

from __future__ import annotations

from ...model.features import Edit
from ...model.machine import BITS
from .. import _acle
from .fields import FROM_CPU, ILP32_ARCH, features_of_arch
from .fields import AArch64Tuple as AArch64

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.completion import Completion
    from ...model.field import Facts
    from ...model.machine import WideChar


def choose_processor(draft: Completion) -> None:
    draft.fill(AArch64.endian, "little", "usual for AArch64")
    _complete_abi(draft)
    if draft.get(AArch64.cpu) != "generic" and draft.outranks(AArch64.cpu, AArch64.arch):
        draft.drop(AArch64.arch)
    draft.fill_processor()
    is_named = AArch64.cpu in draft or bool(draft.offered(AArch64.cpu))
    name = draft.fill(AArch64.cpu, "generic", "no CPU was named")
    cpu = draft.cpu_row(name)
    draft.fill(AArch64.tune, cpu.tune or name, "the CPU")
    if AArch64.arch in draft:  # it gives the features, unless it only repeats what the CPU is
        repeats = draft[AArch64.arch] == cpu.arch and not draft.modifiers_of(AArch64.arch)
        is_named = repeats and draft.asked(AArch64.cpu)
    else:
        draft.force(AArch64.arch, cpu.arch, f"cpu {name}")
    if is_named:
        draft[FROM_CPU] = True
        draft.start_features(cpu.features, f"cpu {name}")
    else:
        start_from_arch(draft)
    if draft[AArch64.abi] == "aapcs-soft" and not draft.asked(AArch64.abi):
        draft.feature_edits.insert(0, Edit("fp-armv8", False, draft.origin(AArch64.abi)))


def start_from_arch(draft: Completion) -> None:
    arch = draft[AArch64.arch]
    draft[FROM_CPU] = False
    draft.start_features(features_of_arch(arch, draft.compiler), f"arch {arch}")


def _complete_abi(draft: Completion) -> None:
    if draft.get(BITS) == "64" and draft.named(ILP32_ARCH) and not draft.asked(AArch64.ilp32):
        draft.set(AArch64.ilp32, False, draft.origin(BITS))
    draft.fill(AArch64.ilp32)
    wants_soft = draft.get(AArch64.float_abi) == "soft"
    if wants_soft:
        draft.fill(AArch64.abi, "aapcs-soft", "soft float")
    soft = draft.fill(AArch64.abi) == "aapcs-soft"
    stronger = draft.asked(AArch64.float_abi) and draft.outranks(AArch64.float_abi, AArch64.abi)
    if stronger and soft != wants_soft:
        draft.force(AArch64.abi, "aapcs" if soft else "aapcs-soft", "the float ABI", quietly=True)
    else:
        draft.force(
            AArch64.float_abi, "soft" if soft else "hard", f"the ABI is {draft[AArch64.abi]}"
        )


def finish(draft: Completion) -> None:
    _acle.spell_out_standard(draft)


def has_one_pic_model(facts: Facts) -> bool:
    on_macho = facts[AArch64.object_format] == "macho" and not facts[AArch64.ilp32]
    return on_macho or facts[AArch64.os] == "windows"


def usual_wchar(facts: Facts) -> WideChar:
    if facts[AArch64.os] == "windows":
        return "uint16"
    return "int32" if facts[AArch64.object_format] == "macho" else wide_wchar(facts)


def wide_wchar(facts: Facts) -> WideChar:
    return "int32" if facts[AArch64.os] in ("windows", "netbsd", "openbsd") else "uint32"
