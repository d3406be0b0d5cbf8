"""One config drives real builds, whose programs then run under QEMU."""

import json
import os
import shutil
import subprocess
from itertools import product
from pathlib import Path

import pytest

from helpers import ROOT, emitted, run, sample
from targettuple import TargetError, render, resolve

HOSTED = {
    "mipsel-linux-gnu": "32-bit little-endian 1.5",
    "mips-linux-gnu": "32-bit big-endian 1.5",
    "mips64el-linux-gnuabi64": "64-bit little-endian 1.5",
    "arm-linux-gnueabihf": "32-bit little-endian 1.5",
    "aarch64-linux-gnu": "64-bit little-endian 1.5",
    "riscv64-linux-gnu": "64-bit little-endian 1.5",
}
STEPS = {
    "make": ("target.mk", "make test"),
    "cmake": (
        "target.cmake",
        "cmake -B out --toolchain target.cmake",
        "cmake --build out",
        "ctest --test-dir out -V",
    ),
    "meson": ("target.ini", "meson setup out --cross-file target.ini", "meson test -C out -v"),
}


@pytest.mark.parametrize(
    ("triple", "toolchain", "system"),
    sample(list(product(HOSTED, ["debian-gcc", "debian-clang"], STEPS)), 7),
)
def test_builds_and_runs(cli, write, tool, triple, toolchain, system):
    for name in (system, f"{triple}-gcc", "clang-22", "qemu-arm"):
        tool(name)
    shutil.copytree(ROOT / "examples/hello", ".", dirs_exist_ok=True)
    write("board.yaml", f"triple: {triple}\ntoolchain: {toolchain}\nflags: [-O1]\n")
    file, *commands = STEPS[system]
    assert cli(f"-config board.yaml --strict --emit={system} --output {file}").status == 0
    assert HOSTED[triple] in [run(*command.split()) for command in commands][-1]


def test_shell_exports_build_and_run(write, tool):
    tool("mipsel-linux-gnu-gcc")
    shutil.copytree(ROOT / "examples/hello", ".", dirs_exist_ok=True)
    write("target.sh", emitted("-config board.yaml -fno-pic", "env"))
    script = (
        ". ./target.sh; $CC $CFLAGS -c hello.c; $CC $LDFLAGS hello.o; $RUNNER ./a.out; echo $CHOST"
    )
    assert run(tool("sh"), "-ec", script) == "32-bit little-endian 1.5\nmipsel-unknown-linux-gnu\n"


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize(
    "line", ["mips64el-linux-gnuabin32", "mipsisa32r6el-linux-gnu", "mipsisa64r6-linux-gnuabi64"]
)
def test_a_freestanding_program_runs(tool, line, compiler):
    line += " -mno-abicalls -fno-pic"
    program = tool("mipsel-linux-gnu-gcc" if compiler == "gcc" else "clang-22")
    run(
        program,
        *emitted(line, compiler).split(),
        "-c",
        ROOT / "examples/hello/freestanding.c",
        "-o",
        "f.o",
    )
    run(
        tool("mipsel-linux-gnu-ld" if compiler == "gcc" else "ld.lld-22"),
        *emitted(line, "ld").split(),
        "f.o",
        "-o",
        "f",
    )
    assert subprocess.run([*emitted(line, "qemu").split(), "./f"], check=False).returncode == 42


@pytest.mark.parametrize(
    "line",
    [
        "mipsel-linux-gnu -mdspr2",
        "mipsel-linux-gnu -mips32r5 -mnan=2008 -mmsa",
        "mips64-linux-gnuabi64 -march=octeon -msoft-float",
        "arm-linux-gnueabihf -mcpu=arm1176jzf-s",
        "arm-linux-gnueabihf -mcpu=cortex-a53",
        "aarch64-linux-gnu -mcpu=cortex-a72",
        "aarch64-linux-gnu -march=armv8.2-a+sve",
        "riscv64-linux-gnu -march=rv64gcv_zba_zfh_zkn",
        "x86_64-linux-gnu -march=haswell",
    ],
)
def test_qemu_takes_the_cpu(tool, line):
    # The program only traps, which shows that QEMU has loaded it and begun to run it.
    source = "void __start(void) { __builtin_trap(); }"
    run(
        tool("clang-22"),
        *emitted(line, "clang").split(),
        "-c",
        "-x",
        "c",
        "-",
        "-o",
        "f.o",
        stdin=source,
    )
    run(tool("ld.lld-22"), *emitted(line, "ld").split(), "-e", "__start", "f.o", "-o", "f")
    program, *options = emitted(line, "qemu").split()
    result = subprocess.run(
        ["sh", "-c", 'ulimit -c 0; exec "$@"', "sh", tool(program), *options, "./f"],
        capture_output=True,
        check=False,
    )
    assert result.returncode in (-4, -5), result.stderr


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("-config stm32f4", "thumbv7em-none-eabihf"),
        ("-config rp2040", "thumbv6m-none-eabi"),
        ("-config raspberry-pi-zero", "arm-unknown-linux-gnueabihf"),
        ("-config raspberry-pi-4", "aarch64-unknown-linux-gnu"),
        ("-config esp32-c3", "riscv32imc-unknown-none-elf"),
        ("-config x86-64-v3", "x86_64-unknown-linux-gnu"),
        ("-config ath79", "mips-unknown-linux-musl"),
        ("arm-linux-gnueabihf -mcpu=cortex-a7", "armv7-unknown-linux-gnueabihf"),
        ("riscv64-linux-gnu -march=rv64gc_zba", "riscv64gc-unknown-linux-gnu"),
        ("powerpc64le-linux-gnu -mcpu=power9", "powerpc64le-unknown-linux-gnu"),
    ],
)
def test_rustc_builds_for_the_tuple(cli, tool, line, name):
    options = emitted(line, "rustc").split()
    assert options[:2] == ["--target", name]
    source = '#![feature(no_core)]\n#![no_core]\n#![crate_type = "lib"]'
    run(
        tool("rustc"),
        *options,
        "--emit=obj",
        "-o",
        "f.o",
        "-",
        stdin=source,
        env=os.environ | {"RUSTC_BOOTSTRAP": "1"},
    )
    report = json.loads(
        cli("check", "--against", f"{line} -fno-short-enums", "--emit=json", "f.o").out
    )
    assert [
        entry
        for group in report["groups"]
        for entry in (*group["abi"], *group["needs"])
        if entry["field"] != "short_enums"
    ] == []


@pytest.mark.parametrize(
    ("line", "name", "what"),
    [
        ("mips64el-linux-gnuabin32", "rustc", "rustc has no target"),
        ("i386-linux-gnu -march=i386", "rustc", "needs more than"),
        (
            "riscv64-linux-gnu -march=rv64gc_zicond --toolchain gcc-12",
            "gcc",
            "the extension zicond",
        ),
        ("aarch64-linux-gnu -march=armv9.5-a", "as", "armv9.5-a"),
        ("arm64-apple-macos", "ld", "no emulation"),
        ("x86_64-pc-windows-msvc", "qemu", "no such emulator"),
        ("mips64-elf -mabi=o64 -mips3", "clang", "o64"),
        ("mips64-linux-gnuabi64 -march=octeon", "qemu", "hard float"),
    ],
)
def test_what_a_tool_cannot_express_is_an_error(line, name, what):
    with pytest.raises(TargetError, match=what):
        emitted(line, name)


def test_a_default_processor_is_pinned_too():
    # Clang marks an AVR object built with no -mmcu as avr2.
    assert emitted("avr", "as") == "-mmcu=avr2"
    with pytest.raises(TargetError, match="default"):
        emitted("s390x-linux-gnu -march=default", "as")


def test_an_unmodelled_flag_goes_only_to_a_compiler_that_takes_it():
    target = resolve("mipsel-linux-gnu -mno-llsc")
    assert render(target, "gcc").text.endswith(" -mno-llsc")
    for name in ("clang", "as", "llc", "cc1", "rustc"):
        output = render(target, name)
        assert "-mno-llsc" not in output.text
        assert output.warnings[-1].endswith("leave out -mno-llsc")


AWKWARD = [
    "a b",
    "it's",
    'say "x"',
    "$(touch hit)",
    "`touch hit`",
    "${HOME}",
    "a;touch hit",
    "a#b",
    "a\\b",
    "a\nb",
]


@pytest.mark.parametrize("system", ["make", "cmake", "meson", "env"])
@pytest.mark.parametrize("text", AWKWARD)
def test_users_text_stays_text(write, tool, tmp_path, system, text):
    """A build either refuses the path, or runs the very program that has it."""
    runner = tmp_path / text / "runner"
    os.chmod(write(runner, "#!/bin/sh\necho the runner ran\n"), 0o755)
    tools = {"compiler": tool("mipsel-linux-gnu-gcc"), "runner": str(runner)}
    shutil.copytree(ROOT / "examples/hello", ".", dirs_exist_ok=True)
    write("board.yaml", json.dumps({"triple": "mipsel-linux-gnu", "tools": tools}))
    try:
        content = emitted("-config board.yaml", system)
    except TargetError:
        assert system == "env" or text != "a b"
        return
    file, *commands = STEPS[system]
    write(file, content)
    tool(system)
    assert "the runner ran" in [run(*command.split()) for command in commands][-1]
    assert not list(Path().rglob("hit"))


def test_a_configs_paths_are_relative_to_it(write, tmp_path):
    write(
        "sdk/board.yaml",
        "triple: mipsel-linux-gnu\n"
        "tools: {compiler: bin/mips-gcc, sysroot: root, runner: qemu-mipsel}",
    )
    text = emitted("-config sdk/board.yaml", "make")
    assert f"CC = {tmp_path}/sdk/bin/mips-gcc " in text
    assert f"RUNNER = qemu-mipsel -cpu 24Kf -L {tmp_path}/sdk/root\n" in text


@pytest.mark.parametrize(
    ("line", "compiler"),
    [
        ("-config stm32f4 --toolchain debian-gcc", "arm-none-eabi-gcc"),
        ("-config esp32-c3 --toolchain debian-gcc", "riscv64-unknown-elf-gcc"),
        ("arm-zephyr-eabi-gcc -mcpu=cortex-m4", "arm-zephyr-eabi-gcc"),
        ("--toolchain debian-gcc aarch64-linux-gnu-gcc-14", "aarch64-linux-gnu-gcc-14"),
        ("/sdk/arm-poky-linux-gnueabi-gcc -mfloat-abi=softfp", "/sdk/arm-poky-linux-gnueabi-gcc"),
    ],
)
def test_a_build_file_names_a_compiler_that_exists(line, compiler):
    text = emitted(f"{line} --sysroot=/root", "cmake")
    assert f'set(CMAKE_C_COMPILER "{compiler};' in text
    assert 'set(CMAKE_SYSROOT "/root")' in text


@pytest.mark.parametrize("arguments", [(), ("CFLAGS=-fPIC",)])
def test_a_makefile_keeps_its_own_flags(write, tool, arguments):
    tool("mipsel-linux-gnu-gcc")
    write("target.mk", emitted("mipsel-linux-gnu -mnan=2008 --toolchain debian-gcc", "make"))
    write("Makefile", "include target.mk\nCFLAGS += -fPIC\nall: ; @$(CC) $(CFLAGS) -dM -E -\n")
    macros = run(tool("make"), *arguments)
    assert ("__mips_nan2008" in macros, "__PIC__" in macros, "__PIE__" in macros) == (
        True,
        True,
        False,
    )


@pytest.mark.parametrize(
    ("line", "program", "name", "source"),
    [
        (
            "aarch64-linux-gnu -mcpu=cortex-a53+crypto",
            "aarch64-linux-gnu-gcc",
            "gcc",
            "#include <arm_neon.h>\nuint8x16_t f(uint8x16_t a) { return vaeseq_u8(a, a); }",
        ),
        ("-config rp2040", "clang-22", "clang", "int v;"),
        (
            "arm-linux-gnueabihf -mcpu=cortex-a9",
            "arm-linux-gnueabi-as",
            "as",
            "smc #0\npldw [r0]\n",
        ),
        (
            "mips64el-linux-gnuabi64-gcc -march=loongson3a -msoft-float -mno-loongson-mmi",
            "mipsel-linux-gnu-gcc",
            "gcc",
            "int v = __mips_loongson_ext;",
        ),
        (
            "i686-linux-gnu-gcc -mno-fp-ret-in-387",
            "i686-linux-gnu-gcc",
            "gcc",
            "#ifdef _SOFT_FLOAT\n#error\n#endif\n",
        ),
    ],
)
def test_the_options_build_what_the_line_does(tool, line, program, name, source):
    rest = [] if name == "as" else ["-Werror", "-ffreestanding", "-c", "-x", "c", "-"]
    run(tool(program), *emitted(line, name).split(), *rest, "-o", "f.o", stdin=source)
