"""Build a program for one processor and run it under QEMU as another. `check` must foresee it."""

from __future__ import annotations

import json
import os
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from compilers import installed, run

from . import programs
from .judge import Verdict
from .observe import Answers


class Cpu(NamedTuple):
    flags: str  # for the compilers, and for `--against`
    model: str  # QEMU's, or nothing if it has none
    beyond: str = ""  # the processors before it in the list whose code it may not run


class Port(NamedTuple):
    emulator: str
    cpus: dict[str, Cpu]
    extra: str = ""  # a target attribute, and the test for it
    test: str = ""
    go: dict[str, str] = {}  # the settings for each processor


_HAS_AVX2 = '(__builtin_cpu_init(), __builtin_cpu_supports("avx2"))'
_WITHOUT_B = "rv64,zba=false,zbb=false,zbc=false,zbs=false"
PORTS = {
    "x86_64-linux-gnu": Port(
        "x86_64",
        {
            "v1": Cpu("-march=x86-64", "qemu64,-pni,-cx16,-lahf-lm"),
            "core2": Cpu("-march=core2", "core2duo"),
            "nehalem": Cpu("-march=nehalem", "Nehalem"),
            "sandybridge": Cpu("-march=sandybridge", "SandyBridge"),
            "haswell": Cpu("-march=haswell", "Haswell-noTSX"),
            "v4": Cpu("-march=skylake-avx512", ""),
        },
        "avx2",
        _HAS_AVX2,
        {"v1": "amd64 GOAMD64=v1", "nehalem": "amd64 GOAMD64=v2", "haswell": "amd64 GOAMD64=v3"},
    ),
    "i686-linux-gnu": Port(
        "i386",
        {
            "i686": Cpu("-march=pentium2", "pentium2"),
            "pentium3": Cpu("-march=pentium3", "pentium3"),
            "prescott": Cpu("-march=prescott", "coreduo"),
            "atom": Cpu("-march=atom", "n270"),
        },
        "avx2",
        _HAS_AVX2,
    ),
    "aarch64-linux-gnu": Port(
        "aarch64",
        {
            "a53": Cpu("-mcpu=cortex-a53", "cortex-a53"),
            "a72": Cpu("-mcpu=cortex-a72", "cortex-a72"),
            "v8.1": Cpu("-march=armv8.1-a", ""),
            "a76": Cpu("-mcpu=cortex-a76", "cortex-a76"),
            "a64fx": Cpu("-mcpu=a64fx", "a64fx", "a76"),
            "v8.5": Cpu("-march=armv8.5-a+fp16+sve2", "max"),
        },
        "+sve",
        "getauxval(AT_HWCAP) >> 22 & 1",
        {"a53": "arm64 GOARM64=v8.0", "v8.1": "arm64 GOARM64=v8.1"},
    ),
    "arm-linux-gnueabi": Port(
        "arm",
        {
            "arm946": Cpu("-march=armv5te -mfloat-abi=soft", "arm946"),
            "arm1176": Cpu("-mcpu=arm1176jzf-s -mfpu=vfp -mfloat-abi=softfp", "arm1176"),
            "a8": Cpu("-mcpu=cortex-a8 -mfpu=neon -mfloat-abi=softfp", "cortex-a8"),
            "a7": Cpu("-mcpu=cortex-a7 -mfpu=neon-vfpv4 -mfloat-abi=softfp -mthumb", "cortex-a7"),
        },
        go={"arm946": "arm GOARM=5", "arm1176": "arm GOARM=6", "a8": "arm GOARM=7"},
    ),
    "arm-linux-gnueabihf": Port(
        "arm",
        {
            "arm1176": Cpu("-mcpu=arm1176jzf-s -mfpu=vfp -marm", "arm1176"),
            "a9": Cpu("-mcpu=cortex-a9 -mfpu=vfpv3-d16 -mthumb", "cortex-a9,neon=off"),
            "a8": Cpu("-mcpu=cortex-a8 -mfpu=neon -marm", "cortex-a8"),
            "a15": Cpu("-mcpu=cortex-a15 -mfpu=neon-vfpv4 -mthumb", "cortex-a15"),
            "v8": Cpu("-mcpu=cortex-a53 -mfpu=neon-fp-armv8 -mthumb", "max"),
        },
        "fpu=neon",
        "getauxval(AT_HWCAP) >> 12 & 1",
    ),
    "mipsel-linux-gnu": Port(
        "mipsel",
        {
            "r2": Cpu("-mips32r2", "24Kf"),
            "dsp": Cpu("-mips32r2 -mdsp", "34Kf"),
            "dspr2": Cpu("-mips32r2 -mdspr2", "74Kf"),
            "msa": Cpu("-mips32r5 -mmsa -mfp64", ""),
        },
    ),
    "riscv64-linux-gnu": Port(
        "riscv64",
        {
            "gc": Cpu("-march=rv64gc", _WITHOUT_B),
            "zba": Cpu("-march=rv64gc_zba", _WITHOUT_B.replace("zba=false", "zba=true")),
            "b": Cpu("-march=rv64gc_zba_zbb_zbs", "rv64"),
            "v": Cpu("-march=rv64gcv_zba_zbb_zbs", "rv64,v=true,vext_spec=v1.0"),
        },
    ),
}
# The C library of this port is for a later processor, and so is all that is linked with it.
_BELOW_THE_PORT = ("arm-linux-gnueabihf", "arm1176")
_SHAPES = {"calls": 60, "pointers": 15, "untested": 8, "clones": 8, "ifunc": 6, "tested": 3}
_ANSWERS = {0: "yes", 1: "no", 2: "could not tell"}


class Line(NamedTuple):
    triple: str
    built_for: str
    run_on: str
    compiler: str
    linking: str
    symbols: str
    level: str
    shape: str
    kernels: str


def draw(random: Random) -> list[str]:
    triple, port = random.choice(list(PORTS.items()))
    compiler = random.choices(("gcc", "clang", "go", "rustc"), (46, 46, 4, 4))[0]
    if (compiler == "go" and not port.go) or (compiler == "rustc" and port.emulator != "x86_64"):
        compiler = "gcc"
    shape = random.choices(list(_SHAPES), list(_SHAPES.values()))[0]
    is_x86 = port.test == _HAS_AVX2
    if shape in ("clones", "ifunc") and not is_x86:
        shape = "calls"
    if shape != "pointers" and not (is_x86 or (port.extra and compiler == "gcc")):
        shape = "calls"
    line = Line(
        triple,
        random.choice(list(port.go if compiler == "go" else port.cpus)),
        random.choice([name for name, cpu in port.cpus.items() if cpu.model]),
        compiler,
        random.choice(("-pie", "-no-pie", "-static")),
        random.choice(("-g0", "-s")),
        random.choice(("-O1", "-O2", "-O3", "-O3", "-Os", "-Ofast")),
        shape,
        ",".join(random.sample(list(programs.KERNELS), random.randint(1, 4))),
    )
    return list(line)


def _build(line: Line, folder: str) -> bool:
    port = PORTS[line.triple]
    flags = port.cpus[line.built_for].flags.split()
    if line.compiler == "go":
        Path(folder, "p.go").write_text(programs.IN_GO)
        arch, level = port.go[line.built_for].split()
        stripping = ["-ldflags=-s"] if line.symbols == "-s" else []
        settings = ["env", f"GOARCH={arch}", level, "CGO_ENABLED=0"]
        command = [*settings, installed("go"), "build", *stripping, "-o", "p", "p.go"]
    elif line.compiler == "rustc":
        Path(folder, "p.rs").write_text(programs.IN_RUST)
        stripping = ["-Cstrip=symbols"] if line.symbols == "-s" else []
        cpu = flags[0].replace("-march=", "-Ctarget-cpu=")
        command = [installed("rustc"), "-O", "-Clinker=gcc", cpu, *stripping, "p.rs"]
    else:
        source = programs.in_c(line.kernels.split(","), line.shape, port.extra, port.test)
        Path(folder, "p.c").write_text(source)
        driver = [installed(f"{line.triple}-gcc")]
        if line.compiler == "clang":
            driver = [installed("clang-22"), f"--target={line.triple}"]
        options = line.linking, line.symbols, line.level
        command = [*driver, *flags, *options, "-w", "p.c", "-lm", "-o", "p"]
    return run(*command, cwd=folder).returncode == 0


def _is_within_means(line: Line) -> bool:
    cpus = PORTS[line.triple].cpus
    is_older = list(cpus).index(line.built_for) <= list(cpus).index(line.run_on)
    is_excepted = line.built_for in cpus[line.run_on].beyond.split() or line.shape == "untested"
    return is_older and not is_excepted and (line.triple, line.run_on) != _BELOW_THE_PORT


def judge(_: Answers, words: Sequence[str]) -> Verdict:
    line = Line(*words)
    port, cpu = PORTS[line.triple], PORTS[line.triple].cpus[line.run_on]
    with tempfile.TemporaryDirectory() as folder:
        if not _build(line, folder):
            return Verdict(words, rejected=True)
        root = [] if port.emulator == "x86_64" else ["-L", f"/usr/{line.triple}"]
        emulator = ["prlimit", "--core=0", installed(f"qemu-{port.emulator}"), *root]
        ran = run(*emulator, "-cpu", cpu.model, "./p", cwd=folder)
        target = f"{line.triple} {cpu.flags} --toolchain debian-gcc"
        command = sys.executable, "-m", "targettuple", "check", "--emit=json", "--against", target
        checked = run(*command, os.path.join(folder, "p"))
    verdict, answer = Verdict(words), _ANSWERS[checked.returncode]
    groups = json.loads(checked.stdout)["groups"]
    remarks = [
        remark
        for group in groups
        for remark in (*group["abi"], *group["needs"], *group["may_need"])
    ]
    reason = remarks and (remarks[0]["value"], remarks[0].get("places", [])[:1])
    if answer == "yes" and ran.returncode:
        verdict.differences["a yes for one that dies"] = answer, (ran.returncode, ran.stderr[-80:])
    elif answer == "no" and _is_within_means(line):
        verdict.differences["a no for one within the target's means"] = reason, "yes"
    is_opaque = (line.linking, line.symbols) == ("-static", "-s") and line.compiler in (
        "gcc",
        "clang",
    )
    kind = "static and stripped" if is_opaque else "other"
    verdict.notes.append(f"{kind}: {answer}, and it {'dies' if ran.returncode else 'runs'}")
    return verdict
