"""RISC-V extensions, profiles and processors."""

from __future__ import annotations

import re

from compilers import clang, installed, run

from .probes import (
    cc1_line,
    clang_cpus,
    clang_takes,
    each,
    family_modules,
    feature_table,
    gcc_compiles,
    gcc_takes,
    llvm_features,
    register_flags,
    roots,
    triple_features,
)
from .writer import Modules, Tables, words

GCC = "riscv64-linux-gnu-gcc"
EXPERIMENTAL = "-menable-experimental-extensions"
# Features of a core that are not extensions.
ALIGNMENT = ("unaligned-scalar-mem", "unaligned-vector-mem")
# Extensions that need one of several others.
EITHER = {"xsfvfbfexp16e": ["zvfbfmin", "zvfbfa0p1"]}
# GCC does not list its processors or its tunings.
GCC_CPUS = """
    sifive-e20 sifive-e21 sifive-e24 sifive-e31 sifive-e34 sifive-e76 sifive-s21 sifive-s51
    sifive-s54 sifive-s76 sifive-u54 sifive-u74
""".split()
GCC_TUNINGS = "rocket sifive-3-series sifive-5-series sifive-7-series thead-c906 size".split()


def _extensions(*flags: str) -> tuple[str, set[str]]:
    for bits in ("64", "32"):
        found = triple_features(f"riscv{bits}", EXPERIMENTAL, *(f.format(bits) for f in flags))
        if found:
            width = "rv64" if "64bit" in found else "rv32"
            names = {name.removeprefix("experimental-") for name in found}
            return width, names - {"32bit", "64bit", "relax", "experimental"}
    return "", set()


def _gcc_takes(name: str) -> bool:
    marches = (f"rv32{name}", f"rv32i_{name}", f"rv32i_{name}_zve32x")
    return any(gcc_compiles(GCC, f"-march={march}", "-mabi=ilp32e") for march in marches)


def modules() -> Modules:
    listed = clang("-target", "riscv64", "--print-supported-extensions").stdout
    extension_list, profile_list = listed.split("Supported Profiles")
    rows = re.findall(r"^    ([a-z]\S*) +(\d+)\.(\d+) +(.*)", extension_list, re.M)
    versions = {name: f"{major}p{minor}" for name, major, minor, _ in rows}
    experimental = re.findall(r"^    ([a-z]\S*)", extension_list.partition("Experimental")[2], re.M)

    def spellings(name: str) -> list[str]:
        return [f"{name}{versions[name]}_{other}".rstrip("_") for other in EITHER.get(name, [""])]

    def closure(name: str) -> set[str]:
        if name in ("i", "e"):
            return {name}
        if name.startswith("zvl"):
            lengths = {other: int(other[3:-1]) for other in versions if other.startswith("zvl")}
            return {other for other, length in lengths.items() if length <= lengths[name]}
        first, *others = (_extensions(f"-march=rv{{}}i_{alone}")[1] for alone in spellings(name))
        # Clang infers C from Zca where they are the same instructions, but nothing needs it.
        return first.intersection(*others) - {"i", "c"} | {name}

    closures = each(closure, versions)
    if lonely := [name for name, found in closures.items() if not found]:
        raise SystemExit(f"add {lonely} to EITHER: they are not valid on their own")
    registers = register_flags("riscv64")
    closures |= {name: {name} for name in (*ALIGNMENT, *registers.values())}
    narrow = each(
        lambda n: not triple_features("riscv64", EXPERIMENTAL, f"-march=rv64i_{spellings(n)[0]}"),
        versions,
    )

    def row(flag: str) -> tuple[str, str]:
        width, features = _extensions(flag)
        return width, roots(features, closures)

    def gcc_row(name: str) -> tuple[str, str]:
        abi = "-mabi=ilp32" if name in clang_cpus("riscv32") else "-mabi=lp64"
        report = run(installed(GCC), f"-mcpu={name}", abi, "-Q", "--help=target").stdout
        return row("-march=" + re.findall(r"-march=\s+(\S+)", report)[0])

    def profile(name: str) -> tuple[str, str]:
        """What a profile names itself is an error to repeat; what that implies is not."""
        width, features = _extensions(f"-march={name}")
        repeated = {f: f"-march={name}_{f}{versions[f]}" for f in features}
        return width, words(
            f for f in features if not cc1_line("riscv64", EXPERIMENTAL, repeated[f])
        )

    profiles = re.findall(r"^    (rv\S+)", profile_list, re.M)
    cpus = clang_cpus("riscv32") + clang_cpus("riscv64")
    tunings = {*clang_cpus("riscv32", "-tune-cpu"), *clang_cpus("riscv64", "-tune-cpu")} - {*cpus}
    descriptions = llvm_features("riscv64") | {name: text for name, _, _, text in rows}
    unratified = re.findall(r"^    (rv\S+)", profile_list.partition("Experimental")[2], re.M)
    rv32_only = (
        n for n in versions if narrow[n] and n not in ("i", "e") and not n.startswith("zvl")
    )
    facts: Tables = {
        "VERSIONS": ("dict[str, str]", "Extension -> version.", versions),
        "EXPERIMENTAL": (
            "frozenset[str]",
            "The extensions and profiles that are not ratified.",
            frozenset(experimental + unratified),
        ),
        "RV32_ONLY": (
            "frozenset[str]",
            "The extensions that 64-bit cores cannot have.",
            frozenset(rv32_only),
        ),
        "PROFILES": (
            "dict[str, tuple[str, str]]",
            "Profile -> (base, extensions).",
            each(profile, profiles),
        ),
        "TUNINGS": (
            "frozenset[str]",
            "Either compiler's scheduling models that are no processor.",
            frozenset((*tunings, *GCC_TUNINGS)),
        ),
        "REGISTER_FLAGS": ("dict[str, str]", "Flag -> the feature that it turns on.", registers),
        **feature_table(closures, descriptions),
    }
    llvm = clang_takes("riscv64-linux-gnu").replace(
        tunings=frozenset(tunings), extensions=frozenset(versions)
    )
    gcc = gcc_takes([GCC], {"-mcpu=": GCC_CPUS, "-mtune=": GCC_CPUS + GCC_TUNINGS}).replace(
        tunings=frozenset(GCC_TUNINGS),
        extensions=frozenset(name for name, taken in each(_gcc_takes, versions).items() if taken),
    )
    by_clang = each(lambda name: row(f"-mcpu={name}"), cpus)
    return family_modules(facts, (llvm, by_clang), (gcc, each(gcc_row, GCC_CPUS)))
