"""Time an installed targettuple beside clang: `python tools/benchmark.py [SECTION...]`.

Commands that are compared take turns, and each figure is a median. Run it with the Python of the
environment that holds the wheel, on an idle machine.
"""

import argparse
import importlib
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from random import Random

import targettuple
from compilers import FUNCTION, installed, upstream_clang
from sweep.lines import LARGE
from targettuple import emit

Command = Sequence[str]

OURS = str(Path(sys.executable).with_name("targettuple"))
LINES = {
    "mips": "-target mips-mti-linux-gnu -EL -mips64r2 -mabi=n32",
    "arm": "-target arm-linux-gnueabihf -mcpu=cortex-a7 -mfpu=neon-vfpv4 -mthumb",
    "aarch64": "-target aarch64-linux-gnu -mcpu=cortex-a72+nocrypto",
    "riscv": "-target riscv64-linux-gnu -march=rv64gcv_zba_zbb",
    "x86": "-target x86_64-linux-gnu -march=haswell -mno-avx2",
    "powerpc": "-target powerpc64le-linux-gnu -mcpu=power9",
    "wasm": "-target wasm32-wasip1 -msimd128",
}
PLAIN = "-target mipsel-linux-gnu -march=mips32r2 -mfpxx".split()
LIBC = "/usr/arm-linux-gnueabihf/lib/libc.a"
SYSROOT = Path("/usr/aarch64-linux-gnu/lib")


def once(command: Command, stdin: str = "") -> float:
    """Milliseconds."""
    with open(stdin or os.devnull) as source, open(os.devnull, "w") as sink:
        start = time.perf_counter()
        process = subprocess.run(command, stdin=source, stdout=sink, stderr=sink, check=False)
    if process.returncode not in (0, 1, 2):
        raise SystemExit(f"{' '.join(command)[:200]} exited with {process.returncode}")
    return (time.perf_counter() - start) * 1000


def medians(*commands: Command, runs: int = 41) -> list[float]:
    times: list[list[float]] = [[] for _ in commands]
    random = Random(1)
    for _ in range(runs + 2):
        # A command's place in the round affects its time.
        for index in random.sample(range(len(commands)), len(commands)):
            times[index].append(once(commands[index]))
    return [statistics.median(taken[2:]) for taken in times]


def peak(command: Command, stdin: str = "") -> float:
    """A child's peak counts its parent's size at the fork, so a small parent starts it."""
    probe = (
        "import os, sys; child = os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]); "
        "print(os.wait4(child, 0)[2].ru_maxrss, file=sys.stderr)"
    )
    with open(stdin or os.devnull) as source:
        result = subprocess.run(
            [sys.executable, "-S", "-c", probe, *command],
            stdin=source,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            check=False,
        )
    return int(result.stderr.split()[-1]) / 1024


def clang(*arguments: str) -> list[str]:
    return [upstream_clang(), "--no-default-config", *arguments]


def beside_dry_runs(command: Command, stdin: str = "", runs: int = 7) -> tuple[float, float]:
    """A long command's time, and that of a `clang -###` timed between its runs."""
    dry_run = clang(*PLAIN, "-###", "-c", "f.c")
    times = [(once(command, stdin), medians(dry_run, runs=11)[0]) for _ in range(runs)]
    mine, each = map(statistics.median, zip(*times, strict=True))
    return mine, each


def queries() -> Iterator[str]:
    for name, text in LINES.items():
        line = text.split()
        ours = [OURS, *line, "--emit=json"]
        mine, *theirs = medians(
            ours,
            clang(*line, "-v", "-S", "-emit-llvm", "f.c", "-o", "-"),
            clang(*line, "-dM", "-E", "f.c"),
        )
        share = f"{mine / sum(theirs):.2f} of clang's two runs ({sum(theirs):.1f} ms)"
        yield f"{name}: {mine:.1f} ms, {share}, {peak(ours):.0f} MB"
    mine, python, gcc, rust = medians(
        [OURS, *PLAIN, "-dM", "-E"],
        [sys.executable, "-c", ""],
        [installed("mipsel-linux-gnu-gcc"), *PLAIN[2:], "-dM", "-E", "f.c"],
        [installed("rustc"), "--print=cfg", "--target=mipsel-unknown-linux-gnu"],
    )
    yield f"-dM -E: {mine:.1f} ms; GCC's {gcc:.1f} ms; rustc --print=cfg {rust:.1f} ms"
    yield f"Python alone: {python:.1f} ms"


def _against_json(others: Mapping[str, Command]) -> Iterator[str]:
    """These differ by less than a machine drifts, so each run is compared with the next."""
    base = [OURS, *PLAIN, "--emit=json"]
    for name, words in others.items():
        ratios = [once([OURS, *words]) / once(base) for _ in range(41)]
        yield f"{name}: {statistics.median(ratios):.2f} of flags with --emit=json"


def files() -> Iterator[str]:
    Path("board.yaml").write_text("triple: mipsel-linux-gnu\ncpu: mips32r2\nfp_mode: xx\n")
    profiles = sorted(
        path.stem for path in Path(targettuple.__file__).with_name("configs").glob("toolchains/*")
    )
    lines = {"a user's config": ["-config", "board.yaml"], "a bundled config": ["-config", "ci20"]}
    lines |= {"a part": ["-config", "pic32mx795f512l"], "a Debian name": ["debian:mipsel"]}
    lines |= {f"profile {name}": [*PLAIN, "--toolchain", name] for name in profiles}
    yield from _against_json({name: [*line, "--emit=json"] for name, line in lines.items()})


def formats() -> Iterator[str]:
    lines = {f"--emit={name}": [*PLAIN, f"--emit={name}"] for name in emit.FORMATS}
    yield from _against_json(
        {**lines, "--explain": [*PLAIN, "--explain"], "-dM -E": [*PLAIN, "-dM", "-E"]}
    )


def commands() -> Iterator[str]:
    lines = {
        "diff": ["diff", "arm-linux-gnueabihf", "arm-linux-gnueabihf --toolchain debian-gcc"],
        "requires": ["requires", "abi=o32 && !native", *PLAIN],
        "list cpus": ["list", "cpus", *PLAIN],
        "list features": ["list", "features", *PLAIN],
    }
    yield from _against_json(lines)
    lines = {
        "infer": ["infer", "/proc/cpuinfo", installed("ls")],
        "check of one object": ["check", str(Path(LIBC).with_name("crt1.o"))],
        "probe of a GCC": ["probe", "mipsel-linux-gnu-gcc"],
    }
    times = medians(*([OURS, *words] for words in lines.values()), runs=9)
    yield from (f"{name}: {taken:.0f} ms" for name, taken in zip(lines, times, strict=True))
    yield f"probe of Debian's clang: {once([OURS, 'probe', installed('clang-22')]) / 1000:.1f} s"


def distinct_lines(count: int) -> list[str]:
    """Lines of every family that resolve, each with target flags of its own."""
    random = Random(int(time.time()))
    found: dict[str, None] = {}
    draws = [importlib.import_module(f"sweep.{name}").draw for name in (*LARGE, "small")]
    while len(found) < count:
        line = " ".join(random.choice(draws)(random))
        try:
            targettuple.resolve(line)
        except targettuple.Error:
            continue
        found[line] = None
    return list(found)


def realistic_command(random: Random, index: int) -> str:
    target = random.choice(
        ["-march=mips32r2 -mfpxx", "-march=mips32r2 -mfpxx -mdsp", "-march=mips32r2 -mfpxx -mips16"]
    )
    folders = " ".join(f"-I/src/project/lib{random.randrange(200)}/include" for _ in range(6))
    return (
        f"/usr/bin/clang --target=mipsel-linux-gnu {target} -DNDEBUG {folders} "
        f'-DVERSION=\\"1.{index % 7}\\" '
        f"-isystem /opt/sdk/include -O2 -g -std=gnu11 -Wall -Wextra -Wno-unused-parameter -fPIC "
        f"-ffunction-sections -MD -MF obj/f{index}.d -o obj/f{index}.o -c /src/project/f{index}.c"
    )


def batch() -> Iterator[str]:
    random = Random(1)
    lines = distinct_lines(20_000)
    inputs = {
        "distinct targets": lines,
        "a build's commands": [realistic_command(random, index) for index in range(100_000)],
    }
    for name, content in inputs.items():
        Path("lines").write_text("\n".join(content) + "\n")
        taken, each = beside_dry_runs([OURS, "batch"], "lines")
        share = f"{each * len(content) / taken:.0f} times faster than clang -### ({each:.1f} ms)"
        yield f"{len(content):,} {name}: {taken / len(content) * 1000:.0f} us, {share}"
    start = time.perf_counter()
    for line in lines:
        targettuple.resolve(line)
    yield f"targettuple.resolve: {(time.perf_counter() - start) / len(lines) * 1e6:.0f} us"


def memory() -> Iterator[str]:
    lines = distinct_lines(20_000)
    for repeats in (5, 50):
        Path("lines").write_text(("\n".join(lines) + "\n") * repeats)
        yield f"batch of {len(lines) * repeats:,} lines: {peak([OURS, 'batch'], 'lines'):.0f} MB"


def long_lines() -> Iterator[str]:
    flags = "-mdsp -EL -mno-dsp -DX=1 -march=mips32r2 -mhard-float -fPIC -mno-llsc".split()
    counts = (0, 1000, 10_000)
    none, few, many = medians(
        *([OURS, *PLAIN, *(flags * (count // len(flags))), "--emit=json"] for count in counts),
        runs=15,
    )
    yield f"1,000 flags add {few - none:.1f} ms, and 10,000 add {many - none:.1f} ms"


def translate() -> Iterator[str]:
    random = Random(1)
    gcc = "/usr/bin/mipsel-linux-gnu-gcc -fstack-usage -Wlogical-op"
    commands = (realistic_command(random, index).split(" ", 2)[2] for index in range(200_000))
    entries = [
        {"directory": "/src", "command": f"{gcc} {rest}", "file": "f.c"} for rest in commands
    ]
    Path("compile_commands.json").write_text(json.dumps(entries))
    command = [OURS, "translate", "compile_commands.json"]
    taken, each = beside_dry_runs(command, runs=3)
    share = f"1/{each * len(entries) / taken:.0f} of a clang -### each"
    yield f"200,000 entries: {taken / 1000:.1f} s, {share}, {peak(command):.0f} MB"


def check() -> Iterator[str]:
    random = Random(1)
    for count in (10_000, 200_000):
        entries = [
            {"directory": "/src/build", "file": f"f{i}.c", "command": realistic_command(random, i)}
            for i in range(count)
        ]
        Path("compile_commands.json").write_text(json.dumps(entries))
        command = [OURS, "check", "compile_commands.json"]
        taken, each = beside_dry_runs(command, runs=3)
        share = f"1/{each * count / taken:.0f} of clang -###"
        yield f"database of {count:,}: {taken / 1000:.2f} s, {share}, {peak(command):.0f} MB"
    for copies in (1, 10):
        archives = [shutil.copy(LIBC, f"libc{index}.a") for index in range(copies)]
        command = [OURS, "check", *archives]
        mine, readelf = medians(command, [installed("readelf"), "-h", "-A", *archives], runs=11)
        share = f"{mine / readelf:.1f} times readelf ({readelf:.0f} ms)"
        yield f"{copies} libc.a: {mine:.0f} ms, {share}, {peak(command):.0f} MB"
    command = [OURS, "check", "--against", "arm-linux-gnueabihf --toolchain debian-gcc", LIBC]
    mine, readelf = medians(command, [installed("readelf"), "-h", "-A", LIBC], runs=11)
    yield f"libc.a with --against: {mine:.0f} ms, {mine / readelf:.1f} times readelf"


def _is_elf(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def programs() -> Iterator[str]:
    """`check` reading instructions, beside a disassembly of the same files."""
    cc1 = subprocess.check_output([installed("gcc"), "-print-prog-name=cc1"], text=True).strip()
    inputs = {
        "cc1": (Path(cc1), "x86_64-linux-gnu"),
        "AArch64 sysroot": (SYSROOT, "aarch64-linux-gnu"),
        "Arm sysroot": (Path(LIBC).parent, "arm-linux-gnueabihf"),
    }
    for name, (path, triple) in inputs.items():
        found = [file for file in (path, *path.rglob("*")) if file.is_file()]
        code = [str(f) for f in found if not f.is_symlink() and (f.suffix == ".a" or _is_elf(f))]
        command = [OURS, "check", "--against", f"{triple} --toolchain debian-gcc", str(path)]
        mine, objdump = medians(command, [installed(f"{triple}-objdump"), "-d", *code], runs=3)
        share = f"{objdump / mine:.1f} times faster than objdump -d ({objdump / 1000:.2f} s)"
        yield f"{name}: {mine / 1000:.2f} s, {share}, {peak(command):.0f} MB"
    for copies in (2, 20):
        folders = [str(shutil.copytree(SYSROOT, f"root{copies}-{n}", True)) for n in range(copies)]
        command = [OURS, "check", "--against", "aarch64-linux-gnu", *folders]
        yield f"{copies} AArch64 sysroots: {peak(command):.0f} MB"


_QUICK = (queries, files, formats, commands)
_LONG = (batch, memory, long_lines, translate, check, programs)
SECTIONS: dict[str, Callable[[], Iterator[str]]] = {s.__name__: s for s in (*_QUICK, *_LONG)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    chosen = parser.parse_args().sections or SECTIONS
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["XDG_CACHE_HOME"] = folder
        Path("f.c").write_text(FUNCTION)
        for name in chosen:
            print(name)
            for line in SECTIONS[name]():
                print(f"  {line}", flush=True)


if __name__ == "__main__":
    main()
