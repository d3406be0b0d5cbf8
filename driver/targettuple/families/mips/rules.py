"""How MIPS fields complete each other: the ISA, the ABI, the CPU, the FPU, and then PIC."""

from __future__ import annotations

from ...model.machine import BITS
from ...model.origin import TRIPLE
from ...model.problem import Problem
from .fields import ABIS, ISA_BITS, ISAS
from .fields import MipsTuple as Mips

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.completion import Completion
    from ...model.field import Facts
    from ...model.machine import WideChar


def choose_processor(draft: Completion) -> None:
    draft.fill(Mips.endian)
    _choose_between_isa_and_cpu(draft)
    _complete_abi(draft)
    if Mips.cpu not in draft:
        draft.fill_processor()
        if Mips.cpu not in draft:
            draft.force(Mips.cpu, draft.fill(Mips.arch), "the ISA")
        _take_isa_from_cpu(draft)
    cpu = draft.cpu_row(draft[Mips.cpu])
    draft.fill(Mips.tune, cpu.tune or draft[Mips.cpu], "the CPU")
    draft.start_features(cpu.features, f"cpu {draft[Mips.cpu]}")
    draft.fill(Mips.float_abi)
    draft.fill(Mips.single_float)


def _choose_between_isa_and_cpu(draft: Completion) -> None:
    """The stronger wins. Side by side, in a config or on GCC's command line, they must agree."""
    if Mips.arch in draft and Mips.cpu in draft:
        isa = draft.cpu_row(draft[Mips.cpu]).arch
        if isa != draft[Mips.arch] and draft.outranks(Mips.arch, Mips.cpu):
            draft.drop(Mips.cpu)
        elif isa != draft[Mips.arch] and not draft.outranks(Mips.cpu, Mips.arch):
            draft.refuse(Problem(Mips.arch, Mips.cpu, why=f"that CPU implements {isa}"))
    if Mips.arch in draft and Mips.cpu not in draft:
        draft.set(Mips.cpu, draft[Mips.arch], draft.origin(Mips.arch))
    if Mips.cpu in draft:
        _take_isa_from_cpu(draft)


def _take_isa_from_cpu(draft: Completion) -> None:
    isa = draft.cpu_row(draft[Mips.cpu]).arch
    draft.force(Mips.arch, isa, f"cpu {draft[Mips.cpu]}", quietly=True)
    draft[ISA_BITS] = str(ISAS[isa].bits)


def _complete_abi(draft: Completion) -> None:
    # On one line -mabi beats -m32 and -m64, but any flag beats a config.
    outranked = draft.asked(Mips.abi) and draft.outranks(BITS, Mips.abi)
    if outranked and draft[BITS] != str(ABIS[draft[Mips.abi]]):
        draft.drop(Mips.abi)
    if BITS not in draft:
        draft[BITS] = draft.named(BITS) or draft.get(ISA_BITS) or "32"
    abi = draft.fill(Mips.abi)
    if draft.named(Mips.os_variant) == "time64" and not draft.asked(Mips.os_variant):
        if abi != "n64":
            draft.force(Mips.os_variant, "time64", "the triple")  # even with -m64
        elif draft.named(BITS) == "32":
            draft.force(Mips.os_variant, None, "n64 has a 64-bit time_t already")
    by_name = abi == "n32" and draft.layer(Mips.abi) == TRIPLE
    if by_name and draft[BITS] == "32" and Mips.cpu not in draft:
        subjects = (Mips.abi, BITS) if draft.asked(BITS) else (Mips.abi,)
        draft.refuse(Problem(*subjects, why="n32 needs a 64-bit ISA, such as -mips64r2"))


def complete(draft: Completion) -> None:
    _complete_fpu(draft)
    if draft.fill(Mips.abicalls):
        if draft.get(Mips.long_calls):
            draft.force(Mips.long_calls, False, "calls with abicalls are long already")
        draft.force(Mips.gpopt, False, "abicalls reserves $gp; add -mno-abicalls")
    else:
        draft.fill(Mips.gpopt, True, "without abicalls $gp is free")
    on_windows = draft[Mips.os] == "windows" and Mips.object_format not in draft
    if on_windows and usual_object_format(draft) != "coff":
        field = Mips.abi if draft[Mips.abi] != "o32" else Mips.endian
        draft.refuse(Problem(field, Mips.os, why="Windows on MIPS is little-endian o32"))


def _complete_fpu(draft: Completion) -> None:
    arch, abi = draft[Mips.arch], draft[Mips.abi]
    release6 = ISAS[arch].release == 6
    for field in (Mips.nan, Mips.abs):
        if release6:
            draft.force(field, "2008", f"{arch} has only IEEE 754-2008")
        draft.fill(field, "legacy", "the encoding before release 6")
    if draft[Mips.float_abi] == "soft":
        draft.fill(Mips.fp_mode, None, "soft float uses no FPU")
    elif "msa" in draft.features and not draft.asked(Mips.fp_mode):
        draft.force(Mips.fp_mode, "64", "MSA needs 64-bit FPU registers")
    elif abi in ("n32", "n64", "o64") or release6:
        draft.fill(Mips.fp_mode, "64", f"usual for {'release 6' if release6 else abi}")
    else:
        draft.fill(Mips.fp_mode, draft[ISA_BITS], "the width of the ISA")
    draft.fill(Mips.odd_spreg, draft[Mips.fp_mode] != "xx", "follows the FPU mode")


def finish(draft: Completion) -> None:
    if not draft[Mips.abicalls] and not draft.asked(Mips.pic):
        draft.force(Mips.pic, "none", "there are no abicalls")
    elif draft[Mips.abicalls] and draft[Mips.abi] == "n64" and draft[Mips.pic] == "none":
        draft.force(Mips.pic, "pic", "n64 with abicalls is position-independent; add -mno-abicalls")
    level = 0 if draft[Mips.pic] == "none" else 1
    draft.force(Mips.pic_level, level, "MIPS has one level of PIC", quietly=True)
    if ISAS[draft[Mips.arch]].release < 6:
        draft.force(Mips.compact_branches, "optimal", "compact branches came with release 6")


def usual_object_format(facts: Facts) -> str:
    windows_nt = (facts[Mips.os], facts[Mips.endian], facts[Mips.abi]) == (
        "windows",
        "little",
        "o32",
    )
    return "coff" if windows_nt else "elf"


def usual_wchar(facts: Facts) -> WideChar:
    return "uint16" if usual_object_format(facts) == "coff" else "int32"
