"""RISC-V extensions, profiles and processors."""

from __future__ import annotations

import re
from collections.abc import Iterable

from compilers import clang, in_use, installed, macros, run, using
from targettuple.model.compiler import USUAL_RELEASES, Refusal

from .probes import (
    cc1_line,
    clang_cpus,
    clang_takes,
    each,
    feature_table,
    gcc_compiles,
    gcc_flags,
    gcc_takes,
    llvm_features,
    register_flags,
    triple_features,
)
from .releases import Survey, table_of
from .writer import Tables, words

GCC = "riscv64-linux-gnu-gcc"
GCC_RELEASES = (12, 14)
EXPERIMENTAL = "-menable-experimental-extensions"
# Features of a core that are not extensions.
ALIGNMENT = ("unaligned-scalar-mem", "unaligned-vector-mem")
OLD_ALIGNMENT = "fast-unaligned-access"  # for both
OTHER_BASES = ("y",)  # CHERI, whose pointers the tuple cannot describe
# An early release wants one of these to be named beside an extension that needs it.
PARTNERS = ("zve32x", "zve64x", "zaamo", "a")
# Extensions that need one of several others.
EITHER = {"xsfvfbfexp16e": ["zvfbfmin", "zvfbfa0p1"]}
# GCC 12 does not list its processors or its tunings.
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
            names |= {"i"} if "e" not in names else set()  # early releases leave it unsaid
            names |= {*ALIGNMENT} if OLD_ALIGNMENT in names else set()
            return width, names - {OLD_ALIGNMENT, "32bit", "64bit", "relax", "experimental"}
    return "", set()


def _gcc_takes(name: str) -> bool:
    marches = (f"rv32{name}", f"rv32i_{name}", f"rv32i_{name}_zve32x")
    return any(gcc_compiles(GCC, f"-march={march}", "-mabi=ilp32e") for march in marches)


def by_clang() -> Survey:
    listed = clang("-target", "riscv64", "--print-supported-extensions").stdout
    extension_list, _, profile_list = listed.partition("Supported Profiles")
    rows = re.findall(r"^    ([a-z]\S*) +(\d+)\.(\d+) +(.*)", extension_list, re.M)
    rows = [row for row in rows if row[0] not in OTHER_BASES]
    versions = {name: f"{major}p{minor}" for name, major, minor, _ in rows}
    experimental = re.findall(r"^    ([a-z]\S*)", extension_list.partition("Experimental")[2], re.M)

    def spellings(name: str) -> list[str]:
        return [f"{name}{versions[name]}_{other}".rstrip("_") for other in EITHER.get(name, [""])]

    refusals: dict[tuple[str, bool], Refusal] = {}

    def closure(name: str) -> set[str]:
        if name in ("i", "e"):
            return {name}
        if name.startswith("zvl"):
            lengths = {other: int(other[3:-1]) for other in versions if other.startswith("zvl")}
            return {other for other, length in lengths.items() if length <= lengths[name]}
        first, *others = (_extensions(f"-march=rv{{}}i_{alone}")[1] for alone in spellings(name))
        # Clang infers C from Zca where they are the same instructions, but nothing needs it.
        if not first:
            found = (_extensions(f"-march=rv{{}}i_{o}_{spellings(name)[0]}")[1] for o in PARTNERS)
            partner, both = next(pair for pair in zip(PARTNERS, found, strict=True) if pair[1])
            refusals[name, True] = Refusal({partner: False})
            return both - _extensions(f"-march=rv{{}}i_{partner}")[1]
        return first.intersection(*others) - {"i", "c"} | {name}

    closures = each(closure, versions)
    registers = register_flags("riscv64")
    closures |= {name: {name} for name in (*ALIGNMENT, *registers.values())}
    narrow = each(
        lambda name: _extensions(f"-march=rv{{}}i_{spellings(name)[0]}")[0] == "rv32",
        versions,
    )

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
    facts: Tables = {
        "VERSIONS": ("dict[str, str]", "Extension -> version.", versions),
        "EXPERIMENTAL": (
            "frozenset[str]",
            "The extensions and profiles that are not ratified, to the usual clang if it has them.",
            frozenset(experimental + unratified) - {*OTHER_BASES} - _known_to_the_usual_clang(),
        ),
        "RV32_ONLY": (
            "frozenset[str]",
            "The extensions that 64-bit cores cannot have.",
            frozenset(filter(narrow.__getitem__, versions)),
        ),
        "PROFILES": (
            "dict[str, tuple[str, str]]",
            "Profile -> (base, extensions).",
            each(profile, profiles),
        ),
        **_tunings(tunings),
        "REGISTER_FLAGS": ("dict[str, str]", "Flag -> the feature that it turns on.", registers),
        **feature_table(closures, descriptions),
    }
    rows_of_cpus = each(lambda name: _row(f"-mcpu={name}"), cpus)  # it lists some that it refuses
    takes = clang_takes("riscv64-linux-gnu").replace(
        cpu_rows={name: row for name, row in rows_of_cpus.items() if row[0]},
        tunings=frozenset(tunings),
        extensions=frozenset(versions),
        experimental=frozenset(experimental + unratified) - {*OTHER_BASES},
        refusals=refusals,
        spelled={} if in_use["clang"] > 18 else {ALIGNMENT[0]: OLD_ALIGNMENT, ALIGNMENT[1]: ""},
    )
    lines = ["riscv64 -march=rv64gcv -mno-strict-align", "riscv64 -fcf-protection"]
    return Survey(takes, {"tables": facts}, lines, frozenset(f"__riscv_{n}" for n in versions))


def _known_to_the_usual_clang() -> frozenset[str]:
    """Nothing, while that is the one being asked."""
    if in_use["clang"] == USUAL_RELEASES["clang"]:
        return frozenset()
    with using("clang", USUAL_RELEASES["clang"]):
        return frozenset(clang("-target", "riscv64", "--print-supported-extensions").stdout.split())


def _tunings(names: Iterable[str]) -> Tables:
    comment = "Any compiler's scheduling models that are no processor."
    return {"TUNINGS": ("frozenset[str]", comment, frozenset(names))}


def _row(flag: str) -> tuple[str, str]:
    width, features = _extensions(flag)
    return width, words(features)


def by_gcc(tables: Tables) -> Survey:
    listed = gcc_flags(GCC)[1]
    cpus = sorted(listed.get("-mcpu=", GCC_CPUS))
    tunings = {*listed.get("-mtune=", GCC_TUNINGS)}
    known = table_of(tables, "VERSIONS")

    def row(name: str) -> tuple[str, str]:
        abi = "-mabi=ilp32" if name in clang_cpus("riscv32") else "-mabi=lp64"
        report = run(installed(GCC), f"-mcpu={name}", abi, "-Q", "--help=target").stdout
        base, *others = re.findall(r"-march=\s+(\S+)", report)[0].split("_")
        arch, features = _row("_".join([f"-march={base}", *filter(known.__contains__, others)]))
        defined = macros([installed(GCC)], f"-mcpu={name}", abi) or {}
        return (
            arch,
            f"{features} {ALIGNMENT[0]}" if "__riscv_misaligned_fast" in defined else features,
        )

    takes = gcc_takes([GCC], {"-mcpu=": cpus, "-mtune=": {*cpus, *tunings}})
    takes = takes.replace(
        values={flag: some for flag, some in takes.values.items() if flag != "-march="},
        cpu_rows=each(row, cpus),
        tunings=frozenset(tunings - {*cpus}),
        extensions=frozenset(name for name, taken in each(_gcc_takes, known).items() if taken),
    )
    return Survey(takes, {"tables": _tunings(takes.tunings)})
