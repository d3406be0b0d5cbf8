"""Command lines for the small families, and the rules that recognise our departures on them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from compilers import in_use
from targettuple import families
from targettuple.families.small import Small
from targettuple.families.small.rows import UNNAMED
from targettuple.model.field import GIVEN, split_flag

from .departure import WARNED, Ask, Departure, refusal, without_backend
from .facts import Facts
from .lines import (
    BIG,
    ENDIAN_FLAGS,
    LARGE,
    PIC_FLAGS,
    draw_line,
    family_for,
    last,
    takes,
    to_cc1,
    value,
    with_features,
    without,
)
from .observe import Observation

UNIX = "linux-gnu " * 4 + "linux-musl unknown-freebsd netbsd openbsd unknown-elf none-elf rtems "
SYSTEMS = {
    "powerpc": UNIX + "ibm-aix ibm-aix7.2 eabi freebsd12 freebsd14",
    "systemz": "linux-gnu ibm-linux linux-musl unknown-elf ibm-zos",
    "loongarch": UNIX + "linux-gnusf linux-gnuf32 linux-gnuf64 linux-muslsf linux-ohos",
    "sparc": UNIX + "sun-solaris2.11",
    "wasm": "unknown-unknown wasip1 wasip2 unknown-emscripten wasi",
    "hexagon": "unknown-linux-musl unknown-none-elf unknown-elf",
    "amdgpu": "amd-amdhsa amd-amdpal mesa-mesa3d unknown-unknown",
    "nvptx": "nvidia-cuda nvidia-nvcl unknown-unknown",
    "spirv": "unknown-unknown unknown-vulkan unknown-vulkan1.3",
}
OTHER_FLAGS = {
    "powerpc": "-mlong-double-64 -mlong-double-128 -mabi=ieeelongdouble -mabi=ibmlongdouble "
    "-mabi=vec-extabi -mabi=vec-default -mabi=quadword-atomics -mabi=altivec",
    "loongarch": "-msoft-float -msingle-float -mdouble-float -mfpu=64 -mfpu=32 -mfpu=none",
    "avr": "-mdouble=32 -mdouble=64",
    "msp430": "-mmcu=msp430f147 -mmcu=msp430i2020 -mmcu=cc430f5137 -mmcu=msp430c111 -mhwmult=auto",
}
WEIGHTS = {
    "powerpc": 1,
    "loongarch": 1,
    "hexagon": 3,
    "sparc": 3,
    "wasm": 3,
    "systemz": 3,
    "amdgpu": 2,
}
KNOWN_TO_CLANG = [
    family.name
    for family in families.load_all()
    if family.name not in LARGE and in_use["clang"] in family.releases("clang")
]


def draw(random: Random) -> list[str]:
    return draw_for(
        random.choices(KNOWN_TO_CLANG, [WEIGHTS.get(n, 1) for n in KNOWN_TO_CLANG])[0], random
    )


def draw_for(name: str, random: Random) -> list[str]:
    family: object = families.load(name)
    assert isinstance(family, Small)
    word = random.choice(list(family.arch_names))
    system = random.choice(SYSTEMS.get(name, "unknown-unknown none-elf unknown-elf").split())
    flags = [flag for flag, given in family.fields["cpu"].flags.items() if given is GIVEN]
    cpus = [flag + cpu for flag in flags for cpu in sorted(takes(name, "clang").cpus - {UNNAMED})]
    groups = (
        (0.6, [*cpus, *filter(partial(_is_taken, name), family.tables.CPU_FLAGS)]),
        (0.12, ENDIAN_FLAGS),
        (0.12, ["-m32", "-m64"]),
        (0.5, [flag for flag in family.feature_flags if _is_taken(name, flag)]),
        (0.15, list(family.fields["abi"].flags)),
        (0.15, ["-msoft-float", "-mhard-float"] if family.has_float_flags else []),
        (0.25, OTHER_FLAGS.get(name, "").split()),
    )
    triple = word if random.random() < 0.1 else f"{word}-{system}"
    return draw_line(random, triple, *(group for group in groups if group[1]))


def _is_taken(family: str, flag: str) -> bool:
    """Only -m flags are in a compiler's tables. Any other is known by its feature."""
    clang = takes(family, "clang")
    if flag.startswith("-m"):
        return flag in clang.flags or split_flag(flag)[0] in clang.flags
    return clang.lacks.isdisjoint(families.load(family).feature_flags[flag])


def implied(facts: Facts, features: set[str]) -> set[str]:
    """Clang 19 keeps a core's AltiVec under soft float, and its cc1 refuses to be told so."""
    if in_use["clang"] == 19 and "macro __ALTIVEC__" in facts:
        return set(families.load("powerpc").features.dependants("altivec"))
    return set()


def departures(line: Sequence[str], ask: Ask) -> Iterator[Departure]:
    clang = ask(line)
    big_arc = line[1].startswith("arc") and last(line, *ENDIAN_FLAGS) in BIG
    if re.search("No available targets|llvm-spirv", clang.get("error", "")) and not big_arc:
        yield without_backend("has no code generator")
    if "Unimplemented ABI" in clang.get("error", ""):
        yield without_backend("has no code generator")
    if line[1].startswith(("amdgcn", "r600")) and "error" not in clang:
        carried = [flag for flag in line if re.fullmatch("-m(no-)?(xnack|sramecc)", flag)]
        if carried:
            meant = without(line, *carried)
            yield Departure(7, "has flags for the parts of a GPU's name", meant, carried=carried)
    is_narrow = (last(line, "-m32", "-m64") or line[1].partition("-")[0]).endswith("32")
    if in_use["clang"] == 18 and line[1].startswith("loongarch") and is_narrow:
        yield Departure(
            7, "takes 32-bit LoongArch, and has no ABI for it", values={"outcome": WARNED}
        )
    if family_for(line) == "powerpc" and "apple" in line[1] and "error" in clang:
        yield without_backend("has no code generator")
    if line[1].startswith("arc") and last(line, *ENDIAN_FLAGS) and not big_arc:
        yield Departure(1, "turns ARC into another architecture", without(line, *ENDIAN_FLAGS))
    if "zos" in line[1] and "-g" in line:
        yield Departure(
            3, "crashes on -g for z/OS, or for floats on MIPS Windows", without(line, "-g")
        )
    if "error" in clang:
        return
    if any("ABI" in warning and "ignoring" in warning for warning in clang["warnings"]):
        yield _abi_without_its_registers(line, clang)
    if "aix" in line[1] and "error" in ask([line[0], clang["triple"], f"-mcpu={clang['cpu']}"]):
        yield refusal("takes a CPU that it cannot compile for, beside a feature flag")
    if value(line, "-mcpu=") and not clang["cpu"]:
        yield refusal("ignores another architecture's GPU")
    on = set(clang["features"])
    if line[1].startswith("loongarch"):
        yield from _of_loongarch_vectors(line, on)
    foreign = "+fpu" in on or {"__powerpc64__", "_AIX"} & clang["macros"].keys()
    if "+spe" in on and not foreign:  # an older clang does not list a CPU's FPU
        foreign = "error" in ask([line[0], "powerpc-linux", f"-mcpu={clang['cpu']}", "-mspe"])
    if foreign and ("+spe" in on or clang["cpu"] == "e500"):
        yield refusal("takes the SPE where it cannot be had")
    if "+cumode" in on and last(line, "-mcumode", "-mno-cumode") == "-mno-cumode":
        yield Departure(1, "keeps a feature that was turned off", without(line, "-mcumode"))
    if line[1].startswith("hexagon") and "no-" in last(line, *PIC_FLAGS):
        meant = [*without(line, *PIC_FLAGS), "-fno-pic"]
        yield Departure(1, "lets an overridden -fPIC turn off small data", meant)
    if "aix" in line[1] and "-mlong-double-64" in line:
        meant = without(line, "-mlong-double-64", "-mlong-double-128")
        yield Departure(1, "adds a macro when the default long double is named", meant)
    if line[1].startswith(("sparc", "hexagon")):
        yield from _of_hidden_features(line, ask)


def _of_hidden_features(line: Sequence[str], ask: Ask) -> Iterator[Departure]:
    """LLVM gives these CPUs features that no module lists, so no tuple holds them."""
    for flag in line:
        feature = flag.removeprefix("-mno-")
        if (
            feature in families.load(family_for(line)).features
            and last(line, flag, f"-m{feature}") == flag
        ):
            meant = without(line, flag, f"-m{feature}")
            if f"+{feature}" not in ask(meant).get("features", ()):
                yield Departure(
                    4,
                    "turns off a feature that a SPARC or Hexagon CPU hides",
                    meant,
                    carried=[flag],
                )


def _of_loongarch_vectors(line: Sequence[str], on: set[str]) -> Iterator[Departure]:
    if "+lsx" in on and "-mlasx" in line and last(line, "-mlasx", "-mno-lsx") == "-mno-lsx":
        yield Departure(1, "keeps a feature that was turned off", without(line, "-mlasx"))
    if "+lasx" in on and "+lsx" not in on:
        meant = with_features(line, ["-lasx"])
        yield Departure(1, "leaves a feature on without what it needs", meant)
    if "+lsx" in on and "+d" not in on:
        lsx, lasx = (last(line, f"-m{unit}", f"-mno-{unit}") for unit in ("lsx", "lasx"))
        by_simd = value(line, "-msimd=") in ("lsx", "lasx") and not lsx
        if lsx == "-mlsx" or lasx == "-mlasx" or by_simd:
            yield refusal("takes vectors without a 64-bit FPU")
        else:
            yield Departure(1, "leaves a feature on without what it needs", [*line, "-mno-lsx"])


def _abi_without_its_registers(line: Sequence[str], clang: Observation) -> Departure:
    """LoongArch's backend falls back on an ABI that the FPU allows, and the front end does not."""
    if value(line, "-mabi=") == clang["abi"]:
        return refusal("passes floats in registers that the core lacks")
    usable = clang["abi"][:-1] + ("f" if "+f" in clang["features"] else "s")
    meant = [*line, *to_cc1("-target-abi", usable)]
    return Departure(1, "names a hard-float ABI that the object lacks", meant)
