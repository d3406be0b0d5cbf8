"""Helpers for drawing command lines and for reading them as clang's rules do."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random

from compilers import in_use
from targettuple import families
from targettuple.model.compiler import Takes
from targettuple.model.machine import APPLE_OS

LARGE = ("mips", "arm", "aarch64", "riscv", "x86")  # the families with a sweep of their own
PIC_FLAGS = "-fPIC -fpic -fPIE -fpie -fno-pic -fno-PIC -fno-pie -fno-PIE".split()
LAYOUT_FLAGS = (
    "-fshort-enums -fno-short-enums -fshort-wchar -fno-short-wchar -fsigned-char -funsigned-char"
).split()
ENDIAN_FLAGS = "-EL -EB -mlittle-endian -mbig-endian".split()
FLOAT_FLAGS = ("-msoft-float", "-mhard-float", "-mfloat-abi=")
BIG = ("-EB", "-mbig-endian")
BUILD_FLAGS = ["-g", "-Wall", "-I -EL", "-L -m64", "-pipe", "-ffunction-sections"]
# Values to try for the flags that have no fixed list. Processors and ABIs are drawn apart.
_VALUES = {
    "-mcmodel=": "tiny small kernel medium large medlow medany normal extreme",
    "-mharden-sls=": "none all retbr blr,nocomdat return indirect-jmp",
    "-mframe-chain=": "none aapcs aapcs+leaf",
    "-mrvv-vector-bits=": "64 256 zvl scalable",
    "-msve-vector-bits=": "512 256+",
    "-msimd=": "none lsx lasx",
    "-mhvx=": "v62 v68 v73",
    "-mhvx-length=": "64b 128B",
    "-mstack-protector-guard=": "global",  # the others need flags for their place too
    "-mprefer-vector-width=": "none 256",
    "-mtargetos=": "macos12 ios15.1 tvos16-simulator",
    **dict.fromkeys(("-mstack-alignment=", "-mstack-probe-size="), "32"),
    **dict.fromkeys(APPLE_OS.flags, "9.2 10.13 15"),
}


def takes(family: str, dialect: str) -> Takes:
    return families.load(family).compiler(dialect, in_use[dialect]).takes


def known(family: str, names: Iterable[str]) -> list[str]:
    """Those of a table's features or architectures that the clang in use has."""
    lacks = takes(family, "clang").lacks
    return [name for name in names if name not in lacks]


def features_of(family: str, cpu: str) -> frozenset[str]:
    """A processor's, in the clang in use."""
    found = families.load(family)
    own = found.cpu(cpu, found.compiler("clang", in_use["clang"]))
    return frozenset(known(family, own.features))


def subject_of(family: str) -> str:
    """The module that draws a family's lines."""
    return family if family in LARGE else "small"


def subject_for(line: Sequence[str]) -> str:
    return subject_of(family_for(line))


def family_for(line: Sequence[str]) -> str:
    arches = [line[1], *(word for before, word in pairwise(line) if before == "-arch")]
    name = families.name_for_arch(arches[-1].partition("-")[0]) or ""
    width = "" if "64_32" in arches[-1] else last(line, "-m16", "-m32", "-mx32", "-m64")
    return {("aarch64", "-m32"): "arm", ("arm", "-m64"): "aarch64"}.get((name, width), name)


def read_lines(path: Path) -> list[list[str]]:
    """Lines that begin with `--target=TRIPLE` or `-target TRIPLE`, in the second form."""
    texts = (text for text in path.read_text().splitlines() if text and text[0] != "#")
    return [shlex.split(re.sub("^--target=", "-target ", text)) for text in texts]


@cache
def of_the_table(family: str) -> list[str]:
    """Every target flag in clang's table of options that it takes for the family, with values."""
    clang, found = takes(family, "clang"), ["-static", "-fapple-kext"]
    for flag in sorted(clang.flags - {"-module-file-info"}):  # which is an action
        values = _VALUES.get(flag, "").split() or sorted(clang.values.get(flag, ()))
        joint = flag.replace("=", " ") if flag in ("-meabi=", "-mthread-model=") else flag
        found += [joint + text for text in values] if flag.endswith("=") else [flag]
    return found


def draw_line(random: Random, triple: str, *groups: tuple[float, Sequence[str]]) -> list[str]:
    """Each group joins with its probability, sometimes twice, and the order is shuffled."""
    flags = []
    for probability, choices in (
        *groups,
        (0.2, PIC_FLAGS),
        (0.15, LAYOUT_FLAGS),
        (0.1, BUILD_FLAGS),
        (0.2, of_the_table(families.name_for_arch(triple.partition("-")[0]) or "")),
    ):
        if random.random() < probability:
            flags += random.choices(choices, k=random.choices((1, 2, 3), (80, 17, 3))[0])
    random.shuffle(flags)
    return ["-target", triple, *" ".join(flags).split()]


def with_modifiers(random: Random, name: str, modifiers: Sequence[str]) -> str:
    count = random.choices((0, 1, 2, 3), (55, 25, 14, 6))[0] if modifiers else 0
    return "+".join([name, *random.choices(modifiers, k=count)])


def both_ways(names: str | Iterable[str]) -> list[str]:
    listed = names.split() if isinstance(names, str) else names
    return [f"-m{prefix}{name}" for name in listed for prefix in ("", "no-")]


def last(line: Sequence[str], *prefixes: str) -> str:
    """The last flag of a group, or nothing. A prefix that does not end in `=` is a whole flag."""
    flags = [word for before, word in pairwise(line) if before not in ("-I", "-L")]
    return next((word for word in reversed(flags) if _among(word, prefixes)), "")


def value(line: Sequence[str], *prefixes: str) -> str:
    return last(line, *prefixes).partition("=")[2]


def without(line: Sequence[str], *prefixes: str) -> list[str]:
    pairs = pairwise(["", *line])
    return [word for before, word in pairs if before in ("-I", "-L") or not _among(word, prefixes)]


def retarget(line: Sequence[str], triple: str) -> list[str]:
    return [line[0], triple, *line[2:]]


def to_cc1(*words: str) -> list[str]:
    """Driver flags that hand these words to cc1, where they follow the driver's own and win."""
    return [part for word in words for part in ("-Xclang", word)]


def with_features(line: Sequence[str], edits: Iterable[str]) -> list[str]:
    """The line, with edits such as `-neon` that override what the driver makes of its flags."""
    return [*line, *(word for edit in edits for word in to_cc1("-target-feature", edit))]


def _among(word: str, prefixes: Sequence[str]) -> bool:
    return any(word.startswith(p) if p.endswith("=") else word == p for p in prefixes)
