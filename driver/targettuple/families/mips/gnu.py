"""MIPS in the GNU tools: what GCC rejects, and how GCC, as and ld spell a tuple."""

from __future__ import annotations

from .. import load
from .._spelling import byte_order, changes, compiler_of, for_gcc, warn_of_unknown_cpu
from .clang import CORE, abi, fpu
from .fields import ISAS
from .fields import MipsTuple as Mips

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.compiler import Compiler
    from ...model.problem import Report
    from ...model.target import Target

SPELLED = (*CORE, Mips.small_data)
_FIRST_RELEASES = {**dict.fromkeys("dsp mt eva virt msa".split(), 2), "crc": 6, "ginv": 6}
_EMULATIONS = {"o32": "elf32{}tsmip", "n32": "elf32{}tsmipn32", "n64": "elf64{}tsmip"}


def rejected(machine: Mips, gcc: Compiler) -> Iterator[str]:
    features, hard = machine.features, machine.float_abi == "hard"
    wide, release = machine.abi in ("n32", "n64"), ISAS[machine.arch].release
    if "mips16" in features and wide and (machine.abicalls or hard):
        yield f"MIPS16 code with abicalls or hard float under {machine.abi}"
    if "mips3d" in features and machine.fp_mode != "64":
        yield "MIPS-3D without 64-bit FPU registers"
    if "mips3d" in features and (release in (0, 6) or machine.arch == "mips32"):
        yield f"MIPS-3D on {machine.arch}"
    if features >= {"mips16", "micromips"}:
        yield "MIPS16 together with microMIPS"
    if features >= {"mips16", "msa"}:
        yield "MSA in MIPS16 code"
    if features >= {"mt", "micromips"}:
        yield "the extension mt in microMIPS code"
    if release == 6 and features & {"mips16", "micromips"}:
        yield "compressed code on release 6"
    if machine.single_float and machine.fp_mode not in (None, "32"):
        yield f"-mfp{machine.fp_mode} with single float"
    if wide and machine.single_float and not release:
        yield f"single float under {machine.abi} before MIPS64"
    of_micromips = {"dsp", "eva", "virt"} if "micromips" in features else set()
    for name in sorted(features & _FIRST_RELEASES.keys() - of_micromips):
        if release < _FIRST_RELEASES[name]:
            yield f"the extension {name} on {machine.arch}"
    if machine.abi == "eabi" and (
        machine.abicalls or (machine.fp_mode == "64" and ISAS[machine.arch].bits == 32)
    ):
        yield "the EABI with abicalls, or with FPU registers wider than the others"
    if release < 2 and "2008" in (machine.nan, machine.abs):
        yield f"IEEE 754-2008 on {machine.arch}"
    if hard and machine.cpu == "r5900" and not machine.single_float:
        yield "double float on the R5900"


def _shared(machine: Mips, target: Target, tool: str, report: Report) -> list[str]:
    gcc, release = compiler_of(target, "gcc"), ISAS[machine.arch].release
    cpu = machine.cpu if gcc.has_value("-march=", machine.cpu) else machine.arch
    warn_of_unknown_cpu(machine, gcc.title_of_lists if tool == "GCC" else tool, cpu, report)
    if cpu == "mips5" and tool == "GCC":
        report.problems.append("MIPS V")
    words = [byte_order(machine), f"-march={cpu}", abi(machine)]
    # Single float brings 32-bit registers where they may not be asked for.
    implied = machine.single_float and (machine.abi != "o32" or release == 6)
    words += (word for word in fpu(machine) if word != "-mfp32" or not implied)
    if machine.float_abi == "hard" and machine.abi == "o32" and release:
        words.append("-modd-spreg" if machine.odd_spreg else "-mno-odd-spreg")
    if machine.float_abi == "soft" and cpu.startswith("loongson"):
        words.append("-mno-loongson-mmi")
    start = load(machine.family).cpu(cpu, gcc).features
    if start - machine.features:  # told to drop one of a core's extensions, GCC drops them all
        start -= machine.features - {"cnmips", "cnmipsp"}
    return words + for_gcc(target, changes(machine, start), report)


def compiler(machine: Mips, target: Target, report: Report) -> list[str]:
    words = [*_shared(machine, target, "GCC", report), f"-mabs={machine.abs}"]
    if compiler_of(target, "gcc").has_value("-march=", machine.tune):
        words.append(f"-mtune={machine.tune}")
    if not machine.abicalls:
        words.append("-mgpopt" if machine.gpopt else "-mno-gpopt")
    return words + _small_data(machine)


def _small_data(machine: Mips) -> list[str]:
    """With abicalls there is no small data, and the assembler refuses a size for it."""
    return [] if machine.small_data is None or machine.abicalls else [f"-G{machine.small_data}"]


def assembler(machine: Mips, target: Target, report: Report) -> list[str]:
    report.problems += rejected(machine, compiler_of(target, "gcc"))
    words = _shared(machine, target, "GNU as", report)
    if machine.abicalls:
        words.append("-call_nonpic" if machine.pic == "none" else "-KPIC")
    else:
        words.append("-non_shared")
    if machine.xgot:
        words.append("-xgot")
    return words + _small_data(machine)


def linker(machine: Mips, report: Report) -> list[str]:
    if machine.abi not in _EMULATIONS or machine.object_format != "elf":
        return []
    emulation = _EMULATIONS[machine.abi].format(machine.endian[0])
    return [
        "-m",
        f"{emulation}_fbsd" if machine.os == "freebsd" else emulation,
        byte_order(machine),
    ]
