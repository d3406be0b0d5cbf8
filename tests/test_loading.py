"""`check` on what files record, whether they load, and the forms in which they are shipped."""

import io
import json
import os
import shutil
import tarfile
import zipfile
from pathlib import Path

import pytest

from helpers import build_c, compile_c, run
from targettuple.compare.elf import Elf
from targettuple.compare.sources import packages

MAIN = "int main(void) { return 0; }"
ARM64 = "aarch64-linux-gnu"
PI_4 = "--against", "-config raspberry-pi-4"
ATOMIC = "int n; int f(void) { return __atomic_fetch_add(&n, 1, 5); }"


@pytest.mark.parametrize(
    ("compiler", "flags", "source", "fits", "lacks"),
    [
        (
            "gcc",
            "-march=x86-64-v4 -mneeded",
            MAIN,
            "x86_64-linux-gnu -march=x86-64-v4",
            "-march=x86-64-v3",
        ),
        (
            "arm-linux-gnueabihf-gcc",
            "-c -mfpu=vfpv3-d16-fp16 -mfp16-format=ieee",
            "float f(__fp16 *h) { return *h; }",
            "arm-linux-gnueabihf -mcpu=cortex-a9 -mfpu=neon-fp16",
            "-mcpu=cortex-a8 -mfpu=neon",
        ),
        *(
            (
                "mipsel-linux-gnu-gcc",
                f"-c {flag}",
                MAIN,
                f"mipsel-linux-gnu -march={cpu}",
                "-march=24kf",
            )
            for flag, cpu in (
                ("-msmartmips", "4ksd"),
                ("-mmcu", "m14k"),
                ("-mxpa", "p5600 -mnan=legacy"),
            )
        ),
        (
            "mips64el-linux-gnuabi64-gcc",
            "-c -march=loongson3a",
            MAIN,
            "mips64el-linux-gnuabi64 -march=gs464e",
            "-march=octeon",
        ),
        ("avr-gcc", "-c -mmcu=atmega2560", MAIN, "avr -mmcu=atmega2561", "-mmcu=atmega328p"),
        (f"{ARM64}-gcc", "", MAIN, f"{ARM64}2.34", f"-target {ARM64}2.31"),
    ],
)
def test_what_a_file_records(check, tool, compiler, flags, source, fits, lacks):
    build_c(tool(compiler), flags, source)
    assert check("--against", f"-target {fits}", "a.out")["status"] == 0
    assert check("--against", f"-target {fits} {lacks}", "a.out")["status"] == 1


@pytest.mark.parametrize(
    ("triple", "first", "second", "field"),
    [
        (
            "riscv64-linux-gnu",
            ".attribute stack_align, 16",
            ".attribute stack_align, 8",
            "stack_alignment",
        ),
        ("riscv64-linux-gnu", ".attribute 14, 1", ".attribute 14, 3", "atomic_abi"),
        ("riscv64-linux-gnu", ".attribute 14, 2", ".attribute 14, 3", None),
        (
            ARM64,
            *(
                '.section .note.gnu.property, "a", %note; .balign 8; '
                '.word 4, 24, 5; .asciz "GNU"; '
                f".word 0xc0000001, 16; .quad 0x10000002, {version}; .text"
                for version in (1, 2)
            ),
            "pointer_signing",
        ),
    ],
)
def test_attributes_that_lld_compares(check, tool, write, triple, first, second, field):
    for name, text in ("a", first), ("b", second):
        run(tool("clang"), "-target", triple, "-c", write(f"{name}.s", f"{text}\nret\n"))
    links = os.system(f"{tool('ld.lld-22')} -shared a.o b.o 2>/dev/null") == 0
    assert (links, list(check("a.o", "b.o")["abi"])) == (not field, [field] if field else [])


@pytest.mark.parametrize(
    ("gcc", "first", "second", "field"),
    [
        ("avr", "-mmcu=atmega328p", "-mmcu=atmega2560", "core"),
        ("avr", "-mmcu=atmega328p", "-mmcu=atmega32", None),
        ("mips64el-linux-gnuabi64", "-march=loongson3a", "-march=octeon", "core"),
        ("powerpc64le-linux-gnu", "-mabi=ibmlongdouble", "-mabi=ieeelongdouble", "long_double"),
    ],
)
def test_attributes_that_gnu_ld_compares(cli, check, tool, gcc, first, second, field):
    for name, flags in ("a", first), ("b", second):
        source = f"long double {name}(long double x) {{ return x + x; }}"
        compile_c(tool(f"{gcc}-gcc"), f"-w {flags}", f"{name}.o", source)
    links = os.system(f"{gcc}-gcc {first} -w -r -Wl,--fatal-warnings a.o b.o 2>/dev/null") == 0
    assert (links, list(check("a.o", "b.o")["abi"])) == (not field, [field] if field else [])
    if gcc == "avr":
        assert (
            json.loads(cli("diff", "--emit=json", f"avr {first}", f"avr {second}").out)["links"]
            == links
        )


def test_program_headers_still_give_the_float_abi(check, tool):
    build_c(tool("mipsel-linux-gnu-gcc"), "", MAIN)
    run(tool("llvm-objcopy-22"), "--strip-sections", "a.out")
    assert check("--against", "mipsel-linux-gnu", "a.out")["status"] == 0
    assert "float_abi" in check("--against", "mipsel-linux-gnu -msoft-float", "a.out")["abi"]
    assert "libc" in check("--against", "mipsel-linux-musl", "a.out")["abi"]


def test_an_object_with_more_sections_than_16_bits_count(check, tool, write):
    padding = "".join(f'.section .data.{number},"aw"\n' for number in range(66_000))
    code = '.section .text.f,"ax"\n.globl f\n.type f,@function\nf: vpaddd %zmm0,%zmm0,%zmm0\nret\n'
    source = write("a.s", f"{padding}{code}.size f,.-f\n")
    run(tool("clang"), "-target", "x86_64-linux-gnu", "-c", source)
    assert check("--against", "x86_64-linux-gnu", "a.o")["needs in"] == {("+avx512f", "f")}
    assert Elf(memoryview(Path("a.o").read_bytes())).section(".text.f")


def test_a_library_shows_its_c_library(check, tool):
    gcc = tool(f"{ARM64}-gcc")
    build_c(gcc, "-shared -nostdlib -Wl,-soname,libc.so", "int puts;", "libc.so")
    build_c(gcc, "-shared -nostdlib -Wl,--no-as-needed,libc.so", "int f;")
    assert check("--against", "aarch64-linux-musl", "a.out")["status"] == 0
    assert "libc" in check("--against", ARM64, "a.out")["abi"]


def test_a_loader_in_an_odd_place_is_a_doubt(check, tool):
    build_c(tool(f"{ARM64}-gcc"), "-Wl,-dynamic-linker,/opt/sdk/ld-linux-aarch64.so.1", MAIN)
    assert list(check(*PI_4, "a.out")["may_need"]) == ["loader"]


def test_a_sysroot_must_have_every_library_and_version(check, tool, write):
    gcc, line = tool(f"{ARM64}-gcc"), ("--against", f"{ARM64} --sysroot root")

    def library(path, version):
        script = write("versions", f"{version} {{ f; }};")
        build_c(gcc, f"-shared -Wl,-soname,libf.so.1,--version-script,{script}", "int f;", path)

    os.makedirs(f"root/usr/lib/{ARM64}")
    for name in "libc.so.6", "ld-linux-aarch64.so.1":
        shutil.copy(f"/usr/{ARM64}/lib/{name}", f"root/usr/lib/{ARM64}")
    library("libf.so.1", "F_2")
    build_c(gcc, "-Wl,--no-as-needed,libf.so.1", "extern int f; int main(void) { return f; }")
    assert {*check(*line, "a.out")["needs"]} == {"loader", "libraries"}
    os.symlink("/usr/lib", "root/lib")
    os.symlink(f"/lib/{ARM64}/ld-linux-aarch64.so.1", "root/usr/lib/ld-linux-aarch64.so.1")
    assert check(*line, "a.out", "libf.so.1")["status"] == 0
    for version, status in ("F_1", 1), ("F_2", 0):
        library("root/usr/lib/libf.so.1", version)
        assert check(*line, "a.out")["status"] == status


@pytest.mark.parametrize(
    ("command", "fits", "older"),
    [
        ("--target=arm64-apple-macos14.5", "arm64-apple-macos14.5", "arm64-apple-macos14.0"),
        ("--target=aarch64-linux-android26", "aarch64-linux-android30", "aarch64-linux-android21"),
        ("--target=i686-linux-gnu -fpack-struct", "i686-linux-gnu -fpack-struct", "i686-linux-gnu"),
    ],
)
def test_a_database_for_another_release_or_layout(check, write, command, fits, older):
    name = write("compile_commands.json", json.dumps([{"command": f"clang {command} -c a.c"}]))
    assert [check("--against", line, name)["status"] for line in (fits, older)] == [0, 1]


@pytest.fixture
def payload(tool):
    os.makedirs("tree/usr/lib")
    build_c(tool(f"{ARM64}-gcc"), "-shared -fPIC -march=armv8.2-a", ATOMIC, "tree/usr/lib/libf.so")
    return "tree/usr/lib/libf.so"


@pytest.mark.parametrize(
    "command",
    [
        "python -m zipfile -c out/p.whl tree",
        "tar -cf out/p.tar tree",
        "tar --format=v7 -cf out/p.tar tree",
        "python -m zipapp tree -m p:main -p python3 -o out/p.pyz",
        "tar -czf out/p.tgz tree",
        "tar -cJf out/p.tar.xz tree",
        "gzip -c tree/usr/lib/libf.so > out/f.ko.gz",
        "dpkg-deb -Zxz -b tree out/p.deb",
        "dpkg-deb -Zzstd -b tree out/p.deb",
        "tar -czf in.tgz tree && python -m zipfile -c out/p.zip in.tgz",
        "ar rc in.a tree/usr/lib/libf.so && ar rc out/p.a in.a",
        "ar rc in.a tree/usr/lib/libf.so && ar rcT out/p.a in.a",
        "ln -s ../tree/usr/lib/libf.so out/f.so",
        "ln -s $PWD/tree/usr out/more",
    ],
)
def test_what_people_ship_is_read_in_place(check, write, payload, command):
    write(
        "tree/DEBIAN/control",
        "Package: p\nVersion: 1\nArchitecture: arm64\nMaintainer: m\nDescription: d\n",
    )
    os.mkdir("out")
    run("sh", "-c", command)
    report = check(*PI_4, "out")
    assert (report["needs in"], report["unreadable"]) == ({("+lse", "f")}, [])


def test_an_absolute_link_in_a_root_does_not_lead_to_the_host(check, payload):
    os.mkdir("tree/etc")
    os.symlink("/bin/sh", "tree/etc/shell")
    os.symlink("..", "tree/usr/up")
    assert [group["files"] for group in check("tree")["groups"]] == [[payload]]


@pytest.mark.parametrize("flags", ["-flto", "--target=x86_64-windows-gnu", "--target=arm64-macos"])
def test_code_that_is_not_read_is_named(check, tool, payload, flags):
    compile_c(tool("clang"), flags, "tree/other.o")
    run("tar", "-czf", "p.tgz", "tree")
    for name in "tree", "p.tgz":
        report = check(name)
        assert (report["status"], report["shares_an_abi"]) == (2, None)
        assert "other.o" in report["unreadable"][0]["file"]
        assert check("--allow", "other.o", name)["status"] == 0


@pytest.mark.parametrize(("offset", "mark"), [(8, b"AI\2"), (1000, b"UPX!")])
def test_a_program_that_wraps_another_is_no_yes(check, tool, offset, mark):
    build_c(tool("gcc"), "", "int main(void) {}")
    assert check("a.out")["status"] == 0
    with open("a.out", "r+b") as program:
        program.seek(offset)
        program.write(mark)
    report = check("a.out")
    assert (report["status"], report["unreadable"][0]["file"]) == (2, "a.out")


@pytest.mark.parametrize("head", [b"LZIP\1\14", b"#!/bin/sh\n# generated using Makeself 2.4\n"])
def test_a_wrapping_that_is_not_read_is_named(check, payload, head):
    with open("tree/more", "wb") as file:
        file.write(head)
    report = check("tree")
    assert (report["status"], report["unreadable"][0]["file"]) == (2, "tree/more")


@pytest.mark.parametrize("kept", [0.3, 0.6, 0.9])
@pytest.mark.parametrize("form", ["tar", "gztar", "xztar", "zip"])
def test_a_package_that_is_cut_short_is_no_yes(check, payload, write, form, kept):
    write("tree/z", os.urandom(200_000))
    package = Path(shutil.make_archive("p", form, "tree"))
    package.write_bytes(package.read_bytes()[: int(package.stat().st_size * kept)])
    assert check(package)["status"] == 2


def test_limits_on_size_and_nesting(check, monkeypatch, payload):
    content = Path(payload).read_bytes()
    for _ in range(packages.DEEPEST + 1):
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as package:
            package.writestr("inner", content)
        content = buffer.getvalue()
    Path("deep.zip").write_bytes(content)
    assert "nested" in check("deep.zip")["err"]
    with tarfile.open("p.tgz", "w:gz") as package:
        package.add(payload)
    for limit in "LARGEST_FILE", "LARGEST_PACKAGE":
        with monkeypatch.context() as patch:
            patch.setattr(packages, limit, 5000)
            assert "expands" in check("p.tgz")["err"]


@pytest.mark.parametrize(
    "triple", ["arm-linux-gnueabihf", "mipsel-linux-gnu", "riscv64-linux-gnu", ARM64]
)
@pytest.mark.parametrize("file", ["a.out", "libc.so.6"])
def test_a_config_from_a_file_builds_for_it(cli, check, write, tool, triple, file):
    build_c(tool(f"{triple}-gcc"), "-static", MAIN) if file == "a.out" else shutil.copy(
        f"/usr/{triple}/lib/{file}", file
    )
    write("board.yaml", cli("check", "--emit=yaml", file).out)
    assert f"{triple}-gcc" in cli("-config board.yaml --toolchain debian-gcc --emit=env").out
    build_c(f"{triple}-gcc", cli("-config board.yaml --emit=gcc").out, MAIN)
    assert check("--against", "-config board.yaml", "a.out", file)["status"] == 0
