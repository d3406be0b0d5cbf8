"""AArch64 command lines, and the rules that recognise our departures from clang on them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from random import Random

from compilers import in_use
from targettuple.families.aarch64 import fields, tables

from .departure import WARNED, Ask, Departure
from .facts import Facts, enabled
from .lines import (
    ENDIAN_FLAGS,
    both_ways,
    draw_line,
    features_of,
    known,
    last,
    retarget,
    takes,
    value,
    with_features,
    with_modifiers,
    without,
)
from .observe import Observation

TRIPLES = (
    "aarch64-linux-gnu aarch64-none-elf aarch64-unknown-linux-gnu "
    * 5
    + "aarch64_be-linux-gnu aarch64_be-none-elf aarch64-linux-musl aarch64-oe-linux aarch64 "
    "aarch64-linux-gnu_ilp32 aarch64-linux-android aarch64-linux-android30 aarch64-linux-ohos "
    "aarch64-freebsd aarch64-unknown-netbsd aarch64-openbsd aarch64-fuchsia aarch64-rtems "
    "arm64-apple-macos arm64-apple-macos14 aarch64-apple-darwin arm64-apple-darwin23 "
    "arm64-apple-ios "
    "arm64-apple-ios17.0-simulator arm64e-apple-ios arm64_32-apple-watchos arm64-apple-tvos "
    "arm64-apple-xros arm64-apple-ios-macabi aarch64-pc-windows-msvc aarch64-w64-mingw32 "
    "arm64-apple-ios18 arm64-apple-ios26 arm64-apple-watchos arm64_32-apple-watchos26 "
    "arm64ec-pc-windows-msvc aarch64-linux-pauthtest"
).split()
CLANG = takes("aarch64", "clang")
LLVM_CPUS = sorted(CLANG.cpus)
COMMON = "crypto crc fp simd fp16 sve sve2 lse aes sha2 sha3 dotprod".split()
MODIFIERS = [
    prefix + name for name in (*COMMON * 8, *sorted(CLANG.extensions)) for prefix in ("", "", "no")
]
SWITCHES = [
    *both_ways("unaligned-access strict-align outline-atomics fix-cortex-a53-835769 execute-only"),
    *"-mgeneral-regs-only -mgeneral-regs-only -mcrc -mnocrc".split(),
    *"-ffixed-x18 -ffixed-x9 -fcall-saved-x10".split(),
    *(f"-mtp={place}" for place in "el0 el1 tpidr_el2 tpidrro_el0".split()),
    *(
        f"-mbranch-protection={kind}"
        for kind in "none bti pac-ret+leaf+b-key standard pac-ret+pc gcs".split()
    ),
    *(f"-mcmodel={model}" for model in ("tiny", "small", "large")),
    *"-msign-return-address=all -msve-vector-bits=256 -msve-vector-bits=scalable".split(),
]
_APPLE_DEFAULTS = ("apple-m1", "apple-s4", "apple-s6", "apple-s9")
_ILP32 = {
    "pointer_bits": 32,
    "long_bits": 32,
    **{f"macro __SIZEOF_{name}__": "4" for name in ("POINTER", "LONG", "SIZE_T", "PTRDIFF_T")},
    **{"macro _ILP32": "1", "macro __ILP32__": "1", "macro _LP64": None, "macro __LP64__": None},
}
# By the Arm C Language Extensions: __ARM_FEATURE_<name> -> the feature that it announces.
_MACRO_NEEDS = {
    "QRDMX": "rdm",
    "COMPLEX": "complxnum",
    "JCVT": "jsconv",
    "PAUTH": "pauth",
    "CRC32": "crc",
    "ATOMICS": "lse",
    "DOTPROD": "dotprod",
    "MATMUL_INT8": "i8mm",
    **dict.fromkeys(("BF16", "BF16_VECTOR_ARITHMETIC", "BF16_SCALAR_ARITHMETIC"), "bf16"),
    "SVE2": "sve2",
    "SVE_BF16": "bf16",
    "SVE_MATMUL_INT8": "i8mm",
    "BTI": "bti",
    "RCPC": "rcpc",
    "FP16_SCALAR_ARITHMETIC": "fullfp16",
    "FP16_VECTOR_ARITHMETIC": "fullfp16",
}


def draw(random: Random) -> list[str]:
    def some(flag: str, names: Sequence[str]) -> list[str]:
        return [flag + with_modifiers(random, name, MODIFIERS) for name in random.sample(names, 2)]

    return draw_line(
        random,
        random.choice(TRIPLES),
        (0.1, ENDIAN_FLAGS),
        (0.45, some("-march=", known("aarch64", tables.ARCHES))),
        (0.45, some("-mcpu=", LLVM_CPUS)),
        (0.12, [f"-mtune={cpu}" for cpu in LLVM_CPUS]),
        (0.08, [f"-mabi={abi}" for abi in "aapcs darwinpcs aapcs-soft lp64".split()]),
        (0.4, SWITCHES),
    )


def implied(facts: Facts, features: set[str]) -> set[str]:
    found = set(fields.FEATURES.close(features & tables.FEATURES.keys()))
    for arch, (versions, _) in tables.ARCHES.items():
        if arch.removeprefix("arm").replace("-", "") in features:
            found |= {*versions.split()}
            # The backend has these with the version, though the driver does not list them.
            if in_use["clang"] == 18:
                found |= fields.features_of_arch(arch) & {"bti", "flagm", "predres", "sb", "ssbs"}
    # LLVM's name for the group, which adds nothing to its members, and two that only tune.
    found |= {"crypto", "zcm", "zcz"}
    if "fp8" in found:  # which later releases made a part of it
        found.add("fpmr")
    if in_use["clang"] == 18 and facts.get("cpu") in CLANG.cpus:  # and these with the core's
        found |= features_of("aarch64", facts["cpu"]) & {"flagm", "predres", "sb", "ssbs"}
        found |= {"v8a"} if facts["cpu"] == "generic" else set()
    return found


def departures(line: Sequence[str], ask: Ask) -> Iterator[Departure]:
    clang = ask(line)
    if value(line, "-mabi=") == "lp64":
        meant = retarget(without(line, "-mabi="), line[1].replace("_ilp32", "").replace("_32", ""))
        yield Departure(3, "rejects GCC's name for the ABI", meant)
    if re.search("arm64_32|ilp32", line[1]) and value(line, "-mcmodel=") == "small":
        yield Departure(
            3, "rejects the default code model when it is named", without(line, "-mcmodel=")
        )
    if "data layout" in clang.get("error", "") and "ilp32" in line[1]:
        yield Departure(7, "cannot compile for ILP32 before release 22", values={"outcome": WARNED})
    if "error" in clang:
        return
    macros = clang["macros"]
    yield from wchar_on_windows(line, clang)
    signing = last(line, "-mbranch-protection=", "-msign-return-address=")
    if "openbsd" in line[1] and signing.startswith("-msign"):
        kind = {"all": "pac-ret+leaf", "non-leaf": "pac-ret"}.get(signing.partition("=")[2], "none")
        meant = [*line, f"-mbranch-protection={kind}"]
        yield Departure(1, "keeps OpenBSD's BTI under one spelling of a flag", meant)
    if "-p:32:32" in clang["data_layout"] and macros["__SIZEOF_POINTER__"] == "8":
        yield Departure(1, "has 64-bit pointers in an ILP32 object", values=_ILP32)
    yield from _of_features(line, clang)
    if "apple" in line[1] and (cpu := value(line, "-mcpu=").partition("+")[0]) in _APPLE_DEFAULTS:
        yield Departure(1, "has two names for the default CPU", values={"cpu": cpu})


def wchar_on_windows(line: Sequence[str], clang: Observation) -> Iterator[Departure]:
    if "windows" in clang["triple"] and clang["macros"]["__SIZEOF_WCHAR_T__"] == "2":
        meant = without(line, "-fshort-wchar", "-fno-short-wchar")
        yield Departure(
            1, "gives two sizes for wchar_t", meant, {"macro __ARM_SIZEOF_WCHAR_T": "2"}
        )


def _with_what_is_needed(line: Sequence[str], clang: Observation) -> list[str]:
    """Early releases do not know all that an extension needs."""
    flag, on = last(line, "-march=") or last(line, "-mcpu="), enabled(clang["features"])
    names = {f: name for name, f in tables.MODIFIERS.items() if name in CLANG.extensions}
    name, *modifiers = flag.split("+")
    meant = [name]
    for modifier in modifiers:
        if feature := tables.MODIFIERS.get(modifier):
            lacking = sorted((fields.FEATURES.needs(feature) - on) & names.keys())
            meant += (names[other] for other in lacking if names[other] not in modifiers)
            if "fullfp16" in lacking and "fp16fml" not in on and "fp16" not in modifiers:
                meant.append("nofp16fml")  # which +fp16 would bring
        meant.append(modifier)
    return ["+".join(meant) if word == flag else word for word in line]


def _of_features(line: Sequence[str], clang: Observation) -> Iterator[Departure]:
    if in_use["clang"] < 20 and (meant := _with_what_is_needed(line, clang)) != list(line):
        yield Departure(1, "leaves a feature on without what it needs", meant)
    on = enabled(clang["features"])
    if kept := sorted(on & _turned_off(line, on)):
        meant = with_features(line, (f"-{name}" for name in kept))
        yield Departure(1, "keeps a feature that was turned off", meant)
    # The backend starts from the CPU's features, and loses only those that the driver takes away.
    of_cpu = features_of("aarch64", clang["cpu"])
    named = {edit[1:] for edit in clang["features"]} | implied({}, on)
    if unnamed := sorted(of_cpu - named):
        meant = with_features(line, (f"-{name}" for name in unnamed))
        yield Departure(1, "uses a CPU's features that the flags leave out", meant)
    unfounded = [
        f"macro __ARM_FEATURE_{name}"
        for name, needed in _MACRO_NEEDS.items()
        if f"__ARM_FEATURE_{name}" in clang["macros"] and needed not in implied({}, on)
    ]
    if "macro __ARM_FEATURE_BF16" in unfounded:
        unfounded.append("macro __ARM_BF16_FORMAT_ALTERNATIVE")
    if unfounded:
        values = dict.fromkeys(unfounded)
        yield Departure(1, "defines the macro of a feature that is off", values=values)


def _turned_off(line: Sequence[str], on: set[str]) -> set[str]:
    """The features that the line turns off and does not turn on again, with all that need them."""
    modifiers = (value(line, "-march=") or value(line, "-mcpu=")).lower().split("+")[1:]
    modifiers.append(last(line, "-mcrc", "-mnocrc").removeprefix("-m"))
    if "-mgeneral-regs-only" in line:
        modifiers.append("nofp")
    off: set[str] = set()
    for modifier in modifiers:
        if modifier == "crypto":
            off -= fields.FEATURES.close(("aes", "sha2", "sha3", "sm4"))
        elif modifier == "nocrypto":
            off = off.union(*map(fields.FEATURES.dependants, ("aes", "sha2", "sha3", "sm4")))
        elif modifier in tables.MODIFIERS:
            off -= fields.FEATURES.needs(tables.MODIFIERS[modifier])
            if "fullfp16" in fields.FEATURES.needs(tables.MODIFIERS[modifier]):
                # From Armv8.4 on, half precision brings FML.
                off -= fields.FEATURES.close({"fp16fml"} & on)
        elif feature := tables.MODIFIERS.get(modifier.removeprefix("no")):
            off |= fields.FEATURES.dependants(feature)
    return off
