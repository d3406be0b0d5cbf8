"""One YAML file builds a whole project, with either compiler and no further flag."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from helpers import ROOT, emitted, run
from targettuple import render, resolve
from targettuple.probe import probe

# Each with a flag of the user's own, which must not displace the target's.
LIBRARY = {
    "make": ("target.mk", "make -f target.mk -f Makefile install CFLAGS=-O1"),
    "env": (
        "target.sh",
        '. ./target.sh; aclocal; autoconf; ./configure --host="$CHOST" --prefix=/usr; make install',
    ),
    "cmake": (
        "target.cmake",
        "cmake -B out --toolchain target.cmake -DCMAKE_C_FLAGS=-O2 -DCMAKE_INSTALL_PREFIX=/usr;"
        "cmake --build out; cmake --install out --strip",
    ),
    "meson": (
        "target.ini",
        "meson setup out --cross-file target.ini -Dc_args=-O2 --prefix=/usr --libdir=lib;"
        "meson install -C out --strip",
    ),
}
FIRMWARE = {
    "make": ("target.mk", "make run"),
    "cmake": (
        "target.cmake",
        "cmake -B out --toolchain target.cmake; cmake --build out; ctest --test-dir out -V",
    ),
    "meson": ("target.ini", "meson setup out --cross-file target.ini; meson test -C out -v"),
}
GCCS = {
    "cortex-m0plus": "arm-none-eabi-gcc",
    "cortex-m4f": "arm-none-eabi-gcc",
    "rv32imac": "riscv64-unknown-elf-gcc",
}


def shell(script, **variables):
    return run("sh", "-ec", f"exec 2>&1; {script}", env=os.environ | variables, timeout=120)


@pytest.fixture(scope="session")
def profile(tool, tmp_path_factory):
    folder = tmp_path_factory.mktemp("profiles")

    def probed(gcc):
        path = folder / f"{gcc}.yaml"
        if not path.exists():
            path.write_text(probe(tool(gcc)).text)
        return path

    return probed


@pytest.mark.parametrize("system", LIBRARY)
@pytest.mark.parametrize("toolchain", ["debian-gcc", "debian-clang"])
def test_a_shared_library_builds_installs_and_runs(cli, write, tool, tmp_path, toolchain, system):
    for name in ("arm-linux-gnueabihf-g++", "clang-22", "autoconf", "cmake", "meson", "pkg-config"):
        tool(name)
    shutil.copytree(ROOT / "examples/library", ".", dirs_exist_ok=True)
    board = "triple: arm-linux-gnueabihf\ncpu: cortex-a9\npic: none\n"
    write("board.yaml", f"{board}toolchain: {toolchain}")
    write("seed.sh", emitted("-config board.yaml", "env"))
    shell(". ./seed.sh; cd dependency; $CC -fPIC -c seed.c; $AR rcs libseed.a seed.o")
    file, script = LIBRARY[system]
    assert cli(f"-config board.yaml --strict --emit={system} --output {file}").status == 0
    shell(script, DESTDIR=str(tmp_path / "root"), PKG_CONFIG_PATH=str(tmp_path / "dependency"))
    runner = f"{emitted('-config board.yaml', 'qemu')} -E LD_LIBRARY_PATH=root/usr/lib"
    assert shell(f"{runner} root/usr/bin/count") == "111 122 20\n"
    assert ".symtab" not in shell("readelf -S root/usr/bin/count")
    assert "NEON" in shell("readelf -A root/usr/lib/libcounter.so")  # GCC's default has none


def test_pkg_config_finds_none_of_the_hosts_libraries(write, tool):
    assert run(tool("pkg-config"), "--list-all")
    for line in ("aarch64-linux-gnu", "-config stm32f4"):
        write("target.sh", emitted(line, "env"))
        listed = shell(". ./target.sh; pkg-config --list-all").splitlines()
        assert [row for row in listed if not row.startswith(("pkgconf", "pkg-config"))] == []


@pytest.mark.parametrize("compiler", ["gcc", "clang-22"])
@pytest.mark.parametrize(("board", "system"), list(zip(GCCS, FIRMWARE, strict=True)))
def test_firmware_links_with_a_c_library_and_runs(
    cli, write, tool, profile, board, system, compiler
):
    for name in ("clang-22", system, "qemu-system-arm", "qemu-system-riscv32"):
        tool(name)
    shutil.copytree(ROOT / "examples/firmware", ".", dirs_exist_ok=True)
    chosen = "" if compiler == "gcc" else f"tools: {{compiler: {compiler}}}"
    write("board.yaml", f"extends: {board}.yaml\ntoolchain: {profile(GCCS[board])}\n{chosen}")
    file, script = FIRMWARE[system]
    result = cli(f"-config board.yaml --emit={system} --output {file}")
    assert result.status == 0, result.err
    assert ("specs" in Path(file).read_text()) == (compiler == "gcc")
    assert "the side is 42" in shell(script)


def test_a_target_that_no_multilib_suits_draws_a_warning(profile):
    line = ["arm-none-eabi", "-mcpu=cortex-m4", "--toolchain", str(profile("arm-none-eabi-gcc"))]
    assert not render(resolve(line), "gcc").warnings
    assert "none of the libraries" in render(resolve([*line, "-mbig-endian"]), "gcc").warnings[0]


@pytest.mark.parametrize(
    ("system", "file", "first", "again", "remedy"),
    [
        ("make", "target.mk", "make", "make", None),
        ("cmake", "t.cmake", "cmake -B o --toolchain t.cmake; make -C o", "make -C o", "--fresh"),
        ("meson", "t.ini", "meson setup o --cross-file t.ini; ninja -C o", "ninja -C o", "--wipe"),
    ],
)
def test_a_changed_target_changes_the_build_or_stops_it(
    cli, tool, system, file, first, again, remedy
):
    tool(system), tool("mipsel-linux-gnu-gcc")
    shutil.copytree(ROOT / "examples/hello", ".", dirs_exist_ok=True)
    cli(f"-config board.yaml --emit={system} --output {file}")
    shell(first)
    cli(f"-config board.yaml -mdspr2 --emit={system} --output {file}")
    result = subprocess.run(again.split(), capture_output=True, text=True, check=False)
    assert (result.returncode != 0) == bool(remedy)
    assert (remedy or "-mdspr2") in result.stdout + result.stderr


def test_cargo_builds_a_shared_library_and_runs_a_program(write, tool):
    tool("cargo"), tool("qemu-x86_64")
    write(".cargo/config.toml", emitted("-config x86-64-v3 -fPIE --toolchain gcc", "cargo"))
    write("Cargo.toml", '[package]\nname = "a"\nedition = "2021"\n[lib]\ncrate-type = ["cdylib"]')
    write("src/lib.rs", '#[no_mangle] pub extern "C" fn one() -> i32 { 1 }')
    features = 'cfg!(target_feature = "avx2"), cfg!(target_feature = "aes")'
    write("src/main.rs", f'fn main() {{ println!("{{}} {{}}", {features}) }}')
    assert shell("cargo build -q --offline; cargo run -q --offline") == "true false\n"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("-config raspberry-pi-zero", "GOARCH=arm GOARM=6,hardfloat"),
        ("arm-linux-gnueabi -march=armv5te -mfloat-abi=soft", "GOARCH=arm GOARM=5,softfloat"),
        ("-config ath79", "GOARCH=mips GOMIPS=softfloat"),
        ("mips64el-linux-gnuabi64", "GOARCH=mips64le GOMIPS64=hardfloat"),
        ("aarch64-linux-gnu -mcpu=neoverse-n1", "GOARCH=arm64 GOARM64=v8.2,crypto"),
        ("-config x86-64-v3", "GOARCH=amd64 GOAMD64=v3"),
        ("-config rva23", "GOARCH=riscv64 GORISCV64=rva23u64"),
        ("powerpc64le-linux-gnu -mcpu=power9", "GOARCH=ppc64le GOPPC64=power9"),
    ],
)
def test_go_takes_the_level(write, tool, line, expected):
    write("target.sh", emitted(line, "go"))
    names = [pair.partition("=")[0] for pair in expected.split()]
    values = shell(f". ./target.sh; {tool('go')} env {' '.join(names)}").split()
    assert " ".join(map("=".join, zip(names, values, strict=True))) == expected


def test_gos_ports_are_those_that_it_lists(tool):
    from targettuple.model.platforms import GO_PORTS as PORTS

    listed = {
        port for port in run(tool("go"), "tool", "dist", "list").split() if "plan9" not in port
    }
    assert {f"{system}/{arch}" for system in PORTS for arch in PORTS[system].split()} == listed


ZIG_BOARDS = "stm32f4 rp2040 raspberry-pi-4 raspberry-pi-zero esp32-c3 ci20 ath79 x86-64-v3".split()
ZIG_BOARDS.append("edgerouter-lite")


@pytest.mark.parametrize("board", ZIG_BOARDS)
def test_zig_builds_for_the_tuple(cli, write, tool, board):
    write("f.c", "float f(float a, int b) { return a * b; }")
    options = emitted(f"-config {board}", "zig")
    shell(f"{tool('python-zig')} cc {options} -O1 -c f.c -o f.o", ZIG_GLOBAL_CACHE_DIR="cache")
    result = cli("check", "--against", f"-config {board}", "f.o")
    assert result.status == 0, result.out
