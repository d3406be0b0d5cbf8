"""Arm command lines, and the rules that recognise our departures from clang on them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from random import Random

from targettuple import Target
from targettuple.families.arm import fields, tables

from .aarch64 import on_little_endian_systems
from .judge import Departure
from .lines import (
    ENDIAN_FLAGS,
    PIC_FLAGS,
    both_ways,
    draw_line,
    last,
    value,
    with_modifiers,
    without,
)
from .observe import Observation

WORDS = (
    "arm "
    * 12
    + "armeb thumb armv4t armv5te armv6 armv6k armv6t2 armv6kz armv7 armv7 armv7a armv7a armv7ve "
    "armv7l armv7hl armv7r armebv7r armv8a armv8 armv8r armv8.2a armv9a thumbv7 thumbv7a thumbv6m "
    "thumbv7m thumbv7em armv7m thumbv8m.base thumbv8m.main thumbv8.1m.main armv7eb xscale"
).split()
SYSTEMS = (
    "linux-gnueabi linux-gnueabihf none-eabi "
    * 6
    + "none-eabihf unknown-none-eabi linux-musleabi linux-musleabihf linux-androideabi "
    "linux-androideabi21 unknown-linux-gnu linux-ohos unknown-freebsd freebsd13-gnueabihf netbsd "
    "netbsd-eabi netbsd-eabihf openbsd unknown-rtems-eabi none-elf suse-linux-gnueabi "
    "linux-gnueabihft64 unknown-haiku linux-eabi openbsd-gnueabihf"
).split()
WHOLE = (
    "armv7-apple-ios armv7s-apple-ios9.0 armv7k-apple-watchos armv6-apple-ios4 armv7-apple-darwin "
    "armv7k-apple-darwin thumbv7-windows-msvc armv7-w64-mingw32 thumbv7-pc-windows-gnu"
).split()
LLVM_CPUS = [cpu for cpu in tables.CPUS if f" {cpu} " not in tables.GCC_ONLY_CPUS]
ARCHES = [
    *tables.ARCHES,
    *"armv7 armv7a armv8a armv6s-m armv6zk armv7em armv6j armv8.1m.main".split(),
]
SWITCHES = [
    *both_ways("unaligned-access strict-align long-calls execute-only"),
    *"-mno-movt -ffixed-r9 -mcmse -mcrc -mnocrc -mpure-code -mtune=cortex-a9".split(),
    *(f"-mtp={place}" for place in "soft cp15 auto tpidrurw tpidrprw".split()),
    *(f"-mhwdiv={states}" for states in fields.DIVIDERS),
    *(f"-mbranch-protection={kind}" for kind in "none bti pac-ret+leaf standard".split()),
    *(f"-meabi {flavour}" for flavour in ("gnu", "5", "default")),
]
FPU_FACTS = r"(check )?features|macros __(ARM_|SOFTFP|VFP|THUMB_).*|object .ARM.attributes"
FP = "fp nofp fp.dp nofp.dp".split()
# The modifiers that mean something, by how an architecture's name begins.
MODIFIERS = {
    "armv8.1-m": [
        *FP,
        *"mve nomve mve.fp nomve.fp dsp nodsp pacbti cdecp0 cdecp5 fp16 nolob".split(),
    ],
    "armv8-m.main": [*FP, "dsp", "nodsp", "cdecp1"],
    "armv8-m": [],
    "armv7e-m": FP,
    "armv7-r": [*FP, "idiv"],
    "armv7-m": [],
    "armv7": "fp nofp simd nosimd".split(),
    "armv8": [
        *FP[:2],
        *(m for m in tables.MODIFIERS if not re.search("mve|cde|lob|pacbti|dsp", m)),
    ],
    "armv9": "nofp crypto sha2 nosimd fp16 nofp16 fp16fml bf16 noi8mm sb".split(),
    "": ["nofp"],
}


def _modified(random: Random, name: str, arch: str) -> str:
    choices = next(MODIFIERS[prefix] for prefix in MODIFIERS if arch.startswith(prefix))
    return with_modifiers(random, name, choices)


def draw(random: Random) -> list[str]:
    triple = f"{random.choice(WORDS)}-{random.choice(SYSTEMS)}"
    arches, cpus = random.sample(ARCHES, 2), random.sample(LLVM_CPUS, 2)
    return draw_line(
        random,
        random.choice(WHOLE) if random.random() < 0.08 else triple,
        (0.12, ENDIAN_FLAGS),
        (0.35, [f"-march={_modified(random, a, fields.ARCH_ALIASES.get(a, a))}" for a in arches]),
        (0.45, [f"-mcpu={_modified(random, cpu, tables.CPUS[cpu][0])}" for cpu in cpus]),
        (0.3, [f"-mfpu={fpu}" for fpu in tables.FPUS]),
        (
            0.35,
            [
                "-msoft-float",
                "-mhard-float",
                *(f"-mfloat-abi={a}" for a in ("soft", "softfp", "hard")),
            ],
        ),
        (0.3, ["-mthumb", "-mthumb", "-marm"]),
        (0.08, [f"-mabi={abi}" for abi in ("aapcs", "aapcs-linux", "apcs-gnu")]),
        (0.3, SWITCHES),
    )


def implied(clang: Observation, features: set[str]) -> set[str]:
    found = set(fields.FEATURES.close(features & tables.FEATURES.keys()))
    # The versions of the architecture follow from the triple.
    found |= {spelling for spelling, *_ in tables.ARCHES.values()}
    found |= {"armv7k", "armv7-a"} if "v7k" in clang["triple"] else set()
    return found | ({"crypto"} if {"aes", "sha2"} <= features else set())


def faults(target: Target, ours: Observation) -> Iterator[str]:
    if _contradictions(ours):
        yield "leaves a feature on without what it needs"


def _contradictions(clang: Observation) -> set[str]:
    on, off = ({f[1:] for f in clang["features"] if f[0] == sign} for sign in "+-")
    unmet = {name for name in on & tables.FEATURES.keys() if fields.FEATURES.needs(name) & off}
    return unmet | (on & {"crypto"} if off & {"aes", "sha2"} else set())


def departures(line: Sequence[str], clang: Observation) -> Iterator[Departure]:
    if line[1].startswith("thumb") and not last(line, "-mthumb", "-marm"):
        yield Departure(3, "ignores `thumb` in the triple", [*line, "-mthumb"])
    if (
        line[1].startswith("xscale")
        and not value(line, "-march=")
        and value(line, "-mcpu=") in ("", "generic")
    ):
        yield Departure(3, "misreads a processor in the triple", [*line, "-march=xscale"])
    float_flag = last(line, "-msoft-float", "-mhard-float", "-mfloat-abi=")
    if re.search("(openbsd|haiku|liteos).*eabihf", line[1]) and not float_flag:
        yield Departure(1, "drops the triple's hard float", [*line, "-mhard-float"])
    processor = " ".join(last(line, flag) for flag in ("-march=", "-mcpu="))
    if re.search(r"\+(idiv|fp\.dp)", processor) and "unsupported argument" in clang.get(
        "error", ""
    ):
        yield Departure(3, "rejects a modifier that only GCC takes", excuses="accepted")
    if re.search("unknown target triple 'unknown-", clang.get("error", "")):
        yield Departure(3, "rejects an Arm spelling on Apple's systems", excuses="accepted")
    if "cannot be specified with '-f" in clang.get("error", "") and "no-" in last(line, *PIC_FLAGS):
        meant = [*without(line, *PIC_FLAGS), "-fno-pic"]
        yield Departure(3, "holds an overridden -fPIC against execute-only code", meant)
    if "apple" in line[1] and processor.strip():
        yield Departure(1, "replaces -march and -mcpu on Apple's systems", excuses=".*")
    armv7k = value(line, "-march=").startswith("armv7k")
    cpu = value(line, "-mcpu=").partition("+")[0]
    if armv7k and cpu and (tables.CPUS[cpu][0] != "armv7-a" or "+" in value(line, "-march=")):
        yield Departure(1, "mixes Armv7k with another core's architecture", excuses=".*")
    if "error" in clang:
        return
    yield from on_little_endian_systems(line, clang)
    lost = {"": ("iwmmxt2",), "generic": ("iwmmxt", "xscale")}.get(cpu, ())
    if value(line, "-march=").startswith(lost):
        yield Departure(3, "takes iWMMXt or XScale for an older architecture", excuses=FPU_FACTS)
    if clang["macros"]["__ARM_ARCH"] == "0" or "__ARM_ARCH_7" in clang["macros"]:
        yield Departure(1, "garbles the architecture's macros", excuses="macros __(ARM_|THUMB_).*")
    if clang["abi"] == "apcs-gnu":
        if "windows" in clang["triple"] or "__ARM_PCS_VFP" in clang["macros"]:
            yield Departure(2, "takes the APCS with hard float, or on Windows", excuses="accepted")
        yield Departure(1, "marks an APCS object as EABI", excuses="check abi")
    if clang["macros"].get("__ARM_FEATURE_CDE") and "m.main" not in clang["triple"]:
        yield Departure(2, "takes CDE outside Armv8-M Mainline", excuses="accepted")
    if "+mve" in clang["features"] and "v8.1m" not in clang["triple"]:
        yield Departure(2, "takes MVE outside Armv8.1-M", excuses="accepted")
    if re.search(r"\+(fp|nofp.dp)(\+| |$)", processor) and "+vfp2sp" not in clang["features"]:
        yield Departure(3, "finds no FPU for +fp or +nofp.dp", excuses=FPU_FACTS)
    needs_neon = re.search(r"\+(bf16|dotprod|i8mm|crypto|sha2|aes|fp16fml)", processor)
    if needs_neon and not {"+neon", "+vfp2sp"} & {*clang["features"]}:
        yield Departure(1, "drops an extension where there is no FPU yet", excuses=FPU_FACTS)
    if "android" in line[1] and "+nofp.dp" in processor and "+fp64" in clang["features"]:
        yield Departure(1, "overrides +nofp.dp with Android's NEON", excuses=FPU_FACTS)
    macros, features = clang["macros"], set(clang["features"])
    if _contradictions(clang):
        yield Departure(1, "leaves a feature on without what it needs", excuses=FPU_FACTS)
    fpu = value(line, "-mfpu=")
    if fpu and "neon" not in fpu and "+neon" in features:
        yield Departure(1, "keeps NEON against -mfpu", excuses=FPU_FACTS)
    if "v8m.base" in clang["triple"] and "+strict-align" not in features:
        yield Departure(1, "allows unaligned access on Armv8-M Baseline", [*line, "-mstrict-align"])
    if "__ARM_PCS_VFP" in macros and not features & {"+vfp2sp", "+mve"}:
        yield Departure(2, "passes floats in registers that the core lacks", excuses="accepted")
    if clang["triple"].startswith(("thumbv4-", "thumbebv4-")):
        yield Departure(2, "takes Thumb on Armv4", excuses="accepted")
