"""Link pairs of objects with GNU ld and lld. `check` must report all that either objects to."""

from __future__ import annotations

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from random import Random

import targettuple
from compilers import installed, run, upstream_clang
from targettuple.compare import sources
from targettuple.compare.check import check

from .judge import Verdict
from .observe import Answers, Observation

AND = "&"
OF_ONE_OBJECT = "executable stack|deprecated|inconsistent .* between e_flags|microMIPS 64-bit"
# Each family's toolchain, and its choices. Two objects share most of them, so that many pairs link.
CHOICES = {
    "mipsel-linux-gnu": (
        "-EL -EL -EL -EB",
        "-mabi=32 -mabi=32 -mabi=32 -mabi=n32 -mabi=64",
        "-mips2 -mips3 -mips32 -mips32r2 -mips32r5 -mips32r6 -mips64 -mips64r2 -mips64r2 -mips64r6 "
        "-march=octeon -march=vr4120 -march=loongson2f",
        "-mhard-float -msoft-float -mfp32 -mfpxx -mfp64 -msingle-float -mfp64,-mno-odd-spreg",
        "-O0 -O0 -mnan=legacy -mnan=2008",
        "-O0 -O0 -mno-abicalls,-fno-pic -mdsp -mips16 -mmicromips -mmsa",
    ),
    "arm-linux-gnueabi": (
        "-mlittle-endian -mlittle-endian -mlittle-endian -mbig-endian",
        " ".join(
            f"-march=armv{arch}" + ",-mthumb" * ("-m" in arch or arch == "7-r")
            for arch in "4 4t 5te 6 6k 6t2 7-a 7-r 8-a 8-r 9-a 6-m 7-m 7e-m".split()
            + "8-m.base 8-m.main 8.1-m.main".split()
        ),
        "-mfloat-abi=soft -mfloat-abi=softfp -mfloat-abi=hard",
        "-mfpu=vfpv2 -mfpu=vfpv3-d16 -mfpu=neon -mfpu=fpv4-sp-d16",
        "-O0 -O0 -O0 -fshort-enums -fshort-wchar -mfp16-format=ieee "
        "-mfp16-format=alternative -frwpi",
    ),
    "riscv64-linux-gnu": (
        "-march=rv64gc -march=rv64imac -march=rv64imafc -march=rv64gcv -march=rv64imac_zfinx "
        "-march=rv32gc -march=rv32imac -march=rv32imafc -march=rv32e",
        "-mabi=lp64 -mabi=lp64f -mabi=lp64d -mabi=ilp32 -mabi=ilp32f -mabi=ilp32d -mabi=ilp32e",
        "-O0 -mno-relax -mcmodel=medany -mstrict-align",
    ),
}
# What we report though both linkers pass it, and why. docs/checking.md has the same list.
FURTHER = {
    "arch": "the code cannot run on one processor",
    "core": "the code cannot run on one processor",
    "features": "the code cannot run on one processor",
    "float_abi": "GNU ld lets floats be passed in two ways",
    "fp_mode": "the FPU cannot be in both modes",
}


def draw(random: Random) -> list[str]:
    triple = random.choice(list(CHOICES))
    groups = [group.split() for group in CHOICES[triple]]
    while True:
        first = [random.choice(group) for group in groups]
        second = [
            random.choice(g) if random.random() < 0.35 else c
            for g, c in zip(groups, first, strict=True)
        ]
        sides = [
            [random.choice(("gcc", "clang")), *",".join(flags).split(",")]
            for flags in (first, second)
        ]
        if all(_resolves(triple, side) for side in sides):
            return [triple, *sides[0], AND, *sides[1]]


def _resolves(triple: str, side: Sequence[str]) -> bool:
    try:
        targettuple.resolve(
            [
                triple,
                *side[1:],
                "--strict",
                "--toolchain",
                "debian-gcc" if side[0] == "gcc" else "llvm",
            ]
        )
    except targettuple.TargetError:
        return False
    return True


def observe_pair(line: Sequence[str]) -> Observation:
    """The two objects, and what the linkers say."""
    triple, middle = line[0], line.index(AND)
    with tempfile.TemporaryDirectory() as folder:
        for name, (compiler, *flags) in (("a", line[1:middle]), ("b", line[middle + 1 :])):
            driver = (
                [installed(f"{triple}-gcc")]
                if compiler == "gcc"
                else [upstream_clang(), "--no-default-config", "-target", triple]
            )
            source = f"double {name}(double x, int y) {{ return x; }}"
            if run(
                *driver, *flags, "-c", "-x", "c", "-", "-o", name, stdin=source, cwd=folder
            ).returncode:
                return {"error": "does not compile"}
        first = targettuple.resolve(
            [triple, *line[2:middle], "--toolchain", "debian-gcc" if line[1] == "gcc" else "llvm"]
        )
        options = [word for word in targettuple.render(first, "ld").text.split() if word != "--be8"]

        def said(*inputs: str) -> set[str]:
            linkers = f"{triple}-ld", "ld.lld-22"
            errors = (
                run(installed(ld), *options, "-r", *inputs, "-o", "c", cwd=folder).stderr
                for ld in linkers
            )
            return {re.sub(r"\b[ab]\b", "", text) for text in "".join(errors).splitlines()}

        # What a linker says of one object alone is not about the pair.
        complaints = sorted(
            text for text in said("a", "b") - said("a") if not re.search(OF_ONE_OBJECT, text)
        )
        objects = [Path(folder, name).read_bytes().hex() for name in "ab"]
    return {"complaints": complaints, "objects": objects}


def judge(answers: Answers, line: Sequence[str]) -> Verdict:
    seen = answers.ask(observe_pair, *line)
    verdict = Verdict(line, "error" in seen)
    if "error" in seen:
        return verdict
    with tempfile.TemporaryDirectory() as folder:
        for name, content in zip("ab", seen["objects"], strict=True):
            Path(folder, name).write_bytes(bytes.fromhex(content))
        report = check(sources.read(folder, lambda _: None), None)
    fields = [mismatch.clash.field for group in report.groups for mismatch in group.mismatches]
    if seen["complaints"] and not fields:
        verdict.differences["not reported"] = "", seen["complaints"][0]
    elif seen["complaints"]:
        verdict.notes.append("a linker objects, and so do we")
    for field in fields if not seen["complaints"] else ():
        if field in FURTHER:
            verdict.notes.append(f"{field}: {FURTHER[field]}")
        else:
            verdict.differences[f"false alarm on {field}"] = "", ""
    return verdict
