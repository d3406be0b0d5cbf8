"""The options for a compiler are those that a person would write."""

import pytest

from helpers import emitted, run
from targettuple import TargetError, render, resolve
from targettuple.emit import macros
from targettuple.read import places

BOARDS = sorted(places.available("target"))


@pytest.mark.parametrize(
    ("line", "name", "most"),
    [
        ("-config stm32f4", "gcc", 7),
        ("-config stm32f4 --toolchain debian-gcc", "gcc", 7),
        ("-config raspberry-pi-4", "clang", 5),
        ("-config raspberry-pi-4 --toolchain debian-clang", "clang", 5),
    ],
)
def test_they_are_few(line, name, most):
    words = emitted(line, name).split()
    assert (len(words) <= most, "-Xclang" in words) == (True, False)


@pytest.mark.parametrize(
    ("line", "flag", "is_given"),
    [
        ("-config stm32f4", "-fno-short-enums", False),
        ("-config stm32f4 -fno-short-enums", "-fno-short-enums", True),
        ("-config stm32f4 --toolchain llvm", "-fno-short-enums", True),
        ("-config stm32f4 --toolchain gcc", "-fshort-enums", True),
        ("armv7a-linux-gnueabihf", "-marm", False),
        ("-config raspberry-pi-zero", "-marm", True),  # Thumb-1 has no hard float
        ("aarch64-linux-gnu", "-mbranch-protection=none", False),
        ("aarch64-linux-gnu -fPIE", "-fPIE", False),
        ("aarch64-linux-gnu -fPIE --toolchain gcc", "-fPIE", True),
        ("aarch64-linux-gnu -fno-pic", "-fno-pic", True),
        ("mips-linux-gnu -mno-abicalls --toolchain gcc", "-fno-pic", True),
    ],
)
def test_a_convention_or_a_pic_model_is_given_only_if_it_was_chosen(line, flag, is_given):
    assert (flag in emitted(line, "gcc").split()) == is_given


@pytest.mark.parametrize(
    ("line", "name"),
    [
        *((f"-config {board}", "clang") for board in BOARDS),
        ("mips-linux-gnu -mno-extern-sdata -membedded-data", "clang"),
        ("arm-none-eabi -Xclang -fwchar-type=short -Xclang -fsigned-wchar", "clang"),
        ("x86_64-pc-windows-msvc -fno-short-wchar", "clang"),
        ("arm64-apple-macos -mcpu=apple-m3", "clang"),
        ("mips-linux-gnu -mno-abicalls -fno-pic -G0", "gcc"),
        ("x86_64-linux-gnu -march=haswell", "gcc"),
        ("arm-linux-gnueabi -mfloat-abi=softfp", "gcc"),
        ("riscv32-unknown-elf -march=rv32imc_zicsr_zifencei -mabi=ilp32", "gcc"),
        ("riscv64-linux-gnu -march=rv64gc -mcpu=sifive-u74", "gcc"),
    ],
)
def test_they_read_back_as_the_same_tuple(line, name):
    toolchain = "debian-gcc" if name == "gcc" else "llvm"
    target = resolve(f"{line} --toolchain {toolchain}")
    output = render(target, name)
    triple = line.split()[0] if name == "gcc" else ""
    again = resolve(f"{triple} {output.text} --toolchain {toolchain}")
    # A core that the compiler lacks goes by its architecture, with a warning.
    names = {"cpu": target.tuple.cpu, "tune": target.tuple.tune} if output.warnings else {}
    assert again.tuple.as_dict() | names == target.tuple.as_dict()
    assert not again.unmodelled


@pytest.mark.parametrize(
    ("line", "folder"),
    [
        ("riscv32-unknown-elf -march=rv32imac", "rv32imac/ilp32"),
        ("riscv32-unknown-elf -march=rv32imac_zicsr", "rv32imac/ilp32"),
        ("riscv32-unknown-elf -march=rv32gc -mabi=ilp32d", "rv32imafdc/ilp32d"),
        ("-config esp32-c3", "rv32im/ilp32"),
    ],
)
def test_gcc_finds_its_multilib(tool, line, folder):
    options = emitted(line, "gcc").split()
    assert run(tool("riscv64-unknown-elf-gcc"), *options, "-print-multi-directory") == f"{folder}\n"


def test_check_holds_no_unchosen_convention_against_a_file(cli, tool):
    options = emitted("-config stm32f4", "gcc").split()
    run(tool("arm-none-eabi-gcc"), *options, "-c", "-x", "c", "-", "-o", "f.o", stdin="int v;")
    assert cli("check", "--against", "-config stm32f4", "f.o").status == 0
    assert cli("check", "--against", "-config stm32f4 -fno-short-enums", "f.o").status == 1


def test_a_flag_of_one_compiler_does_not_reach_the_other(write):
    write(
        "b.yaml", "{extends: stm32f4, flags: --specs=nano.specs -Wlogical-op -fcolor-diagnostics}"
    )
    by_gcc, by_clang = (render(resolve("-config b.yaml"), name) for name in ("gcc", "clang"))
    assert by_gcc.text.endswith("--specs=nano.specs -Wlogical-op")
    assert by_gcc.warnings == ("the options for GCC 12 leave out -fcolor-diagnostics",)
    assert by_clang.warnings == (
        "the options for clang 22 leave out --specs=nano.specs -Wlogical-op",
    )


@pytest.mark.parametrize(
    ("line", "gcc"),
    [
        ("-config stm32f4", "arm-none-eabi-gcc"),
        ("-config rp2040 -mbig-endian", "arm-none-eabi-gcc"),
        ("arm-linux-gnueabihf -mcpu=cortex-a53", "arm-linux-gnueabihf-gcc"),
        ("-config raspberry-pi-4", "aarch64-linux-gnu-gcc"),
        ("-config x86-64-v3", "x86_64-linux-gnu-gcc"),
    ],
)
def test_a_gcc_profile_has_gccs_macros(tool, line, gcc):
    target = resolve(f"{line} --toolchain debian-gcc")
    said = run(tool(gcc), *render(target, "gcc").text.split(), "-dM", "-E", "-").splitlines()
    assert {f"#define {name} {value}" for name, value in macros.define(target).items()} <= {*said}


@pytest.mark.parametrize(
    ("line", "cpu"),
    [
        ("-config stm32f4", "cortex-m4"),
        ("aarch64-linux-gnu", "cortex-a53"),
        ("x86_64-linux-gnu", "qemu64,-pni,-cx16,-lahf-lm"),
        ("powerpc-linux-gnu -mcpu=7450", "7450"),
        ("mips64el-linux-gnuabi64 -march=loongson3a", "Loongson-3A1000"),
    ],
)
def test_qemu_gets_the_smallest_cpu(line, cpu):
    assert emitted(line, "qemu").split()[2] == cpu


@pytest.mark.parametrize(
    "line",
    [
        "-config rp2040",
        "aarch64-linux-gnu -march=armv8.5-a",
        "wasm32-unknown-unknown -mcpu=mvp",
        "loongarch64-linux-gnu -mno-lsx",
        "x86_64-linux-gnu -mcmodel=kernel -mno-red-zone",
    ],
)
def test_rustc_takes_its_options_without_a_warning(tool, line):
    command = tool("rustc"), *emitted(line, "rustc").split(), "--print=cfg"
    assert "warning" not in run("sh", "-c", 'exec "$@" 2>&1', "sh", *command)


def test_rustc_is_told_each_field_or_we_say_that_it_is_not():
    kernel = emitted("x86_64-linux-gnu -mcmodel=kernel -mno-red-zone", "rustc")
    assert {"code-model=kernel", "no-redzone=yes"} <= set(kernel.split())
    apple = render(resolve("arm64-apple-macos13 -mbranch-protection=bti"), "rustc")
    assert "branch_protection" in apple.warnings[0]
    assert "MACOSX_DEPLOYMENT_TARGET=13" in apple.warnings[1]
    with pytest.raises(TargetError, match="x18"):
        emitted("aarch64-linux-gnu -ffixed-x18", "rustc")


@pytest.mark.parametrize(
    ("triple", "of_cmake", "of_meson"),
    [
        ("aarch64-linux-android", "Android", "android linux android"),
        ("x86_64-pc-cygwin", "CYGWIN", "cygwin nt cygwin"),
        ("aarch64-unknown-nto-qnx710", "QNX", "qnx nto qnx"),
        ("x86_64-unknown-illumos", "SunOS", "sunos illumos sunos"),
        ("wasm32-wasip2", "WASI", "wasi wasip2 wasi"),
        ("arm64-apple-watchos-simulator", "watchOS", "darwin xnu watchos-simulator"),
    ],
)
def test_systems_have_the_names_in_the_build_tools_manuals(triple, of_cmake, of_meson):
    assert f'set(CMAKE_SYSTEM_NAME "{of_cmake}")' in emitted(triple, "cmake")
    lines = "system = '{}'\nkernel = '{}'\nsubsystem = '{}'".format(*of_meson.split())
    assert lines in emitted(triple, "meson")


def test_a_program_may_have_a_wrapper_and_arguments(write, tmp_path):
    write("sdk/a.ld", "")
    tools = "{compiler: [ccache, clang-22, -O1], runner: [./run, --script, ./a.ld]}"
    write("sdk/b.yaml", f"{{extends: stm32f4, tools: {tools}, link_flags: [-T a.ld, -Llib, -lm]}}")
    text = emitted("-config sdk/b.yaml", "make")
    assert "CXX = ccache clang++-22 -O1 --target=" in text
    assert f"-T {tmp_path}/sdk/a.ld -L{tmp_path}/sdk/lib --end-no" in text
    assert f"RUNNER = {tmp_path}/sdk/run --script {tmp_path}/sdk/a.ld\n" in text
    assert "LDLIBS += -lm\n" in text


def test_a_link_option_stays_with_its_value(write):
    write("b.yaml", "{extends: raspberry-pi-4, link_flags: -l m -Xlinker -lx -u start libz.a}")
    text = emitted("-config b.yaml --toolchain gcc", "make")
    assert "LDLIBS += -l m libz.a\n" in text
    assert " -Xlinker -lx -u start\n" in text
