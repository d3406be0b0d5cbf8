"""Which MIPS fields do not go together."""

from __future__ import annotations

from ...model.field import Facts
from ...model.problem import Feature, Problem
from .fields import ABIS, ISAS
from .fields import MipsTuple as Mips
from .rules import usual_object_format

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

FP64_NEEDS_RELEASE_2 = Problem(
    Mips.fp_mode, Mips.cpu, why="a 32-bit ABI with 64-bit FPU registers needs release 2"
)


def validate(machine: Mips) -> Iterator[Problem]:
    if not machine.abicalls and machine.pic != "none":
        yield Problem(Mips.pic, Mips.abicalls, why="position-independent code needs abicalls")
    if machine.object_format == "coff" and usual_object_format(Facts(vars(machine))) != "coff":
        yield Problem(Mips.object_format, why="it is only for little-endian o32 on Windows")
    if ABIS[machine.abi] > ISAS[machine.arch].bits:
        why = f"{machine.abi} needs a 64-bit ISA; choose one, or -mabi=32"
        yield Problem(Mips.abi, Mips.cpu, why=why)
    yield from _fpu(machine)
    yield from _extensions(machine)


def is_too_narrow(machine: Mips) -> bool:
    return ABIS[machine.abi] == 32


def _fpu(machine: Mips) -> Iterator[Problem]:
    mode, abi, isa = machine.fp_mode, machine.abi, ISAS[machine.arch]
    if mode == "xx" and abi != "o32":
        yield Problem(Mips.fp_mode, Mips.abi, why="FPXX is a mode of o32")
    if mode == "xx" and machine.arch == "mips1":
        yield Problem(Mips.fp_mode, Mips.cpu, why="FPXX needs MIPS II")
    if mode == "32" and not machine.single_float:
        if abi in ("n32", "n64", "o64"):
            yield Problem(Mips.fp_mode, Mips.abi, why=f"{abi} needs 64-bit FPU registers")
        if isa.release == 6:
            yield Problem(Mips.fp_mode, Mips.cpu, why="release 6 has only 64-bit FPU registers")
    # An older 64-bit ISA has such registers anyway, but not the moves that MSA needs for them.
    early = isa.release < 2 and (isa.bits == 32 or "msa" in machine.features)
    if mode == "64" and ABIS[abi] == 32 and early:
        yield FP64_NEEDS_RELEASE_2
    if not machine.odd_spreg and abi != "o32":
        yield Problem(Mips.odd_spreg, Mips.abi, why="only o32 can avoid them")


def _extensions(machine: Mips) -> Iterator[Problem]:
    features, release = machine.features, ISAS[machine.arch].release
    if "dsp" in features and release == 6:
        yield Problem(Feature("dsp"), Mips.cpu, why="release 6 does not have the DSP extension")
    if "msa" in features and machine.float_abi == "soft":
        why = "MSA uses the FPU's registers; add -mno-msa or -mhard-float"
        yield Problem(Feature("msa"), Mips.float_abi, why=why)
    elif "msa" in features and machine.fp_mode != "64":
        yield Problem(
            Feature("msa"), Mips.fp_mode, why="MSA needs 64-bit FPU registers; use -mfp64"
        )
    if machine.indirect_jump:
        if release < 2:
            yield Problem(Mips.indirect_jump, Mips.cpu, why="the barriers need release 2")
        for mode in sorted(features & {"micromips", "mips16"}):
            why = "compressed code has no hazard barriers"
            yield Problem(Feature(mode), Mips.indirect_jump, why=why)
