"""AArch64 command lines, and the rules that recognise our departures from clang on them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from random import Random

from targettuple import Target
from targettuple.families.aarch64 import fields, tables
from targettuple.families.aarch64.macros import ACLE_FEATURES

from .judge import Departure
from .lines import (
    BIG,
    ENDIAN_FLAGS,
    both_ways,
    draw_line,
    last,
    retarget,
    value,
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
LLVM_CPUS = [cpu for cpu in tables.CPUS if f" {cpu} " not in tables.GCC_ONLY_CPUS]
COMMON = "crypto crc fp simd fp16 sve sve2 lse aes sha2 sha3 dotprod".split()
MODIFIERS = [
    prefix + name for name in (*COMMON * 8, *tables.MODIFIERS) for prefix in ("", "", "no")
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


def draw(random: Random) -> list[str]:
    def some(flag: str, names: Sequence[str]) -> list[str]:
        return [flag + with_modifiers(random, name, MODIFIERS) for name in random.sample(names, 2)]

    return draw_line(
        random,
        random.choice(TRIPLES),
        (0.1, ENDIAN_FLAGS),
        (0.45, some("-march=", list(tables.ARCHES))),
        (0.45, some("-mcpu=", LLVM_CPUS)),
        (0.12, [f"-mtune={cpu}" for cpu in LLVM_CPUS]),
        (0.08, [f"-mabi={abi}" for abi in "aapcs darwinpcs aapcs-soft lp64".split()]),
        (0.4, SWITCHES),
    )


def implied(clang: Observation, features: set[str]) -> set[str]:
    found = set(fields.FEATURES.close(features & tables.FEATURES.keys()))
    for arch, (versions, _) in tables.ARCHES.items():
        if arch.removeprefix("arm").replace("-", "") in features:
            found |= {*versions.split()}
    # LLVM's name for the group, which adds nothing to its members.
    return found | {"crypto"}


def faults(target: Target, ours: Observation) -> Iterator[str]:
    yield from ()


def on_little_endian_systems(line: Sequence[str], clang: Observation) -> Iterator[Departure]:
    if re.search("apple|windows", clang["triple"]) and last(line, *ENDIAN_FLAGS) in BIG:
        yield Departure(
            2, "takes big-endian code for Apple's systems or Windows", excuses="accepted"
        )
    if "windows" in clang["triple"]:
        yield Departure(1, "gives two sizes for wchar_t", excuses="macros __ARM_SIZEOF_WCHAR_T")


def departures(line: Sequence[str], clang: Observation) -> Iterator[Departure]:
    if value(line, "-mabi=") == "lp64":
        meant = retarget(without(line, "-mabi="), line[1].replace("_ilp32", "").replace("_32", ""))
        yield Departure(3, "rejects GCC's name for the ABI", meant)
    if re.search("arm64_32|ilp32", line[1]) and value(line, "-mcmodel=") == "small":
        yield Departure(
            3, "rejects the default code model when it is named", without(line, "-mcmodel=")
        )
    if "error" in clang:
        return
    macros = clang["macros"]
    yield from on_little_endian_systems(line, clang)
    if "openbsd" in line[1] and "return-address" in last(
        line, "-mbranch-protection=", "-msign-return-address="
    ):
        yield Departure(
            1,
            "keeps OpenBSD's BTI under one spelling of a flag",
            [*line, "-mbranch-protection=pac-ret+leaf"],
        )
    if "-p:32:32" in clang["data_layout"] and macros["__SIZEOF_POINTER__"] == "8":
        yield Departure(
            1,
            "has 64-bit pointers in an ILP32 object",
            excuses=r"(pointer|long)_bits|macros _+(I?LP\d\d|SIZEOF_).*",
        )
    on = {edit[1:] for edit in clang["features"] if edit[0] == "+"}
    refused = re.findall(
        r"\+no([\w-]+)", " ".join(last(line, flag) for flag in ("-march=", "-mcpu="))
    )
    refused += ["fp"] * ("-mgeneral-regs-only" in line) + ["crc"] * (
        last(line, "-mcrc", "-mnocrc") == "-mnocrc"
    )
    if any(on & fields.FEATURES.dependants(tables.MODIFIERS[n]) for n in refused if n != "crypto"):
        yield Departure(
            1, "keeps a feature that was turned off", excuses="features|macros __ARM_.*"
        )
    unfounded = [
        name.partition("=")[0]
        for needed, names in ACLE_FEATURES.items()
        for name in names.split()
        if not on.issuperset(needed.split()) and f"__ARM_FEATURE_{name}" in macros
    ]
    if unfounded:
        yield Departure(
            1,
            "defines the macro of a feature that is off",
            excuses=f"macros __ARM_FEATURE_({'|'.join(unfounded)})",
        )
    if "apple" in line[1] and value(line, "-mcpu=").startswith(("apple-m1", "apple-s")):
        yield Departure(1, "has two names for the default CPU", excuses="cpu")
