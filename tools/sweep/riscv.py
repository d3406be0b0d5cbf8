"""RISC-V command lines, and the rules that recognise our departures from clang on them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from random import Random

from compilers import in_use
from targettuple import families
from targettuple.families.riscv import fields, isa, tables

from .departure import Ask, Departure, refusal, without_backend
from .facts import Facts
from .lines import BIG, ENDIAN_FLAGS, both_ways, draw_line, known, last, takes, value, without

SYSTEMS = (
    "linux-gnu unknown-elf "
    * 5
    + "unknown-linux-gnu linux-musl none-elf esp-elf linux-android unknown-freebsd netbsd openbsd "
    "fuchsia rtems haiku linux-ohos"
).split()
COMMON = "zicsr zifencei zba zbb zbs zca zcb zcmp zcd zcf zfh zfinx zve32x zvl256b zicond".split()
CLANG = families.load("riscv").compiler("clang", in_use["clang"])
LONG = [name for name in known("riscv", tables.VERSIONS) if len(name) > 1]
SWITCHES = [
    *both_ways("relax save-restore strict-align scalar-strict-align vector-strict-align"),
    *(f"-mcmodel={model}" for model in "medlow medany small medium large".split()),
    *"-ffixed-x9 -ffixed-x27 -msmall-data-limit=0 -G8 -m32 -m64".split(),
]


def _isa(random: Random, bits: str) -> str:
    def versioned(name: str) -> str:
        chance = 0.9 if name in CLANG.takes.experimental else 0.06
        return name + isa.version_in(CLANG, name) if random.random() < chance else name

    if random.random() < 0.12 and (profiles := known("riscv", tables.PROFILES)):
        head = random.choice(profiles)
    else:
        base = random.choices(("i", "g", "e", "i2p1", "i2p0"), (50, 35, 8, 5, 2))[0]
        optional = known("riscv", "cbvh" if base == "g" else "mafdcbvh")
        letters = [name for name in optional if random.random() < (0.15 if name in "bvh" else 0.6)]
        if random.random() < 0.05:
            random.shuffle(letters)
        head = f"rv{bits}{base}" + random.choice(("", "", "", "_")).join(
            ["", *map(versioned, letters)]
        )
    count = random.choices((0, 1, 2, 3, 5), (30, 30, 20, 15, 5))[0]
    names = [random.choice(random.choice((COMMON, LONG, LONG))) for _ in range(count)]
    slip = random.choices(("", "_", "_zbogus", "_m9p9"), (97, 1, 1, 1))[0]
    return "_".join([head, *map(versioned, names)]) + slip


def draw(random: Random) -> list[str]:
    bits = random.choice(("32", "64"))
    width = bits if random.random() < 0.9 else str(96 - int(bits))
    cpus = [
        cpu
        for cpu in sorted(CLANG.takes.cpus)
        if tables.CPUS[cpu][0][2:] == width or random.random() < 0.05
    ]
    abis = [abi for abi in fields.ABIS if width in abi or random.random() < 0.05]
    return draw_line(
        random,
        f"riscv{bits}-{random.choice(SYSTEMS)}",
        (0.7, [f"-march={_isa(random, width)}" for _ in range(2)]),
        (0.3, [f"-mcpu={cpu}" for cpu in cpus]),
        (0.1, [f"-mtune={cpu}" for cpu in (*cpus, *sorted(takes("riscv", "clang").tunings))]),
        (0.3, [f"-mabi={abi}" for abi in abis]),
        (0.3, ["-menable-experimental-extensions"]),
        (0.03, ["-mlittle-endian", "-mbig-endian"]),
        (0.35, SWITCHES),
    )


def implied(facts: Facts, features: set[str]) -> set[str]:
    # The first only lets the assembler take more; the second is the width of the CPU.
    return {"experimental", facts["triple"][5:7] + "bit"}


def departures(line: Sequence[str], ask: Ask) -> Iterator[Departure]:
    clang = ask(line)
    march = value(line, "-march=")
    if re.match(r"rv\d+i2p0", march):
        extra = [name for name in ("zicsr", "zifencei") if name not in march]
        meant = "_".join([re.sub(r"(?<=\d)i2p0", "i2p1", march), *extra])
        yield Departure(
            3,
            "rejects version 2.0 of RISC-V's base",
            [*without(line, "-march="), f"-march={meant}"],
        )
    if last(line, *ENDIAN_FLAGS) in BIG and CLANG.heeds("-mbig-endian"):
        yield without_backend("has no code generator", without(line, *BIG))
    if "error" in clang:
        return
    if "+e" in clang["features"] and not clang["abi"].endswith("e"):
        yield refusal("takes an ABI of 32 registers on a base of 16")
    needed = re.sub(r"^(ilp32|lp64)", "+", clang["abi"] or "")
    if needed in ("+f", "+d") and needed not in clang["features"]:
        yield refusal("passes floats in registers that the core lacks")
