"""Command lines for Debian's GCCs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from random import Random

from compilers import in_use, installed
from targettuple.model.compiler import USUAL_RELEASES

from .lines import both_ways, draw_line, takes, with_modifiers

# Each compiler's triple, and its family.
TRIPLES = {
    "mipsel-linux-gnu": "mips",
    "mips-linux-gnu": "mips",
    "mips64el-linux-gnuabi64": "mips",
    "mipsisa32r6el-linux-gnu": "mips",
    "arm-linux-gnueabi": "arm",
    "arm-linux-gnueabihf": "arm",
    "arm-none-eabi": "arm",
    "aarch64-linux-gnu": "aarch64",
    "riscv64-linux-gnu": "riscv",
    "i686-linux-gnu": "x86",
    "x86_64-linux-gnu": "x86",
}

Groups = list[tuple[float, Sequence[str]]]


def _values(family: str, flag: str) -> list[str]:
    values = sorted(takes(family, "gcc").values[flag])
    return [flag + value for value in values if value not in ("native", "from-abi")]


def _mips(random: Random) -> Groups:
    isas = [f"-mips{isa}" for isa in "1 2 3 4 32 32r2 32r5 32r6 64 64r2 64r6".split()]
    return [
        (0.25, ["-EL", "-EB"]),
        (0.35, [f"-mabi={abi}" for abi in "32 32 n32 64 64 o32".split()]),
        (0.3, isas),
        (0.3, _values("mips", "-march=")),
        (0.25, "-msoft-float -mhard-float -msoft-float -msingle-float -mdouble-float".split()),
        (0.2, ["-mfp32", "-mfpxx", "-mfp64"]),
        (0.15, ["-mnan=2008", "-mnan=legacy"]),
        (0.25, [*both_ways("dsp dspr2 msa micromips"), "-mips16"]),
        (0.2, both_ways("madd4 abicalls odd-spreg xgot long-calls check-zero-division mt eva")),
        (0.03, ["-mcpu=mips32r2", "-m32"]),
    ]


def _arm(random: Random) -> Groups:
    def modified(flag: str) -> list[str]:
        choices = []
        for choice in random.sample(_values("arm", flag), 2):
            offered = list(takes("arm", "gcc").modifiers_of.get(choice.partition("=")[2], ()))
            choices.append(with_modifiers(random, choice, offered))
        return choices

    return [
        (0.1, ["-mbig-endian", "-mlittle-endian", "-mbig-endian", "-EB"]),
        (0.45, [*modified("-march=") * 9, "-march=armv7a"]),
        (0.35, modified("-mcpu=")),
        (0.3, _values("arm", "-mfpu=")),
        (0.4, _values("arm", "-mfloat-abi=")),
        (0.35, ["-mthumb", "-marm"]),
        (0.15, [*both_ways("unaligned-access long-calls"), "-mtp=soft", "-mtp=cp15"]),
        (0.06, ["-mabi=aapcs", "-mabi=aapcs-linux"]),
    ]


def _aarch64(random: Random) -> Groups:
    names = sorted(takes("aarch64", "gcc").extensions)
    modifiers = [prefix + name for name in names for prefix in ("", "", "no")]

    def modified(flag: str) -> list[str]:
        return [
            with_modifiers(random, c, modifiers) for c in random.sample(_values("aarch64", flag), 2)
        ]

    return [
        (0.15, ["-mbig-endian", "-mlittle-endian"]),
        (0.45, modified("-march=")),
        (0.4, modified("-mcpu=")),
        (0.15, ["-mabi=lp64", "-mabi=ilp32", "-mabi=lp64", "-mabi=aapcs"]),
        (0.15, both_ways("strict-align outline-atomics fix-cortex-a53-835769")),
        (0.2, ["-mgeneral-regs-only", "-mbranch-protection=standard", "-mbranch-protection=bti"]),
    ]


def _riscv(random: Random) -> Groups:
    base = random.choice(("rv64i", "rv64i", "rv32i", "rv64g", "rv32g", "rv32e"))
    letters = [
        n
        for n in ("cv" if "g" in base else "mafdc")
        if random.random() < (0.2 if n == "v" else 0.7)
    ]
    long = [n for n in "zicsr zifencei zba zbb zbs zicond zcb".split() if random.random() < 0.12]
    return [
        (0.7, ["_".join([f"-march={base}{''.join(letters)}", *long])]),
        (0.55, _values("riscv", "-mabi=")),
        (0.2, _values("riscv", "-mcpu=")),
        (0.15, _values("riscv", "-mcmodel=")),
        (0.15, both_ways("strict-align relax save-restore")),
        (0.08, ["-mbig-endian", "-mlittle-endian"]),
    ]


def _x86(random: Random) -> Groups:
    features = "mmx sse sse2 sse3 ssse3 sse4.2 sse4a avx avx2 avx512f avx512vl aes bmi fma popcnt"
    return [
        (0.35, ["-m32", "-m64", "-mx32", "-m16"]),
        (0.6, [*_values("x86", "-march="), "-march=znver5"]),
        # A build system's -march is often overridden by a package's.
        (0.4, _values("x86", "-march=")),
        (0.12, _values("x86", "-mtune=")),
        (0.5, both_ways(features)),
        (0.15, [*both_ways("red-zone sahf cx16 xsave"), "-malign-double", "-msoft-float"]),
        (0.15, ["-mfpmath=sse", "-mfpmath=387", "-mlong-double-64", "-mlong-double-128"]),
    ]


_GROUPS: dict[str, Callable[[Random], Groups]] = {
    "mips": _mips,
    "arm": _arm,
    "aarch64": _aarch64,
    "riscv": _riscv,
    "x86": _x86,
}


@cache
def _of_the_release(release: int) -> dict[str, str]:
    """A later release is installed for fewer targets."""
    if release == USUAL_RELEASES["gcc"]:
        return TRIPLES
    folder = Path(installed("x86_64-linux-gnu-gcc")).parent
    return {triple: name for triple, name in TRIPLES.items() if (folder / f"{triple}-gcc").exists()}


def draw(random: Random) -> list[str]:
    triples = _of_the_release(in_use["gcc"])
    family = random.choice(list(dict.fromkeys(triples.values())))
    triple = random.choice([triple for triple in triples if triples[triple] == family])
    return draw_line(random, triple, *_GROUPS[family](random))
