"""Arm architectures, processors, FPUs and extensions."""

from __future__ import annotations

import os
import re
from collections.abc import Container, Iterable
from functools import partial

from compilers import clang, in_use, installed, macros, run, upstream_clang
from targettuple.model.compiler import USUAL_RELEASES

from .probes import (
    as_changes,
    cc1_line,
    clang_cpus,
    clang_takes,
    each,
    enabled,
    feature_table,
    gcc_assembly,
    gcc_choices,
    gcc_flags,
    gcc_takes,
    llvm_features,
    roots,
    triple_features,
    values_of,
)
from .releases import Survey, table_of
from .writer import Tables, words

TRIPLE = "arm-none-eabi"
GCC = "arm-none-eabi-gcc"
GCC_RELEASES = (12, 14)
# No tool prints what Arm's features need, so this follows the architecture manual. An FPU version
# comes in four forms: with 16 or 32 registers (d16), and with or without double precision (sp).
NEEDS = {
    "fpregs": "",
    **dict.fromkeys("fp16 d32 crc dsp hwdiv hwdiv-arm ras sb lob pacbti".split(), ""),
    **dict.fromkeys((f"cdecp{number}" for number in range(8)), ""),
    **dict.fromkeys("mp trustzone".split(), ""),
    "virtualization": "hwdiv hwdiv-arm",
    "fp64": "fpregs",
    "vfp2sp": "fpregs",
    "vfp2": "vfp2sp fp64",
    "vfp3d16sp": "vfp2sp",
    "vfp3d16": "vfp3d16sp vfp2",
    "vfp3sp": "vfp3d16sp d32",
    "vfp3": "vfp3d16 vfp3sp",
    "vfp4d16sp": "vfp3d16sp fp16",
    "vfp4d16": "vfp4d16sp vfp3d16",
    "vfp4sp": "vfp4d16sp vfp3sp",
    "vfp4": "vfp4d16 vfp4sp vfp3",
    "fp-armv8d16sp": "vfp4d16sp",
    "fp-armv8d16": "fp-armv8d16sp vfp4d16",
    "fp-armv8sp": "fp-armv8d16sp vfp4sp",
    "fp-armv8": "fp-armv8d16 fp-armv8sp vfp4",
    "fullfp16": "fp-armv8d16sp",
    "fp16fml": "fullfp16 neon",
    "neon": "vfp3",
    **dict.fromkeys("sha2 aes dotprod bf16 i8mm".split(), "neon"),
    "mve": "dsp fpregs",
    "mve.fp": "mve fullfp16",
}
SYSTEM_INSTRUCTIONS = {"sec": "smc #0", "mp": "pldw [r0]", "virt": "hvc #0"}
# Neither compiler lists these.
OTHER_FPUS = "none softvfp fp-armv8-fullfp16-d16 fp-armv8-fullfp16-sp-d16".split()
OTHER_ARCHES = ["iwmmxt", "iwmmxt2", "xscale"]
# A core with no scheduling model of its own borrows one, and nothing else.
TUNED_AS = {"krait": ["cortex-a9"]}
GCC_MACROS = {
    "__ARM_FEATURE_DSP": "dsp",
    "__ARM_FEATURE_CRC32": "crc",
    "__ARM_FEATURE_DOTPROD": "dotprod",
    "__ARM_FEATURE_FP16_SCALAR_ARITHMETIC": "fullfp16",
    "__ARM_FEATURE_FP16_FML": "fp16fml",
    "__ARM_FEATURE_BF16_VECTOR_ARITHMETIC": "bf16",
    "__ARM_FEATURE_MATMUL_INT8": "i8mm",
    "__ARM_FEATURE_MVE": "mve",
}
GCC_ARCH_NAMES = {
    "armv6z": "armv6kz",
    "armv6zk": "armv6kz",
    "armv6s-m": "armv6-m",
    "armv6j": "armv6",
}
# GCC's armv7 is what the three profiles share. It has no instruction that armv7-m lacks.
GCC_ARCH_NAMES |= {"armv7": "armv7-a"}
# Extensions with no macro, which change only what the assembler takes.
SILENT_EXTENSIONS = {"mp": "mp", "sec": "trustzone", "sb": "sb", "pacbti": "pacbti"}
ASSEMBLER = "arm-none-eabi-as"
ASSEMBLER_EXTENSIONS = [
    *"crc dsp dotprod fp16 fp16fml i8mm bf16 mve mve.fp mp pacbti idiv sec virt".split(),
    *(f"cdecp{number}" for number in range(8)),
]
OF_THE_ARCH = (
    r"__ARM_ARCH($|_(?!EXT))|__ARM_32BIT|__GCC_HAVE_SYNC"
    r"|__ARM_FEATURE_(CLZ|LDREX|SAT|QBIT|COPROC|QRDMX|COMPLEX)"
)
_ARMV5TE = {
    "__ARM_ARCH": "5",
    "__ARM_ARCH_5TE__": "1",
    "__ARM_ARCH_ISA_THUMB": "1",
    "__ARM_FEATURE_CLZ": "1",
    "__ARM_FEATURE_COPROC": "0x7",
}
# Clang garbles these: an empty value removes the macro.
MACRO_CORRECTIONS = {
    "armv7k": {"__ARM_ARCH_7": "", "__ARM_ARCH_7A__": "1", "__ARM_FEATURE_COPROC": "0xf"},
    "iwmmxt": _ARMV5TE,
    "iwmmxt2": {**_ARMV5TE, "__ARM_ARCH_4T__": ""},
}


def _closure(name: str) -> set[str]:
    return {name}.union(*map(_closure, NEEDS[name].split()))


CLOSURES = {name: _closure(name) for name in NEEDS}


def _row(features: set[str]) -> str:
    return roots(features & NEEDS.keys(), CLOSURES)


def _driver_edits(*flags: str) -> list[str]:
    return values_of("-target-feature", cc1_line(TRIPLE, *flags))


def _fpu(name: str) -> str | None:
    edits = _driver_edits("-march=armv8-a", f"-mfpu={name}")
    return _row(enabled(edits)) if edits else None


def _arch(name: str) -> tuple[str, str] | None:
    line = cc1_line(TRIPLE, f"-march={name}")
    if not line:
        return None
    word = values_of("-triple", line)[0].partition("-")[0]
    features = triple_features(TRIPLE, f"-march={name}", "-mcpu=generic")
    # LLVM's triples have no word for the XScale's successors.
    return re.sub("^(arm|thumb)", "", word), _row(features)


def _arch_macros(name: str) -> str:
    defined = (
        macros(
            [upstream_clang(), "--no-default-config", "-target", TRIPLE],
            f"-march={name}",
            "-mfpu=none",
        )
        or {}
    )
    defined |= MACRO_CORRECTIONS.get(name, {})
    return words(
        f"{macro}={value}".removesuffix("=1")
        for macro, value in defined.items()
        if re.match(OF_THE_ARCH, macro) and value
    )


def _assembler_takes(arch: str) -> list[str]:
    def takes(extension: str) -> bool:
        march = f"-march={arch}+{extension}".rstrip("+")
        return not run(installed(ASSEMBLER), march, "-o", os.devnull).returncode

    return list(filter(takes, ["", *ASSEMBLER_EXTENSIONS])) if takes("") else []


def _assemblers_core(name: str) -> str:
    """The extensions for system software that GNU as allows on a core."""
    command = installed(ASSEMBLER), f"-mcpu={name}", "-o", os.devnull
    return words(
        extension
        for extension, instruction in SYSTEM_INSTRUCTIONS.items()
        if not run(*command, stdin=f"{instruction}\n").returncode
    )


def _cpu(name: str) -> tuple[str, ...]:
    features = triple_features(TRIPLE, f"-mcpu={name}")
    arch = next((f for f in features if f.startswith("armv") or f in OTHER_ARCHES), name)
    return arch, _row(features), *TUNED_AS.get(name, ())


def _modifier(name: str) -> dict[str, bool]:
    """What the driver passes for an extension that it does not pass without it."""
    edits: set[str] = set()
    for arch, fpu in (
        ("-march=armv8-a", "-mfpu=fp-armv8"),
        ("-march=armv8-a+fp16fml", "-mfpu=crypto-neon-fp-armv8"),
    ):
        edits |= set(_driver_edits(f"{arch}+{name}", fpu)) - set(_driver_edits(arch, fpu))
    sign = "-" if name.startswith("no") else "+"
    return as_changes(sorted(edit for edit in edits if edit[1:] in NEEDS and edit[0] == sign))


def _by_gcc(flag: str, fpus: dict[str, str]) -> tuple[str, set[str]]:
    flags = flag, "-mfloat-abi=softfp", "-mfpu=auto"
    in_arm = macros([installed(GCC)], *flags, "-marm")
    in_thumb = macros([installed(GCC)], *flags, "-mthumb")
    defined = (in_thumb or {}) | (in_arm or {})
    text = gcc_assembly(GCC, *flags, "-marm" if in_arm else "-mthumb")
    arch, fpu = (re.findall(rf"\.{key} (\S+)", text)[0] for key in ("arch", "fpu"))
    features = {name for macro, name in GCC_MACROS.items() if macro in defined}
    features |= set(fpus[fpu].split())
    features |= {"hwdiv"} if "__ARM_FEATURE_IDIV" in (in_thumb or {}) else set()
    arm_state = in_arm and "__ARM_ARCH_ISA_ARM" in in_arm
    features |= {"hwdiv-arm"} if arm_state and "__ARM_FEATURE_IDIV" in (in_arm or {}) else set()
    features |= {"mve.fp"} if defined.get("__ARM_FEATURE_MVE") == "3" else set()
    coprocessors = int(defined.get("__ARM_FEATURE_CDE_COPROC", "0"), 0)
    features |= {f"cdecp{bit}" for bit in range(8) if coprocessors >> bit & 1}
    if arch == "armv7-a" and "hwdiv-arm" in features:
        arch = "armv7ve"
    return GCC_ARCH_NAMES.get(arch, arch), set().union(*(CLOSURES[name] for name in features))


def by_clang() -> Survey:
    descriptions = llvm_features("arm")
    gcc_fpus = sorted(gcc_flags(GCC)[1]["-mfpu="] - {"auto"})
    fpus = {
        name: row for name, row in each(_fpu, [*gcc_fpus, *OTHER_FPUS]).items() if row is not None
    }
    names = [name for name in descriptions if name.startswith("armv")] + OTHER_ARCHES
    arches = {
        name: row for name, row in each(_arch, names).items() if row and name not in GCC_ARCH_NAMES
    }
    listed = clang("-target", TRIPLE, "--print-supported-extensions").stdout
    extensions = re.findall(r"^    ([a-z]\S*)", listed, re.M)

    facts: Tables = {
        "ARCHES": (
            "dict[str, tuple[str, str]]",
            "Architecture -> (its spelling in a triple, features).",
            arches,
        ),
        "FPUS": ("dict[str, str]", "FPU -> features.", fpus),
        **feature_table(CLOSURES, descriptions),
    }
    llvm = clang_takes(
        "armv7a-linux-gnueabihf", "thumbv8m.main-none-eabi -mcmse", "armv7-apple-ios"
    ).replace(
        cpu_rows=each(_cpu, clang_cpus("arm")) | {"generic": ("", "")},
        usual_cpus=each(_usual_cpu, arches),
        modifiers=each(_modifier, [prefix + name for name in extensions for prefix in ("", "no")]),
    )
    macros: Tables = {
        "ARCHES": (
            "dict[str, str]",
            "The predefined macros that depend on the architecture alone.",
            each(_arch_macros, arches),
        )
    }
    lines = [f"{TRIPLE} -mfloat-abi=softfp -mcpu={name}" for name in llvm.cpu_rows]
    lines += (f"{TRIPLE} -mfloat-abi=softfp -march={name}" for name in arches)
    return Survey(llvm, {"tables": facts, "macro_tables": macros}, lines)


def by_gcc(tables: Tables) -> Survey:
    fpus, arches = table_of(tables, "FPUS"), table_of(tables, "ARCHES")
    gcc_arches, gcc_cpus = gcc_choices(GCC, "-march=?"), gcc_choices(GCC, "-mcpu=?")
    flags = {name: f"-march={name}" for name in gcc_arches} | {n: f"-mcpu={n}" for n in gcc_cpus}
    plain = each(lambda name: _by_gcc(flags[name], fpus), flags)
    offered = each(lambda name: gcc_choices(GCC, f"{flags[name]}+?"), flags)

    def gcc_modifier(owner: str, modifier: str) -> str:
        if modifier.startswith("no"):
            return ""
        added = _by_gcc(f"{flags[owner]}+{modifier}", fpus)[1] - plain[owner][1]
        return _row(added) or SILENT_EXTENSIONS.get(modifier, "")

    values = {"-march=": gcc_arches, "-mcpu=": gcc_cpus, "-mtune=": gcc_cpus}
    takes = gcc_takes([GCC, "arm-linux-gnueabihf-gcc"], values).replace(
        # No macro shows PACBTI, which a core has if it can be turned off.
        cpu_rows={
            name: (plain[name][0], _row(plain[name][1] | _silent(offered[name])))
            for name in gcc_cpus
        },
        # In GCC, an architecture's FPU must be asked for.
        arch_features={name: _row(plain[name][1]) for name in gcc_arches if name in arches},
        usual_cpus={"iwmmxt": "iwmmxt"},  # both an architecture and its one core
        modifiers_of={
            name: each(partial(gcc_modifier, name), offered[name])
            for name in flags
            if offered[name]
        },
    )
    is_usual = in_use["gcc"] == USUAL_RELEASES["gcc"]  # the assembler is the one that goes with it
    return Survey(takes, {"assembler_tables": _assembler(arches, gcc_cpus)} if is_usual else {})


def _silent(modifiers: Container[str]) -> set[str]:
    return {"pacbti"} if "nopacbti" in modifiers else set()


def _usual_cpu(arch: str) -> str:
    return values_of("-target-cpu", cc1_line(TRIPLE, f"-march={arch}"))[0]


def _assembler(arches: Iterable[str], cpus: Iterable[str]) -> Tables:
    extensions = each(_assembler_takes, arches).items()
    return {
        "EXTENSIONS": (
            "dict[str, str]",
            "The architectures that GNU as knows, with the extensions that it takes on each.",
            {name: words(filter(None, taken)) for name, taken in extensions if taken},
        ),
        "CORES": (
            "dict[str, str]",
            "The extensions for system software that it allows on a core, and no compiler lists.",
            {name: row for name, row in each(_assemblers_core, cpus).items() if row},
        ),
    }
