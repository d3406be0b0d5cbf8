"""x86 in the GNU tools: what GCC rejects, and how GCC, as and ld spell a tuple."""

from __future__ import annotations

from .. import load
from .._spelling import compiler_of, for_gcc, gcc_tuning, warn_of_unknown_cpu
from . import tables
from .backend import baseline, usual_long_double
from .clang import CORE, changes_from
from .fields import MODE_FLAGS, X86Tuple, in_gccs_32_bit_mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.compiler import Compiler
    from ...model.problem import Report
    from ...model.target import Target

SPELLED = (*CORE, X86Tuple.long_double)
_EMULATIONS = {
    "i386": "elf_i386",
    "x32": "elf32_x86_64",
    "x86-64": "elf_x86_64",
    "iamcu": "elf_iamcu",
}
# GCC has no switch for these: they come with the CPU.
_OF_THE_CPU = frozenset(("cmov", "cx8", "invpcid", "vzeroupper"))


def rejected(machine: X86Tuple, gcc: Compiler) -> Iterator[str]:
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


def compiler(machine: X86Tuple, target: Target, report: Report) -> list[str]:
    gcc, cpu, narrow = compiler_of(target, "gcc"), machine.cpu, machine.arch == "i386"
    if not gcc.has_value("-march=", cpu):
        cpu = baseline(machine)
        warn_of_unknown_cpu(machine, gcc.title_of_lists, cpu, report)
    start = load(machine.family).cpu(cpu, gcc).features
    if narrow:
        start = in_gccs_32_bit_mode(start)
    # One feature implies fewer others here than in clang, so each is named.
    changes = changes_from(machine, start, every=True)
    for name in _OF_THE_CPU:
        changes.pop(name, None)
    if narrow:  # it refuses this one where it is of no use
        changes.pop("uintr", None)
    if "avx" in machine.features and "xsave" not in machine.features:
        report.problems.append("AVX without XSAVE")
    if machine.code16 and machine.features & {"bmi", "bmi2", "tbm"}:
        report.problems.append("BMI or TBM in 16-bit mode")
    # It tunes 64-bit code only for a 64-bit core.
    tunable = narrow or tables.CPUS.get(machine.tune, ("x86-64",))[0] == "x86-64"
    tuning = gcc_tuning(target, report) if tunable and machine.tune != "x86-64" else []
    if not tunable:
        report.warnings.append(f"{gcc.title} cannot tune 64-bit code for {machine.tune}")
    words = [
        "-m16" if machine.code16 else MODE_FLAGS[machine.abi],
        f"-march={cpu}",
        *(tuning or ["-mtune=generic"]),
        *for_gcc(target, changes, report),
    ]
    if {machine.long_double, usual_long_double(machine.abi, machine.os, machine.libc)} != {80}:
        words.append(f"-mlong-double-{machine.long_double}")
    return [*words, "-msoft-float"] if machine.float_abi == "soft" else words


def assembler(machine: X86Tuple, target: Target, report: Report) -> list[str]:
    if machine.abi == "iamcu":
        return ["--32", "-march=iamcu"]
    return [{"x86-64": "--64", "x32": "--x32"}.get(machine.abi, "--32")]


def linker(machine: X86Tuple, report: Report) -> list[str]:
    if machine.object_format == "coff":
        return ["-m", "i386pep" if machine.arch == "x86-64" else "i386pe"]
    emulation = _EMULATIONS[machine.abi]
    for_freebsd = machine.os == "freebsd" and machine.abi != "x32"
    return ["-m", f"{emulation}_fbsd" if for_freebsd else emulation]
