"""Arm in the GNU tools: what GCC rejects, and how GCC, as and ld spell a tuple."""

from __future__ import annotations

from .._spelling import byte_order, gcc_knows, gcc_tuning, missing, warn_of_unknown_cpu
from . import tables
from .extensions import OF_THE_FPU, brought_in_gcc
from .fields import FEATURES, FPUS, features_of_arch, has_thumb2, profile_of, version_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.target import Target, TargetTuple

SPELLED = "endian arch cpu tune abi float_abi fpu eabi tp".split()
# The FPUs that GNU tools lack, as one that they have; the rest is an extension.
_FPUS = {"fp-armv8-fullfp16-d16": "fpv5-d16", "fp-armv8-fullfp16-sp-d16": "fpv5-sp-d16"}
# Apple's and Intel's variants, as the architecture that GNU tools know.
_ARCHES = {"armv7k": "armv7-a", "armv7s": "armv7-a", "xscale": "armv5te"}
_OF_THE_ASSEMBLER = {
    **{
        name: name
        for name in "crc dsp dotprod fp16fml i8mm bf16 mve mve.fp sb ras mp pacbti".split()
    },
    **{f"cdecp{number}": f"cdecp{number}" for number in range(8)},
    **{
        "fullfp16": "fp16",
        "hwdiv": "idiv",
        "hwdiv-arm": "idiv",
        "trustzone": "sec",
        "virtualization": "virt",
    },
}
# What an architecture has for clang and for the assembler, and GCC has no switch for.
_UNSPOKEN = frozenset(("ras", "lob", "sb"))


def rejected(machine: TargetTuple) -> Iterator[str]:
    if machine.thumb and machine.float_abi == "hard" and not has_thumb2(machine.arch):
        yield "hard float in Thumb-1 code"
    if machine.thumb and machine.tp != "soft" and not has_thumb2(machine.arch):
        yield "the thread register in Thumb-1 code"
    if machine.thumb and machine.arch.startswith("iwmmxt"):
        yield "Thumb code on iWMMXt"
    if machine.execute_only and (profile_of(machine.arch) != "m" or machine.pic != "none"):
        yield "execute-only code, except on an M-profile core and without PIC"
    if machine.arch == "armv8.6-a" and "bf16" in machine.features:
        yield "bf16 on armv8.6-a: its assembler refuses what it writes for that"
    if machine.abi == "aapcs16":
        yield "the ABI aapcs16"


def _processor(machine: TargetTuple, fpu: frozenset[str], problems: list[str]) -> str:
    """-mcpu if that can give the features, and otherwise -march."""
    arch = _ARCHES.get(machine.arch, machine.arch)
    if arch == "armv7-a" and {"hwdiv", "hwdiv-arm"} <= machine.features:
        arch = "armv7ve"
    row = tables.GCC_CPUS.get(machine.cpu) or tables.CPUS.get(machine.cpu, ("", ""))
    if gcc_knows(machine, "-mcpu=", machine.cpu) and row[0] in (arch, machine.arch):
        spelled, lacking, surplus = _extend(machine, machine.cpu, FEATURES.of(row[1]), fpu)
        if not lacking and not surplus:
            return f"-mcpu={spelled}"
    if arch not in tables.GCC_ARCHES:
        problems.append(f"the architecture {arch}")
        return ""
    spelled, lacking, surplus = _extend(machine, arch, FEATURES.of(tables.GCC_ARCHES[arch]), fpu)
    problems += [*lacking, *(f"{arch} without {name}" for name in sorted(surplus))]
    return f"-march={spelled}"


def _extend(
    machine: TargetTuple, name: str, start: frozenset[str], fpu: frozenset[str]
) -> tuple[str, list[str], frozenset[str]]:
    """A name with the modifiers that it needs, what is still lacking, and what is too much."""
    wanted, spelled = machine.features, name
    have = FEATURES.supported(start - (OF_THE_FPU - {"fullfp16"}) | fpu)
    have = have.union(brought_in_gcc(machine.arch, fpu))
    # -mfpu overrides what a modifier says of the FPU.
    overridden = OF_THE_FPU - {"fullfp16"} if fpu else frozenset()
    overridden |= set() if "fp-armv8" in wanted else {"dotprod"}
    offered = {
        key[len(name) :]: FEATURES.of(row)
        for key, row in tables.GCC_MODIFIERS.items()
        if key.startswith(f"{name}+")
    }
    for modifier, added in sorted(offered.items(), key=lambda pair: -len(pair[1])):
        if added - overridden <= wanted and added - overridden - have:
            spelled, have = spelled + modifier, have | (added - overridden)
    for modifier in filter(offered.__contains__, ("+nodsp", "+nomve.fp", "+nomve")):
        if modifier[3:] in have - wanted:
            spelled, have = spelled + modifier, FEATURES.turn(have, modifier[3:], False)
    return spelled, missing(machine, FEATURES.roots(wanted - have - _UNSPOKEN)), have - wanted


def _misrecorded(machine: TargetTuple) -> list[str]:
    """From Armv8.1 on, GNU as records Armv8's FPU and NEON in any object."""
    late = profile_of(machine.arch) == "a" and machine.arch > "armv8-a"
    has_both = machine.features >= {"neon", "fp-armv8"}
    return [f"{machine.arch} without its FPU and NEON"] * (late and not has_both)


def _float(machine: TargetTuple) -> tuple[list[str], frozenset[str]]:
    fpu = _FPUS.get(machine.fpu, machine.fpu)
    # With no FPU, softfp passes values as soft does; GCC would use its own default FPU.
    if fpu == "none":
        abi = machine.float_abi if "mve" in machine.features else "soft"
        return [f"-mfloat-abi={abi}", "-mfpu=auto"], frozenset()
    # GCC has MVE's floating point only through its modifiers.
    chosen = "auto" if "mve" in machine.features else fpu
    return [f"-mfloat-abi={machine.float_abi}", f"-mfpu={chosen}"], FEATURES.of(
        FPUS[fpu] * (chosen == fpu)
    )


def compiler(target: Target, problems: list[str], warnings: list[str]) -> list[str]:
    machine = target.tuple
    floats, fpu = _float(machine)
    processor = _processor(machine, fpu, problems)
    if processor.startswith("-march"):
        warn_of_unknown_cpu(machine, "GCC", machine.arch, warnings)
    problems += _misrecorded(machine) if machine.fpu != "none" or "+sb" in processor else []
    if not machine.strict_align and version_of(machine.arch) < 6:
        problems.append(f"unaligned access on {machine.arch}")
    elif not machine.strict_align and machine.thumb and not has_thumb2(machine.arch):
        problems.append("unaligned access in Thumb-1 code")
    if machine.tp not in ("soft", "tpidruro"):
        problems.append(f"tp {machine.tp}")
    return [
        f"-m{machine.endian}-endian",
        processor,
        *gcc_tuning(target, warnings, unless=machine.cpu * processor.startswith("-mcpu")),
        *floats,
        f"-mabi={machine.abi}",
        "-mtp=soft" if machine.tp == "soft" else "-mtp=cp15",
    ]


def assembler(target: Target, problems: list[str], warnings: list[str]) -> list[str]:
    machine = target.tuple
    arch = _ARCHES.get(machine.arch, machine.arch) if machine.arch != "xscale" else "xscale"
    if arch not in tables.ASSEMBLER_EXTENSIONS:
        problems.append(f"the architecture {arch}")
    fpu = _FPUS.get(machine.fpu, machine.fpu)
    offered = tables.ASSEMBLER_EXTENSIONS.get(arch, "").split()
    rest = (
        machine.features
        - FEATURES.of(tables.GCC_ARCHES.get(arch, "dsp"))
        - FEATURES.of(FPUS[fpu])
        - _UNSPOKEN
    )
    spelled = {name for name in rest if _OF_THE_ASSEMBLER.get(name) in offered}
    lacking = rest - FEATURES.close(spelled) - features_of_arch(machine.arch)
    problems += missing(machine, FEATURES.roots(lacking))
    of_the_core = {*tables.ASSEMBLER_CORES.get(machine.cpu, "").split()} & {*offered}
    extensions = sorted({_OF_THE_ASSEMBLER[name] for name in spelled} | of_the_core)
    problems += _misrecorded(machine)
    return [
        byte_order(machine),
        "+".join([f"-march={arch.replace('armv6-m', 'armv6s-m')}", *extensions]),
        f"-mfpu={fpu.replace('none', 'softvfp')}",
        f"-mfloat-abi={machine.float_abi}",
        "-meabi=gnu" if machine.abi == "apcs-gnu" else "-meabi=5",
        *["-mthumb"] * machine.thumb,
    ]


def linker(machine: TargetTuple) -> list[str]:
    if machine.object_format == "coff":
        return ["-m", "thumb2pe"]
    big = machine.endian == "big"
    emulation = "armelf" if machine.os != "linux" else f"armelf{'b' * big}_linux_eabi"
    # To lld armelf is little-endian, and GNU ld has no other for bare metal.
    named = [] if big and machine.os != "linux" else ["-m", emulation]
    # From Armv7 on, only data is big-endian.
    return [*named, byte_order(machine), *["--be8"] * (big and version_of(machine.arch) >= 7)]
