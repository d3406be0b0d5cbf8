"""x86 in the GNU tools: what GCC rejects, and how GCC, as and ld spell a tuple."""

from __future__ import annotations

from .._spelling import for_gcc, gcc_knows, gcc_tuning, warn_of_unknown_cpu
from . import tables
from .clang import edits_from, mode
from .fields import FEATURES, in_gccs_32_bit_mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.target import Target, TargetTuple

SPELLED = "endian arch cpu tune abi float_abi code16".split()
_EMULATIONS = {
    "i386": "elf_i386",
    "x32": "elf32_x86_64",
    "x86-64": "elf_x86_64",
    "iamcu": "elf_iamcu",
}
# GCC has no switch for these: they come with the CPU.
_OF_THE_CPU = frozenset(("cmov", "cx8", "invpcid", "vzeroupper"))


def rejected(machine: TargetTuple) -> Iterator[str]:
    if machine.code_model == "kernel" and machine.pic != "none":
        yield "position-independent code in the kernel's code model"
    if machine.code_model in ("medium", "large") and machine.abi == "x32":
        yield f"the {machine.code_model} code model under x32"
    if machine.regparm and machine.arch == "x86-64":
        yield "regparm in 64-bit mode"
    if (
        machine.cf_protection != "none"
        and "cmov" not in machine.features
        and machine.arch == "i386"
    ):
        yield "control-flow protection before the i686"


def compiler(target: Target, problems: list[str], warnings: list[str]) -> list[str]:
    machine = target.tuple
    cpu = machine.cpu
    if not gcc_knows(machine, "-march=", cpu):
        cpu = "i686" if machine.arch == "i386" and "cmov" in machine.features else machine.arch
        warn_of_unknown_cpu(machine, "GCC", cpu, warnings)
    start = FEATURES.of((tables.GCC_CPUS.get(cpu) or tables.CPUS[cpu])[1])
    if machine.arch == "i386":
        start = in_gccs_32_bit_mode(start)
    # One feature implies fewer others here than in clang, so each is named.
    edits = [edit for edit in edits_from(machine, start, every=True) if edit[1:] not in _OF_THE_CPU]
    if machine.arch == "i386":  # it refuses this one where it is of no use
        edits = [edit for edit in edits if edit != "+uintr"]
    # It tunes 64-bit code only for a 64-bit core.
    tunable = machine.arch == "i386" or tables.CPUS.get(machine.tune, ("x86-64",))[0] == "x86-64"
    tuning = (gcc_tuning(target, warnings) if tunable and machine.tune != "x86-64" else []) or [
        "-mtune=generic"
    ]
    if "avx" in machine.features and "xsave" not in machine.features:
        problems.append("AVX without XSAVE")
    if machine.code16 and machine.features & {"bmi", "bmi2", "tbm"}:
        problems.append("BMI or TBM in 16-bit mode")
    soft = ["-msoft-float"] * (machine.float_abi == "soft")
    return [mode(machine), f"-march={cpu}", *tuning, *for_gcc(machine, edits, problems), *soft]


def assembler(target: Target, problems: list[str], warnings: list[str]) -> list[str]:
    abi = target.tuple.abi
    return [
        {"x86-64": "--64", "x32": "--x32"}.get(abi, "--32"),
        *["-march=iamcu"] * (abi == "iamcu"),
    ]


def linker(machine: TargetTuple) -> list[str]:
    if machine.object_format == "coff":
        return ["-m", "i386pep" if machine.arch == "x86-64" else "i386pe"]
    return [
        "-m",
        _EMULATIONS[machine.abi] + "_fbsd" * (machine.os == "freebsd" and machine.abi != "x32"),
    ]
