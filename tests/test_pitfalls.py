"""Faults that people report with real tools. Each expected value was observed with those tools."""

import json
import re
from pathlib import Path

import pytest

import targettuple
from helpers import compile_c, emitted, fields, run
from targettuple import TargetError, resolve

REAL_LINES = [
    line
    for line in Path(__file__)
    .with_name("cases")
    .joinpath("real-lines.txt")
    .read_text()
    .splitlines()
    if not line.startswith("#")
]
# Hardware, an extension and a flag that no bundled compiler has.
UNKNOWN_TO_BOTH = ("armv3m", "v0p7", "-mno-jals")


@pytest.mark.parametrize("line", ["mips-linux-gnu -mabi=n64", "mips-mti-linux-gnu -mips64r2"])
def test_n64_gives_elf64(line, tool):
    assert fields(line, "abi") == "n64"
    run(
        tool("clang"),
        "-cc1",
        *emitted(line, "cc1").split(),
        "-emit-obj",
        "-o",
        "f.o",
        "-",
        stdin="int v;",
    )
    assert Path("f.o").read_bytes()[4] == 2


def test_a_conflict_names_both_flags():
    with pytest.raises(TargetError, match="-mdsp conflicts with -mips32r6"):
        resolve("mips-linux-gnu -mips32r6 -mdsp")


def test_a_cpu_that_only_gcc_knows():
    target = resolve("mipsel-linux-gnu -march=24kc")
    assert (target.tuple.cpu, target.backend.cpu) == ("24kc", "mips32r2")
    assert "clang 22 does not know" in target.warnings[0]
    assert targettuple.render(target, "cc1").warnings
    assert not targettuple.render(target, "gcc").warnings


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("mipsel-linux-gnu -march=mipsel -mcpu=mips32r2", {"cpu": "mips32r2"}),
        ("mipsel-linux-gnu -march=mips32r2 -mips32r5", {"cpu": "mips32r5"}),
        ("mips-linux-muslsf", {"float_abi": "soft"}),
        ("mips64-linux-gnu", {"abi": "n64"}),
        ("mips64-linux-gnu --toolchain gcc", {"abi": "n32"}),
        ("arm-linux-gnueabihf", {"arch": "armv6kz", "thumb": False}),
        ("arm-linux-gnueabihf --toolchain debian-clang", {"arch": "armv7-a", "thumb": False}),
        ("arm-linux-gnueabihf --toolchain debian-gcc", {"arch": "armv7-a", "thumb": True}),
        ("arm-linux-gnueabihf-gcc -mfloat-abi=soft --toolchain debian-gcc", {"arch": "armv7-a"}),
        ("arm-linux-gnueabi -mcpu=cortex-a7 -march=armv5te", {"arch": "armv7-a"}),
        ("arm-linux-gnueabi -mcpu=cortex-a7 -march=armv5te --toolchain gcc", {"arch": "armv5te"}),
        ("aarch64-linux-gnu -mcpu=cortex-a76 -march=armv8-a", {"arch": "armv8-a"}),
        ("arm-linux-gnueabihf -march=armv7-a", {"fpu": "neon"}),
        ("arm-none-eabi", {"short_enums": False}),
        ("arm-none-eabi --toolchain gcc", {"short_enums": True}),
        ("thumbv7m-none-eabi --toolchain rust", {"short_enums": True}),
        ("clang -target arm-linux-gnueabi -Wa,-march=armv7-a -c x.s", {"arch": "armv7-a"}),
        ("clang -target arm-linux-gnueabi -Wa,-march=armv7-a -c x.c", {"arch": "armv4t"}),
        ("thumbv7neon-unknown-linux-gnueabihf", {"arch": "armv7-a", "thumb": True, "fpu": "neon"}),
    ],
)
def test_what_a_line_means(line, expected):
    machine = resolve(line).tuple
    assert {name: getattr(machine, name) for name in expected} == expected


@pytest.mark.parametrize(
    "line",
    [
        "mipsel-linux-gnu -march=mips32r2 -mips32r5 --toolchain gcc",
        "arm-linux-gnueabihf -march=armv7-a --toolchain debian-gcc",
        "arm-none-eabihf -mcpu=cortex-m3",
        "armv7k-apple-darwin -march=armv8a -mfloat-abi=soft",
        "armv7-apple-ios -mharden-sls=all",
        "aarch64-pc-windows-msvc -mspeculative-load-hardening -mbranch-protection=pac-ret+leaf",
        "arm-linux-gnueabi -m64 -EB",
        "thumbv7-windows-msvc -mharden-sls=retbr",
    ],
)
def test_no_such_target(line):
    with pytest.raises(TargetError, match="conflicts with"):
        resolve(line)


def test_only_clang_gives_a_cortex_a72_aes():
    line = "aarch64-linux-gnu -mcpu=cortex-a72"
    assert "aes" in fields(line, "features")
    assert "aes" not in fields(f"{line} --toolchain gcc", "features")


@pytest.mark.parametrize(
    ("line", "toolchain", "spelled"),
    [
        ("mips-linux-gnu -mabi=o32", "gcc", "-mabi=32"),
        ("mips-linux-gnu -mcpu=mips32r2", "gcc", "-march=mips32r2"),
        ("arm-linux-gnueabi -EB", "gcc", "-mbig-endian"),
        ("arm-linux-gnueabi -march=armv7a", "gcc", "-march=armv7-a"),
        ("aarch64-linux-gnu_ilp32 -mabi=lp64", "llvm", "--target=aarch64-unknown-linux-gnu"),
    ],
)
def test_reads_every_spelling_and_writes_the_tools_own(line, toolchain, spelled):
    line += f" --toolchain {toolchain}"
    assert "does not take" in resolve(line).warnings[0]
    assert spelled in emitted(line, "gcc" if toolchain == "gcc" else "clang").split()
    with pytest.raises(TargetError, match=r"\[--strict\]"):
        resolve(f"{line} --strict")


@pytest.mark.parametrize(
    "name", ["riscv64gc-unknown-linux-gnu", "arm-buildroot-linux-uclibcgnueabihf"]
)
def test_clang_takes_our_llvm_name(name, tool):
    assert resolve(name).warnings
    compile_c(tool("clang"), f"--target={resolve(name).llvm_name}", "f.o")


def test_every_tool_gives_the_same_mips_object(tool, cli, write):
    line = "mipsel-linux-gnu"
    compile_c(tool("mips-linux-gnu-gcc"), emitted(line, "gcc"), "gcc.o")
    run(tool("mipsel-linux-gnu-as"), *emitted(line, "as").split(), "-o", "as.o", stdin="nop\n")
    module = write("f.ll", "define void @f() { ret void }")
    run(tool("llc"), *emitted(line, "llc").split(), "-filetype=obj", module, "-o", "llc.o")
    for name in ("gcc.o", "as.o", "llc.o"):
        report = run(tool("readelf"), "-h", "-A", name)
        assert re.search("little endian.*ISA: MIPS32r2.*32-bit CPU, Any FPU", report, re.S), name


def test_ld_is_told_the_byte_order(tool):
    compile_c(tool("mipsel-linux-gnu-gcc"), "-EB", "f.o")
    run(
        tool("mipsel-linux-gnu-ld"),
        *emitted("mipsel-linux-gnu -EB", "ld").split(),
        "-r",
        "f.o",
        "-o",
        "r.o",
    )
    assert Path("r.o").read_bytes()[5] == 2


def test_gcc_is_told_the_fpu_that_clang_assumed(tool):
    flags = emitted("arm-linux-gnueabihf -march=armv7-a", "gcc").split()
    assert "__ARM_NEON " in run(tool("arm-linux-gnueabihf-gcc"), *flags, "-dM", "-E", "-")


def test_meson_has_no_byte_order_in_a_family():
    assert "cpu_family = 'mips'\ncpu = 'mips32r2'\nendian = 'little'" in emitted(
        "mipsel-linux-gnu", "meson"
    )


def test_gcc_is_told_of_zicsr(tool):
    source = 'void f(void) { __asm__("csrr a0, mstatus"); }'
    flags = emitted("riscv32-unknown-elf -march=rv32imac_zicsr", "gcc")
    compile_c(tool("riscv64-linux-gnu-gcc"), flags, "f.o", source)


def test_llc_is_told_the_float_abi(tool, write):
    module = write("f.ll", "define void @f() { ret void }")
    run(
        tool("llc"),
        *emitted("riscv64-linux-gnu", "llc").split(),
        "-filetype=obj",
        module,
        "-o",
        "f.o",
    )
    assert "double-float ABI" in run(tool("readelf"), "-h", "f.o")


@pytest.mark.parametrize(
    "line", [line for line in REAL_LINES if any(u in line for u in UNKNOWN_TO_BOTH)]
)
def test_real_lines_that_no_compiler_knows_say_so(line):
    with pytest.raises(TargetError, match="neither clang 18 to 23 nor GCC 12"):
        resolve(line)


KNOWN_LINES = [line for line in REAL_LINES if not any(u in line for u in UNKNOWN_TO_BOTH)]


def test_real_lines_resolve():
    assert [line for line in KNOWN_LINES if not json.loads(emitted(line, "json"))["backend"]] == []


def test_real_lines_compile(tool):
    for line in KNOWN_LINES:
        options = emitted(line, "cc1").split()
        run(
            tool("clang"),
            "-cc1",
            *options,
            "-O2",
            "-emit-obj",
            "-o",
            "f.o",
            "-",
            stdin="int f(int a) { return a; }",
        )


def test_an_assemblers_flag_is_held_against_the_system_that_a_config_sets(write):
    write("w.yaml", "{family: x86, os: windows, libc: gnu, flags: ['-Wa,-mbig-obj']}")
    assert resolve("-config w.yaml").unmodelled == ["-Wa,-mbig-obj"]
    with pytest.raises(TargetError, match="is a flag for Windows' COFF"):
        resolve("x86_64-linux-gnu -Wa,-mbig-obj")
    with pytest.raises(TargetError, match="the assembler for x86 has no such flag"):
        resolve("x86_64-linux-gnu -Wa,--trap")


def test_a_config_may_widen_arm_beside_a_flag_for_the_byte_order(write):
    write("wide.yaml", "{triple: arm-linux-gnueabi, bits: 64}")
    machine = resolve("-config wide.yaml -EB").tuple
    assert (machine.family, machine.endian) == ("aarch64", "big")


@pytest.mark.parametrize("flags", ["-mlasx", "-mlasx -mno-lsx"])
def test_vectors_without_an_fpu_draw_one_error(flags):
    with pytest.raises(TargetError, match="needs a 64-bit FPU") as problem:
        resolve(f"loongarch64 {flags} -msoft-float")
    assert len(problem.value.args) == 1
