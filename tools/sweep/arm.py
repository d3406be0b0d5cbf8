"""Arm command lines, and the rules that recognise our departures from clang on them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from random import Random

from targettuple.families.arm import fields, tables

from . import arm_apple, arm_fpu
from .aarch64 import wchar_on_windows
from .departure import Ask, Departure, refusal
from .facts import Facts, enabled
from .lines import (
    ENDIAN_FLAGS,
    FLOAT_FLAGS,
    PIC_FLAGS,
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

WORDS = (
    "arm "
    * 12
    + "armeb thumb armv4t armv5te armv6 armv6k armv6t2 armv6kz armv7 armv7 armv7a armv7a armv7ve "
    "armv7l armv7hl armv6hl armv7hnl "
    "armv7r armebv7r armv8a armv8 armv8r armv8.2a armv9a thumbv7 thumbv7a thumbv6m "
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
CLANG = takes("arm", "clang")
LLVM_CPUS = sorted(CLANG.cpus)
VECTOR_CPUS = [c for c in LLVM_CPUS if features_of("arm", c) & {"neon", "mve"}]
ARCHES = [
    *known("arm", tables.ARCHES),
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
_OF_THE_ARCHITECTURE = re.compile(
    r"__ARM_ARCH(_(?!7K)\d\w*|_ISA_\w+|_PROFILE)?|__THUMB_INTERWORK__|__ARM_FEATURE_(CLZ|COPROC)"
)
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
        *(m for m in CLANG.modifiers if not re.search("mve|cde|lob|pacbti|dsp", m)),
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
    # Two kinds of line need several rare choices at once, so they are drawn on purpose.
    kind = random.choices(("any", "whole triple", "another FPU"), (72, 13, 15))[0]
    if kind == "another FPU":
        return _with_another_fpu(random)
    return draw_line(
        random,
        random.choice(WHOLE) if kind == "whole triple" else triple,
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


def _with_another_fpu(random: Random) -> list[str]:
    """A core with a vector unit, whose extensions -mfpu must keep or take away."""
    cpu = random.choice(VECTOR_CPUS)
    return draw_line(
        random,
        random.choice(("arm-linux-gnueabihf", "arm-none-eabihf", "arm-linux-gnueabi")),
        (1, [f"-mcpu={_modified(random, cpu, tables.CPUS[cpu][0])}"]),
        (1, [f"-mfpu={fpu}" for fpu in tables.FPUS]),
        (0.2, SWITCHES),
    )


def implied(facts: Facts, features: set[str]) -> set[str]:
    found = set(fields.FEATURES.close(features & tables.FEATURES.keys()))
    # The versions of the architecture follow from the triple.
    found |= {spelling for spelling, *_ in tables.ARCHES.values()}
    found |= {"armv7k", "armv7-a"} if "v7k" in facts["triple"] else set()
    found |= {"armv5te"} if "xscale" in features else set()
    return found | ({"crypto"} if {"aes", "sha2"} <= features else set())


def departures(line: Sequence[str], ask: Ask) -> Iterator[Departure]:
    clang = ask(line)
    yield from _misread_names(line, ask)
    yield from _misread_processors(line, ask)
    error = clang.get("error", "")
    if "cannot be specified with '-f" in error and "no-" in last(line, *PIC_FLAGS):
        meant = [*without(line, *PIC_FLAGS), "-fno-pic"]
        yield Departure(3, "holds an overridden -fPIC against execute-only code", meant)
    yield from arm_fpu.departures(line, ask)
    if error:
        return
    triple, macros, features = clang["triple"], clang["macros"], enabled(clang["features"])
    lacks_it = re.search(r"v(4|5|6-|6m|7e?m|8(\.1)?m)", triple)
    if lacks_it and any(name.startswith("read-tp") for name in features):
        yield refusal("reads a thread register that the core lacks", kind=7)
    if "v8m.base" in triple and "strict-align" not in features:
        yield Departure(1, "allows unaligned access on Armv8-M Baseline", [*line, "-mstrict-align"])
    yield from wchar_on_windows(line, clang)
    if clang["abi"] == "apcs-gnu":
        if "windows" in triple or "__ARM_PCS_VFP" in macros:
            yield refusal("takes the APCS with hard float, or on Windows")
        elif clang["object"].get("flags", 0) >> 24:
            yield Departure(1, "marks an APCS object as EABI", values={"check abi": "apcs-gnu"})
    if macros.get("__ARM_FEATURE_CDE") and "m.main" not in triple:
        yield refusal("takes CDE outside Armv8-M Mainline")
    if "mve" in features and "v8.1m" not in triple:
        yield refusal("takes MVE outside Armv8.1-M")
    if "__ARM_PCS_VFP" in macros and not features & {"vfp2sp", "mve"}:
        yield refusal("passes floats in registers that the core lacks")
    if {"execute-only", "no-movt"} <= features and "v6m" not in triple:
        yield refusal("takes execute-only code without movt, and dies on an address")
    if triple.startswith(("thumbv4-", "thumbebv4-")):
        yield refusal("takes Thumb on Armv4")


def _misread_names(line: Sequence[str], ask: Ask) -> Iterator[Departure]:
    clang = ask(line)
    word, _, system = line[1].partition("-")
    float_flag = last(line, *FLOAT_FLAGS)
    if word.startswith("thumb") and not last(line, "-mthumb", "-marm", "-mno-thumb"):
        yield Departure(3, "ignores `thumb` in the triple", [*line, "-mthumb"])
    if word == "xscale" and not value(line, "-march=") and value(line, "-mcpu=") in ("", "generic"):
        yield Departure(3, "misreads a processor in the triple", [*line, "-march=xscale"])
    if word == "armv7hnl":
        meant = [line[0], f"armv7hl-{system}", *line[2:]]
        if not arm_fpu.FPU_MODIFIERS.intersection(arm_fpu.modifiers_of(line)):
            meant = arm_fpu.with_neon_by_default(meant, ask)
        yield Departure(3, "does not know the sub-architecture", meant)
    if word in ("armv6hl", "armv7hl") and not float_flag:
        yield Departure(3, "ignores the hard float of `armv7hl`", [*line, "-mfloat-abi=hard"])
    if re.search("(openbsd|haiku|liteos).*eabihf", system) and not float_flag:
        yield Departure(1, "drops the triple's hard float", [*line, "-mhard-float"])
    if "unknown target triple 'unknown-" in clang.get("error", ""):
        meant = retarget(line, f"{word.replace('v7a', 'v7').replace('thumb', 'arm')}-{system}")
        yield Departure(3, "rejects an Arm spelling on Apple's systems", meant)


def _misread_processors(line: Sequence[str], ask: Ask) -> Iterator[Departure]:
    clang = ask(line)
    march, plus, modifiers = fields.plain_arch(value(line, "-march=").lower()).partition("+")
    cpu = value(line, "-mcpu=").lower().partition("+")[0]
    named_core = cpu in tables.CPUS and cpu != "generic"
    arch = tables.CPUS[cpu][0] if named_core else fields.ARCH_ALIASES.get(march, march)
    if march == "armv7k" and named_core and arch != "armv7-a":
        meant = [*without(line, "-march="), f"-march=armv7-a{plus}{modifiers}"]
        yield Departure(1, "mixes Armv7k with another core's architecture", meant)
    if "apple" in line[1] and arch in tables.ARCHES:
        yield from arm_apple.departures(line, ask, str(arch))
    if march == "armv7k" and named_core and modifiers:
        core = "+".join([cpu, modifiers, *value(line, "-mcpu=").split("+")[1:]])
        meant = [*without(line, "-march=", "-mcpu="), "-march=armv7k", f"-mcpu={core}"]
        yield Departure(1, "forgets Armv7k beside a modifier", meant)
    if "error" in clang:
        return
    lost = {"": ("iwmmxt2",), "generic": ("iwmmxt", "iwmmxt2", "xscale")}.get(cpu, ())
    if "windows" in clang["triple"] and not cpu:  # there, any early architecture means Armv7
        lost = ()
    if march in lost and f"+{march}" not in clang["features"]:
        meant = with_features(line, ["+xscale", "+dsp"] if march == "xscale" else [f"+{march}"])
        yield Departure(3, "takes iWMMXt or XScale for an older architecture", meant)
    defined = clang["macros"]
    if (
        defined["__ARM_ARCH"] == "0"
        or "__ARM_ARCH_7" in defined
        or (march.startswith("iwmmxt") and march in lost)
    ):
        # Armv7k is Armv7-A, and iWMMXt is a coprocessor of Armv5TE.
        plain = "armv7-a" if "__ARM_ARCH_7" in defined else "armv5te"
        state = "-mthumb" if "__thumb__" in defined else "-marm"
        right = ask([line[0], "arm-none-eabi", f"-march={plain}", state])["macros"]
        names = filter(_OF_THE_ARCHITECTURE.fullmatch, defined.keys() | right.keys())
        values = {f"macro {name}": right.get(name) for name in names}
        values |= {"macro __ARM_ARCH_iwmmxt__": "1"} if march == "iwmmxt" and march in lost else {}
        yield Departure(1, "garbles the architecture's macros", values=values)
