"""What -march and -mcpu mean on Apple's 32-bit Arm systems, where clang does not heed them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from compilers import in_use
from targettuple.families.arm import tables

from .arm_fpu import FPU_MODIFIERS, modifiers_of, with_neon_by_default
from .departure import Ask, Departure
from .lines import FLOAT_FLAGS, PIC_FLAGS, last, to_cc1, value, without

_OF_LOADING = ("-fapple-kext", "-mkernel", "-static", "-mdynamic-no-pic")
_WIDTHS = ("-m32", "-m64")
_WATCH = {"armv7-a": "v7k"}  # Armv7k is Apple's ABI for Armv7-A cores
# The cores that Apple's driver takes for an architecture.
_APPLE_CORES = {"armv6": "mpcore", "armv7k": "cortex-a7"}


def departures(line: Sequence[str], ask: Ask, arch: str) -> Iterator[Departure]:
    """Apple's driver puts the triple's architecture in the place of -march and of the core's own.

    The driver for bare metal heeds both flags, so it gets the line, with Apple's conventions.
    """
    releases = [flag for flag in line if re.search("-version-min=|-mtargetos=", flag)]
    line = without(line, *releases)
    arches = [word for pair in pairwise(line) if pair[0] == "-arch" for word in pair]
    line = without(line, *arches)
    of_kernels = [flag for flag in line if flag in _OF_LOADING]
    apple = ask(
        [
            *line[:2],
            *arches,
            *releases,
            *of_kernels,
            *filter(None, (last(line, *flags) for flags in (PIC_FLAGS, FLOAT_FLAGS, _WIDTHS))),
        ]
    )
    if "error" in apple:
        return
    word, _, system = apple["triple"].partition("-")
    own_arch = re.sub("^(arm|thumb)", "", word)
    if not value(line, "-march=") and own_arch in (tables.ARCHES[arch][0], _WATCH.get(arch)):
        return
    watch = "v7k" in (own_arch, tables.ARCHES[arch][0])
    m_profile = "-m" in arch
    usual = "soft" if own_arch == "v4t" else "hard" if watch or "watchos" in system else "softfp"
    conventions = [
        f"-mabi={'aapcs16' if watch else 'aapcs' if m_profile else apple['abi']}",
        f"-mfloat-abi={usual}",
        "-fsigned-char",
    ]
    if word.startswith("thumb") and arch != "armv4":
        conventions.append("-mthumb")
    # Clang 18 is strict on all of bare metal, and later ones only before Armv7.
    is_late = arch >= "armv7" and "base" not in arch and not of_kernels
    if (arch.startswith("armv6") and not m_profile) or (in_use["clang"] == 18 and is_late):
        conventions.append("-munaligned-access")
    if arch in _APPLE_CORES:
        conventions.append(f"-mcpu={_APPLE_CORES[arch]}")
    defined = apple["macros"]
    pic = "-fPIE" if "__PIE__" in defined else "-fPIC" if "__PIC__" in defined else "-fno-pic"
    others = without(line[2:], *PIC_FLAGS, "-mdynamic-no-pic")
    if "-mdynamic-no-pic" in line:
        others += to_cc1("-mrelocation-model", "dynamic-no-pic")
    meant = [line[0], "arm-none-eabi", *conventions, *others, pic]
    bare = ask([word.partition("+")[0] for word in meant if word != "-mabi=aapcs16"])
    late_generic = bare.get("cpu") == "generic" and int(bare["macros"]["__ARM_ARCH"]) >= 7
    if late_generic and in_use["clang"] >= 21 and FPU_MODIFIERS.isdisjoint(modifiers_of(line)):
        meant = with_neon_by_default(meant, ask)
    if "__STATIC__" in defined:
        meant += to_cc1("-static-define")
    if "error" not in bare:
        meant += to_cc1("-triple", f"{bare['triple'].partition('-')[0]}-{system}")
    yield Departure(1, "replaces -march and -mcpu on Apple's systems", meant)
