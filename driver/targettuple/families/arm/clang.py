"""How clang's driver spells an Arm tuple."""

from __future__ import annotations

from ...model.features import on
from .._spelling import compiler_of, raw
from . import tables
from .fields import DIVIDERS, FEATURES, FPU_FEATURES, FPUS, features_of_arch, profile_of, version_of
from .fields import ArmTuple as Arm
from .rules import usual_eabi

TYPE_CHECKING = False
if TYPE_CHECKING:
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
    Arm.strict_align,
)
_DIVIDERS = frozenset(("hwdiv", "hwdiv-arm"))
_APPLE_ARCHES = {
    "armv6k": "armv6",
    "armv5tej": "armv5",
    **{
        arch: f"arm{tables.ARCHES[arch][0]}"
        for arch in "armv4t armv7-a armv7s armv7k armv6-m armv7-m armv7e-m".split()
    },
}


def compiler(machine: Arm, target: Target, report: Report) -> list[str]:
    clang, wanted = compiler_of(target, "clang"), machine.features
    cpu, early = str(target.backend and target.backend.cpu), version_of(machine.arch) < 8
    no_crypto = early or profile_of(machine.arch) == "m"  # its driver drops it there
    of_cpu = FEATURES.of(clang.row(cpu, tables.CPUS)[1])
    start = features_of_arch(machine.arch, clang) if cpu == "generic" else of_cpu
    if cpu != "generic" and not early and "fullfp16" in start:
        start |= {"fp16fml"}
    modifiers, rest = _modifiers(machine, clang, start)
    if no_crypto:
        rest |= wanted & {"aes", "sha2"}
    words = [
        f"-m{machine.endian}-endian",
        *_processor(machine, clang, cpu, modifiers, report),
        f"-mfpu={machine.fpu.removeprefix('crypto-') if no_crypto else machine.fpu}",
        f"-mfloat-abi={machine.float_abi}",
        f"-mabi={machine.abi}",
    ]
    # In a kernel either flag means strict, and clang 18 takes neither.
    if not machine.kernel or (machine.strict_align and clang.release > 18):
        words.append("-mstrict-align" if machine.strict_align else "-mno-strict-align")
    if machine.kernel and not machine.long_calls:
        words.append("-mno-long-calls")
    if machine.os == "watchos" and machine.float_abi != "hard":
        words += _watchos_by_flag(machine)
    if machine.eabi and (machine.eabi != usual_eabi(machine.libc) or target.states(Arm.eabi)):
        words += "-meabi", machine.eabi
    if (start ^ wanted) & _DIVIDERS:
        states = next(
            name for name, row in DIVIDERS.items() if FEATURES.of(row) == wanted & _DIVIDERS
        )
        words.append(f"-mhwdiv={states}")
    if (
        machine.execute_only
        and machine.arch == "armv6-m"
        and machine.pic != "none"
        and target.states(Arm.pic)
    ):
        report.problems.append("execute-only code with PIC on armv6-m")
    return words + raw(target, on(*sorted(rest)))


def _watchos_by_flag(machine: Arm) -> list[str]:
    """Its driver takes soft float there only under a triple that does not name the system."""
    variant = "-simulator" if machine.os_variant == "simulator" else ""
    return ["--target=armv7-apple-darwin", f"-mwatchos{variant}-version-min={machine.os_version}"]


def _modifiers(machine: Arm, clang: Compiler, start: frozenset[str]) -> tuple[str, frozenset[str]]:
    """The modifiers that lead from `start` to the features, and the features that have none."""
    names = {name: name for name in clang.takes.modifiers if name in FEATURES and name != "fp16"}
    names["fullfp16"] = "fp16"
    wanted = machine.features
    have = FEATURES.supported(start - FPU_FEATURES | FEATURES.of(FPUS[machine.fpu]))
    added = sorted(names.keys() & (wanted - have))
    # Clang brings NEON back for an extension that is left on, whatever the FPU.
    surplus = (start - FPU_FEATURES | ({"fp16fml"} if "fullfp16" in added else set())) - wanted
    text = "".join(f"+{names[name]}" for name in added)
    text += "".join(f"+no{names[name]}" for name in sorted(names.keys() & surplus))
    # A modifier does not bring the version of the FPU that it needs.
    brought = FEATURES.close(added) - (FPU_FEATURES - {"fullfp16", "fpregs"})
    return text, wanted - have - brought - _DIVIDERS


def _processor(
    machine: Arm, clang: Compiler, cpu: str, modifiers: str, report: Report
) -> list[str]:
    arch = machine.arch
    if arch == "iwmmxt2" or (arch, cpu) == ("iwmmxt", "generic"):
        report.problems.append(f"the architecture {arch}")
    if machine.object_format == "macho":
        if arch not in _APPLE_ARCHES:
            why = "on Apple's systems, where the triple alone chooses"
            report.problems.append(f"cpu {cpu}{modifiers} {why}")
        if profile_of(arch) == "m" and machine.os != "none":
            report.problems.append(
                f"{machine.os} on an M-profile core, which it takes for bare metal"
            )
        usual = "cortex-a7" if arch == "armv7k" else clang.takes.usual_cpus.get(arch, "generic")
        words = ["-arch", _APPLE_ARCHES.get(arch, "")]
        return [*words, f"-mcpu={cpu}{modifiers}"] if cpu != usual or modifiers else words
    if cpu == "generic":
        return [f"-march={arch}{modifiers}", "-mcpu=generic"]
    return [f"-mcpu={cpu}{modifiers}", *(["-march=armv7k"] if arch == "armv7k" else [])]
