"""What `gcc -Q --help=target` says, as values of our fields and features."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from compilers import in_use
from targettuple.families.arm import tables as arm
from targettuple.families.arm.fields import ARCH_ALIASES
from targettuple.families.mips import tables as mips
from targettuple.families.riscv import isa as riscv
from targettuple.families.x86 import tables as x86

from .facts import Facts
from .lines import last, takes, value

# An option, such as `-mavx` or `-march=` -> whether it is on, or its value.
Report = dict[str, bool | str]

_STATES = {"[enabled]": True, "[disabled]": False}


def parse(text: str) -> Report:
    options = text.partition("\n\n")[0].replace("-march=help", "")
    rows = re.findall(r"^  (-[^\s=<]+=?)\S*[ \t]*(\S*)", options, re.M)
    return {option: _STATES.get(said, said) for option, said in rows}


def facts_of(family: str, report: Report, line: Sequence[str]) -> Facts:
    """By field, and by `feature NAME` for whether a feature is on."""
    return _READERS[family](report, line)


def _switches(report: Report, *fields: str) -> Facts:
    """Fields that are named after their option."""
    return {name: report["-m" + name.replace("_", "-")] for name in fields}


def _endian(big: object) -> str:
    return "big" if big else "little"


def _mips(report: Report, line: Sequence[str]) -> Facts:
    hard = report["-mhard-float"]
    # The report has mips1 for an -march or an -mtune that was not given.
    by_isa = any(re.match(r"-mips(?!16|3d)", flag) for flag in line) and not value(line, "-march=")
    cpu = f"mips{report['-mipsN']}" if by_isa else str(report["-march="])
    # It has compressed code as off even where the macros say that it is on.
    extensions = "dsp dspr2 msa mt crc virt ginv eva".split()
    facts = {
        "endian": _endian(report["-meb"]),
        "abi": {"32": "o32", "64": "n64"}.get(str(report["-mabi="]), report["-mabi="]),
        "cpu": mips.CPU_ALIASES.get(cpu, cpu),
        "float_abi": "hard" if hard else "soft",
        "strict_align": report.get("-mstrict-align", not report["-munaligned-access"]),
        "compact_branches": report["-mcompact-branches="],
        "fix4300": report["-mfix4300"],
        **_switches(report, "single_float", "madd4", "abicalls", "xgot", "check_zero_division"),
        **_switches(report, "local_sdata", "extern_sdata", "embedded_data"),
        "small_data": int(report["-G"]) if any(flag.startswith("-G") for flag in line) else None,
        **{f"feature {name}": report[f"-m{name}"] for name in extensions},
        "feature mips3d": report["-mips3d"],
    }
    if hard:
        facts["fp_mode"] = "xx" if report["-mfpxx"] else "64" if report["-mfp64"] else "32"
        facts["odd_spreg"] = report["-modd-spreg"]
    for name in ("nan", "abs"):
        if report[f"-m{name}="] != "[default]":
            facts[name] = report[f"-m{name}="]
    # With abicalls $gp is taken and every call is long, whatever these two options say.
    for name, on in _switches(report, "gpopt", "long_calls").items():
        facts[name] = on and not report["-mabicalls"]
    tuned = report["-mtune="] != "mips1" or value(line, "-mtune=")
    tune = str(report["-mtune="]) if tuned else cpu
    facts["tune"] = mips.CPU_ALIASES.get(tune, tune)
    return facts


def _arm(report: Report, line: Sequence[str]) -> Facts:
    arch = str(report["-march="]).partition("+")[0]
    cpu = str(report["-mcpu="]).partition("+")[0] or "generic"
    arch = str(ARCH_ALIASES.get(arch, arch))
    if (arch, cpu) == ("iwmmxt", "generic"):
        cpu = "iwmmxt"  # one name for the architecture and its only core
    tune = report["-mtune="] or cpu
    # A core of another architecture only tunes.
    if (takes("arm", "gcc").cpu_rows.get(cpu) or arm.CPUS[cpu])[0] != arch:
        cpu = "generic"
    return {
        "endian": _endian(report["-mbig-endian"]),
        "arch": arch,
        "cpu": cpu,
        "tune": tune,
        "abi": report["-mabi="],
        "float_abi": report["-mfloat-abi="],
        "strict_align": not report["-munaligned-access"],
        "tp": "tpidruro" if report["-mtp="] == "cp15" else report["-mtp="],
        "execute_only": report["-mpure-code"],
        **_switches(report, "thumb", "long_calls", "cmse"),
    }


def _aarch64(report: Report, line: Sequence[str]) -> Facts:
    bits = report["-msve-vector-bits="]
    facts = {
        "endian": _endian(report["-mbig-endian"]),
        "cpu": str(report["-mcpu="]).partition("+")[0] or "generic",
        "ilp32": report["-mabi="] == "ilp32",
        "code_model": report["-mcmodel="],
        "sve_vector_bits": None if bits == "scalable" else int(bits),
        **_switches(report, "strict_align", "outline_atomics"),
    }
    facts["tune"] = report["-mtune="] if value(line, "-mtune=") else facts["cpu"]
    # The report shows this as on until it is turned off, though the default is off.
    if last(line, "-mfix-cortex-a53-835769", "-mno-fix-cortex-a53-835769"):
        facts |= _switches(report, "fix_cortex_a53_835769")
    # Beside -mcpu alone, the report has the built-in -march and not the core's.
    if value(line, "-march=") or not value(line, "-mcpu="):
        facts["arch"] = str(report["-march="]).partition("+")[0] or "armv8-a"
    return facts


def _riscv(report: Report, line: Sequence[str]) -> Facts:
    base, *long = str(report["-march="]).split("_")
    # It does not list all that these include, such as the multiplications of M.
    extensions = riscv.close(
        int(base[2:4]), frozenset({*base[4:], *long} & riscv.FEATURES.rows.keys())
    )
    model = report["-mcmodel="]
    if model == "[default]":  # also for any model with PIC
        model = value(line, "-mcmodel=") or "medlow"
    return {
        "endian": _endian(report["-mbig-endian"]),
        "abi": report["-mabi="],
        "code_model": model,
        "feature unaligned-scalar-mem": not report["-mstrict-align"],
        **_switches(report, "relax", "save_restore"),
        **{f"feature {name}": name in extensions for name in takes("riscv", "gcc").extensions},
    }


def _x86(report: Report, line: Sequence[str]) -> Facts:
    wide = report["-m64"] or report["-mx32"]
    model = report["-mcmodel="]
    facts = {
        "arch": "x86-64" if wide else "i386",
        "abi": "x32" if report["-mx32"] else "x86-64" if wide else "i386",
        "code16": report["-m16"],
        "cpu": report["-march="],
        "tune": report["-mtune="],
        "fpmath": report["-mfpmath="],
        "long_double": next(n for n in (64, 128, 80) if report[f"-mlong-double-{n}"]),
        "align_double": report["-malign-double"],
    }
    if wide:
        is_unsaid = model == "[default]" or in_use["gcc"] == 14
        facts["code_model"] = (value(line, "-mcmodel=") or "small") if is_unsaid else model
        facts["red_zone"] = report["-mred-zone"]
    elif report["-miamcu"]:  # whose ABI itself passes three arguments in registers
        facts["abi"] = "iamcu"
    else:
        facts["regparm"] = int(report["-mregparm="])
    # From release 14 on, the report has these off whatever the code does.
    unreliable = ("-mvzeroupper", "-msahf") if in_use["gcc"] >= 14 else ()
    for option, state in report.items():
        changes = x86.FEATURE_FLAGS.get(option, {})
        is_plain = isinstance(state, bool) and option not in ("-mabm", "-msse4", *unreliable)
        if list(changes.values()) == [True] and is_plain:
            facts[f"feature {next(iter(changes))}"] = state
    return facts


_READERS: dict[str, Callable[[Report, Sequence[str]], Facts]] = {
    "mips": _mips,
    "arm": _arm,
    "aarch64": _aarch64,
    "riscv": _riscv,
    "x86": _x86,
}
