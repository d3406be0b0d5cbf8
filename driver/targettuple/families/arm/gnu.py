"""Arm in the GNU tools: what GCC rejects, and how GCC, as and ld spell a tuple."""

from __future__ import annotations

from .. import load
from .._spelling import byte_order, compiler_of, gcc_tuning, missing, warn_of_unknown_cpu
from . import assembler_tables
from .fields import (
    FEATURES,
    FPU_FEATURES,
    FPUS,
    brought_in_gcc,
    features_of_arch,
    has_thumb2,
    profile_of,
    version_of,
)
from .fields import ArmTuple as Arm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.compiler import Compiler
    from ...model.problem import Report
    from ...model.target import Target

SPELLED = (
    Arm.endian,
    Arm.arch,
    Arm.cpu,
    Arm.tune,
    Arm.abi,
    Arm.float_abi,
    Arm.fpu,
    Arm.eabi,
    Arm.tp,
    Arm.branch_protection,
)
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


def rejected(machine: Arm, gcc: Compiler) -> Iterator[str]:
    if machine.thumb and machine.float_abi == "hard" and not has_thumb2(machine.arch):
        yield "hard float in Thumb-1 code"
    if machine.thumb and machine.tp != "soft" and not has_thumb2(machine.arch):
        yield "the thread register in Thumb-1 code"
    if machine.thumb and machine.arch.startswith("iwmmxt"):
        yield "Thumb code on iWMMXt"
    if "neon" in machine.features and machine.arch.startswith("iwmmxt"):
        yield "NEON on iWMMXt"
    if machine.execute_only and (profile_of(machine.arch) != "m" or machine.pic != "none"):
        yield "execute-only code, except on an M-profile core and without PIC"
    if machine.arch == "armv8.6-a" and "bf16" in machine.features:
        yield "bf16 on armv8.6-a: its assembler refuses what it writes for that"
    is_mainline = profile_of(machine.arch) == "m" and has_thumb2(machine.arch)
    if _protection(machine) and not is_mainline:
        yield "branch protection, except on an M-profile core with Thumb-2"
    if machine.abi == "aapcs16":
        yield "the ABI aapcs16"


def _protection(machine: Arm) -> str:
    """Clang also takes AArch64's kinds, such as gcs, which mean nothing here."""
    parts = machine.branch_protection.split("+")
    return "+".join(part for part in parts if part in ("bti", "pac-ret", "leaf"))


def _processor(machine: Arm, gcc: Compiler, fpu: frozenset[str], report: Report) -> str:
    """-mcpu if that can give the features, and otherwise -march."""
    arch = _ARCHES.get(machine.arch, machine.arch)
    if arch == "armv7-a" and {"hwdiv", "hwdiv-arm"} <= machine.features:
        arch = "armv7ve"
    if machine.cpu in gcc.takes.cpus:
        cpu = load(machine.family).cpu(machine.cpu, gcc)
        spelled, lacking, surplus = _extend(machine, gcc, machine.cpu, cpu.features, fpu)
        is_alike = cpu.arch == arch and cpu.features ^ machine.features <= _UNSPOKEN
        if "mve" in cpu.features and is_alike:
            return f"-mcpu={machine.cpu}"  # with MVE, -mfpu=auto leaves the core its own FPU
        if cpu.arch in (arch, machine.arch) and not lacking and not surplus:
            return f"-mcpu={spelled}"
    if arch not in gcc.takes.arch_features:
        report.problems.append(f"the architecture {arch}")
        return ""
    spelled, lacking, surplus = _extend(machine, gcc, arch, features_of_arch(arch, gcc), fpu)
    report.problems += [*lacking, *(f"{arch} without {name}" for name in sorted(surplus))]
    return f"-march={spelled}"


def _extend(
    machine: Arm, gcc: Compiler, name: str, start: frozenset[str], fpu: frozenset[str]
) -> tuple[str, list[str], frozenset[str]]:
    """A name with the modifiers that it needs, what is still lacking, and what is too much."""
    wanted, parts = machine.features, [name]
    have = FEATURES.supported(start - (FPU_FEATURES - {"fullfp16"}) | fpu)
    have = have.union(brought_in_gcc(machine.arch, fpu))
    # -mfpu overrides what a modifier says of the FPU.
    overridden = FPU_FEATURES - {"fullfp16"} if fpu else frozenset()
    if "fp-armv8" not in wanted:
        overridden |= {"dotprod"}
    offered = {m: FEATURES.of(row) for m, row in gcc.takes.modifiers_of.get(name, {}).items()}
    for modifier, added in sorted(offered.items(), key=lambda pair: -len(pair[1])):
        if added - overridden <= wanted and added - overridden - have:
            parts.append(modifier)
            have |= added - overridden
    for feature in ("dsp", "mve.fp", "mve"):
        if f"no{feature}" in offered and feature in have - wanted:
            parts.append(f"no{feature}")
            have = FEATURES.turn(have, feature, False)
    lacking = missing(machine, FEATURES.roots(wanted - have - _UNSPOKEN))
    return "+".join(parts), lacking, have - wanted


def _misrecorded(machine: Arm) -> list[str]:
    """From Armv8.1 on, GNU as records Armv8's FPU and NEON in any object."""
    late = profile_of(machine.arch) == "a" and machine.arch > "armv8-a"
    has_both = machine.features >= {"neon", "fp-armv8"}
    return [f"{machine.arch} without its FPU and NEON"] if late and not has_both else []


def _float(machine: Arm) -> tuple[list[str], frozenset[str]]:
    """The flags, and the features of the FPU that they name."""
    fpu = _FPUS.get(machine.fpu, machine.fpu)
    if "mve" in machine.features:  # GCC has MVE's floating point only through its modifiers
        return [f"-mfloat-abi={machine.float_abi}", "-mfpu=auto"], frozenset()
    if fpu == "none":  # then softfp passes values as soft does; GCC would use its own default FPU
        return ["-mfloat-abi=soft", "-mfpu=auto"], frozenset()
    return [f"-mfloat-abi={machine.float_abi}", f"-mfpu={fpu}"], FEATURES.of(FPUS[fpu])


def compiler(machine: Arm, target: Target, report: Report) -> list[str]:
    floats, fpu = _float(machine)
    gcc = compiler_of(target, "gcc")
    processor = _processor(machine, gcc, fpu, report)
    by_cpu = processor.startswith("-mcpu")
    bare = load(machine.family).cpu(machine.cpu, gcc) if by_cpu else None
    if machine.float_abi == "softfp" and not (bare and "fpregs" in bare.features):
        floats[0] = "-mfloat-abi=softfp"  # there is no FPU for -mfpu=auto to find
    if processor and not by_cpu:
        warn_of_unknown_cpu(machine, gcc.title_of_lists, machine.arch, report)
    if machine.fpu != "none" or "+sb" in processor:
        report.problems += _misrecorded(machine)
    if not machine.strict_align and version_of(machine.arch) < 6:
        report.problems.append(f"unaligned access on {machine.arch}")
    elif not machine.strict_align and machine.thumb and not has_thumb2(machine.arch):
        report.problems.append("unaligned access in Thumb-1 code")
    if machine.tp not in ("soft", "tpidruro"):
        report.problems.append(f"tp {machine.tp}")
    return [
        f"-m{machine.endian}-endian",
        processor,
        *gcc_tuning(target, report, implied=machine.cpu if by_cpu else None),
        *floats,
        f"-mabi={machine.abi}",
        "-mtp=soft" if machine.tp == "soft" else "-mtp=cp15",
        *([f"-mbranch-protection={kinds}"] if (kinds := _protection(machine)) else []),
    ]


def assembler(machine: Arm, target: Target, report: Report) -> list[str]:
    arch = "xscale" if machine.arch == "xscale" else _ARCHES.get(machine.arch, machine.arch)
    if arch not in assembler_tables.EXTENSIONS:
        report.problems.append(f"the architecture {arch}")
    fpu = _FPUS.get(machine.fpu, machine.fpu)
    offered = set(assembler_tables.EXTENSIONS.get(arch, "").split())
    of_arch = FEATURES.of(compiler_of(target, "gcc").takes.arch_features.get(arch, "dsp"))
    rest = machine.features - of_arch - FEATURES.of(FPUS[fpu]) - _UNSPOKEN
    spelled = {name for name in rest if _OF_THE_ASSEMBLER.get(name) in offered}
    lacking = rest - FEATURES.close(spelled) - features_of_arch(machine.arch)
    report.problems += [*missing(machine, FEATURES.roots(lacking)), *_misrecorded(machine)]
    of_the_core = offered.intersection(assembler_tables.CORES.get(machine.cpu, "").split())
    extensions = sorted({_OF_THE_ASSEMBLER[name] for name in spelled} | of_the_core)
    words = [
        byte_order(machine),
        "+".join([f"-march={'armv6s-m' if arch == 'armv6-m' else arch}", *extensions]),
        f"-mfpu={'softvfp' if fpu == 'none' else fpu}",
        f"-mfloat-abi={machine.float_abi}",
        "-meabi=gnu" if machine.abi == "apcs-gnu" else "-meabi=5",
    ]
    return [*words, "-mthumb"] if machine.thumb else words


def linker(machine: Arm, report: Report) -> list[str]:
    if machine.object_format == "coff":
        return ["-m", "thumb2pe"]
    if machine.endian == "little":
        return ["-m", "armelf_linux_eabi" if machine.os == "linux" else "armelf", "-EL"]
    # To lld armelf is little-endian, and GNU ld has no other for bare metal.
    words = ["-m", "armelfb_linux_eabi", "-EB"] if machine.os == "linux" else ["-EB"]
    # From Armv7 on, and on every M-profile core, only data is big-endian.
    only_data = version_of(machine.arch) >= 7 or profile_of(machine.arch) == "m"
    return [*words, "--be8"] if only_data else words
