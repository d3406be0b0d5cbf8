"""`check`, on what real compilers build, and tuples that pass through LLVM's IR."""

import json
import os
import re
import subprocess
from glob import glob
from pathlib import Path

import pytest

import targettuple
from helpers import compile_c, emitted, run, sample
from targettuple import TargetError, resolve

PORTS = (
    "mipsel-linux-gnu mips-linux-gnu mips64el-linux-gnuabi64 mipsisa32r6el-linux-gnu "
    "arm-linux-gnueabi arm-linux-gnueabihf aarch64-linux-gnu riscv64-linux-gnu i686-linux-gnu"
).split()


@pytest.mark.parametrize(
    ("triple", "majority", "odd", "expected"),
    [
        ("arm-linux-gnueabihf", "", "-mfloat-abi=softfp", {"float_abi": "-mfloat-abi=hard"}),
        ("arm-linux-gnueabi", "", "-mfloat-abi=softfp -mfpu=vfp", {}),
        ("arm-linux-gnueabi", "", "-fshort-enums", {"short_enums": "-fno-short-enums"}),
        ("arm-linux-gnueabi", "", "-fshort-wchar", {"wchar_bits": "-fno-short-wchar"}),
        (
            "arm-linux-gnueabi",
            "-mfp16-format=ieee",
            "-mfp16-format=alternative",
            {"fp16_format": None},
        ),
        ("mipsel-linux-gnu", "", "-msoft-float", {"float_abi": "-mhard-float"}),
        ("mipsel-linux-gnu", "-mfp32", "-mfp64", {"fp_mode": "-mfp32"}),
        ("mipsel-linux-gnu", "-mfpxx", "-mfp64", {}),
        ("mipsel-linux-gnu", "-mfpxx", "-mfp32", {}),
        ("mipsel-linux-gnu", "", "-mnan=2008", {"nan": "-mnan=legacy"}),
        ("mipsel-linux-gnu", "", "-EB", {"endian": "-EL"}),
        ("riscv64-linux-gnu", "", "-mabi=lp64", {"abi": "-mabi=lp64d"}),
        ("i686-linux-gnu", "", "-m64", {"abi": "-m32"}),
    ],
)
def test_the_odd_one_out_and_the_flag_that_mends_it(check, tool, triple, majority, odd, expected):
    gcc = tool(f"{triple}-gcc")
    files = [
        compile_c(gcc, flags, name)
        for flags, name in ((majority, "a.o"), (odd, "odd.o"), (majority, "b.o"))
    ]
    report = check(*files)
    assert (report["abi"], report["status"]) == (expected, int(bool(expected)))
    assert not expected or report["groups"][0]["files"] == ["odd.o"]


def test_the_isa_comes_from_the_abi_flags(check, tool):
    compile_c(tool("mipsel-linux-gnu-gcc"), "-mips32r5", "f.o")
    assert "mips32r2" in run(tool("readelf"), "-h", "f.o")
    report = check("--against", "mipsel-linux-gnu", "f.o")
    assert (report["shares_an_abi"], report["runs"], report["status"]) == (True, False, 1)
    assert report["needs"] == {"arch": "-mips32r2"}


def test_code_with_no_floating_point_suits_either_abi(check, tool):
    run(tool("arm-linux-gnueabi-as"), "-o", "f.o", stdin="bx lr\n")
    assert [
        check("--against", f"arm-linux-gnu{abi}", "f.o")["status"] for abi in ("eabi", "eabihf")
    ] == [0, 0]


@pytest.mark.parametrize("port", sample(PORTS, 2))
def test_debians_libraries_suit_their_own_port_alone(check, tool, port):
    folders = [tool(f"/usr/{port}/lib"), *glob(f"/usr/lib/gcc-cross/{port}/12/libgcc*.a")]
    report = check("--against", port, "--toolchain", "debian-gcc", *folders)
    # Its sanitizers test the CPU, and then use MMX and SSE.
    assert report["status"] == (2 if port.startswith("i686") else 0)
    for other in set(PORTS) - {port}:
        assert (
            check("--against", other, "--toolchain", "debian-gcc", f"/usr/{port}/lib/libc.so.6")[
                "status"
            ]
            == 1
        )


def test_ifuncs_are_a_note_and_excuse_no_more(check, tool):
    libc = tool("/usr/arm-linux-gnueabihf/lib/libc.a")
    report = check("--against", "arm-linux-gnueabihf --toolchain debian-gcc", libc)
    assert any(
        "memcpy_neon.o" in " ".join(g["files"]) and "at run time" in g["notes"][0]
        for g in report["groups"]
        if g["notes"]
    )
    for name in (libc, libc.replace(".a", ".so.6")):
        assert "arch" in check("--against", "-config raspberry-pi-zero", name)["needs"]


@pytest.mark.parametrize("options", ["rc", "rcT", "rc --format=bsd"])
def test_archives(check, tool, options):
    gcc, long_name = tool("mipsel-linux-gnu-gcc"), "an_object_with_a_long_name.o"
    members = [
        compile_c(gcc, flags, name)
        for flags, name in (("", "a.o"), ("", "b.o"), ("-msoft-float", long_name))
    ]
    run(tool("llvm-ar-22"), *reversed(options.split()), "lib.a", *members)
    assert check("lib.a")["groups"][0]["files"] == [f"lib.a({long_name})"]


@pytest.mark.parametrize(
    "triple", ["mipsel-linux-gnu", "arm-linux-gnueabihf", "riscv64-linux-gnu", "aarch64-linux-gnu"]
)
def test_a_binary_becomes_a_config_that_it_passes(cli, check, write, tool, triple):
    library = tool(f"/usr/{triple}/lib/libm.a")
    write("vendor.yaml", cli("check", "--emit=yaml", library).out)
    assert "os:" not in Path("vendor.yaml").read_text()
    assert check("--against", "-config vendor.yaml", library)["status"] == 0


def test_a_bad_file_is_named_and_the_rest_are_checked(check, write, tool):
    content = Path(compile_c(tool("mipsel-linux-gnu-gcc"), "", "good.o")).read_bytes()
    report = check(
        write("short.o", content[:200]), write("notes.txt", "hello"), "absent.o", "good.o"
    )
    assert report["status"] == 2
    assert re.findall(r"error: (\S+):", report["err"]) == ["short.o", "notes.txt", "absent.o"]
    assert (report["groups"][0]["files"], report["shares_an_abi"]) == (["good.o"], None)


def test_a_folder_passes_over_other_files(check, write, tool):
    write("root/libc.so", "GROUP ( libc.so.6 )")
    assert check("root")["status"] == 2
    compile_c(tool("mipsel-linux-gnu-gcc"), "", "root/f.o")
    os.symlink("absent.so", "root/dangling.so")
    os.mkfifo("root/pipe")
    assert check("root")["status"] == 0


def database(write, *commands):
    entries = [
        {"directory": os.getcwd(), "file": f"{n}.c", "command": c} for n, c in enumerate(commands)
    ]
    return write("compile_commands.json", "\ufeff" + json.dumps(entries))


def test_a_compile_database(check, write):
    os.chmod(write("clang", "#!/bin/sh\ntouch ran\n"), 0o755)
    write("soft.rsp", "-msoft-float")
    usual = './clang --target=mipsel-linux-gnu -DNAME=\\"a\\ b\\" -c x.c'
    report = check(database(write, usual, f"{usual} @soft.rsp", f"{usual} -mdsp", "armcc -c x.c"))
    assert report["abi"] == {"float_abi": "-mhard-float"}
    assert report["groups"][0]["files"] == ["compile_commands.json(1.c)"]
    assert [entry["file"] for entry in report["unreadable"]] == ["compile_commands.json(3.c)"]
    assert not Path("ran").exists()


def test_an_object_needs_only_what_it_uses_and_its_command_all_that_it_allows(check, write, tool):
    flags, board = (
        "--target=aarch64-linux-gnu -mcpu=cortex-a72",
        ("--against", "-config raspberry-pi-4"),
    )
    compile_c(tool("clang"), f"{flags} -S -emit-llvm", "f.ll")
    for name in ("f.ll", database(write, f"clang {flags}")):
        assert check(*board, name)["runs"] is False
    assert check(*board, compile_c(tool("clang"), flags, "f.o"))["runs"] is True


@pytest.mark.parametrize(
    ("line", "other"),
    [
        ("mipsel-linux-gnu -mfp64 -mdsp", "-mfp32"),
        ("mips64el-linux-gnuabi64 -mabi=n32", "-mabi=64"),
        ("mips-linux-gnu -msoft-float", "-mhard-float"),
        ("arm-linux-gnueabihf -mcpu=cortex-a7", "-mfloat-abi=softfp"),
        ("arm-none-eabi -mcpu=cortex-m0 -fshort-enums", "-fno-short-enums"),
        ("riscv64-linux-gnu -march=rv64gcv", "-march=rv64gc"),
        ("riscv64-linux-gnu -march=rv64gc_zba", "-march=rv64gc"),
        ("riscv64-linux-gnu -march=rv64gc_zkt", "-march=rv64gc"),
        ("mips64el-unknown-freebsd -mhard-float", "-msoft-float"),
        ("armv7a-netbsd-eabi -mfloat-abi=softfp", "-mfpu=vfpv3-d16"),
        ("powerpc-linux-gnu -msoft-float", "-mhard-float"),
        ("x86_64-linux-gnu -mavx2", "-mno-avx2"),
        ("powerpc64le-linux-gnu -mcpu=power9", "-mcpu=power8"),
    ],
)
def test_clangs_own_ir(check, tool, line, other):
    compile_c(tool("clang"), f"-target {line} -S -emit-llvm", "f.ll")
    assert check("--against", line, "f.ll")["status"] == 0
    assert check("--against", f"{line} {other}", "f.ll")["status"] == 1


@pytest.mark.parametrize(
    ("first", "second", "links"),
    [
        ("mipsel-linux-gnu -mips32", "-mips32r5", True),
        ("mipsel-linux-gnu -mfpxx", "-mfp64", True),
        ("mipsel-linux-gnu -mfp32", "-mfp64", False),
        ("mipsel-linux-gnu", "-mnan=2008", False),
        ("arm-linux-gnueabi -mcpu=cortex-a7", "-mfloat-abi=soft", True),
        ("arm-linux-gnueabi -mcpu=cortex-a7", "-mfloat-abi=hard", False),
        ("riscv64-linux-gnu", "-mabi=lp64", False),
    ],
)
def test_llvm_link_heeds_the_abi(check, write, tool, first, second, links):
    lines = first, f"{first} {second}"
    modules = [
        write(f"{n}.ll", f"{emitted(line, 'ir')}\ndefine void @f{n}() {{ ret void }}\n")
        for n, line in enumerate(lines)
    ]
    result = subprocess.run(
        [tool("llvm-link"), "-S", *modules, "-o", "both.ll"], capture_output=True, check=False
    )
    assert (result.returncode == 0, check(*modules)["status"] == 0) == (links, links)
    if links:
        cpus = {group["target"]["cpu"] for group in check("both.ll")["groups"]}
        assert cpus == {resolve(line).tuple.cpu for line in lines}


@pytest.mark.parametrize(
    ("line", "attribute"),
    [
        ("mipsel-linux-gnu", "mips16"),
        ("mipsel-linux-gnu", "arch=mips32r5,dsp"),
        ("x86_64-linux-gnu", "avx2"),
        ("x86_64-linux-gnu", "arch=haswell,no-avx2"),
        ("x86_64-linux-gnu -march=skylake -mno-bmi", "arch=core2"),
        ("x86_64-linux-gnu", "general-regs-only"),
        ("armv7a-linux-gnueabihf", "thumb,arch=cortex-a15"),
        ("aarch64-linux-gnu", "+crc+sve2"),
        ("aarch64-linux-gnu -mcpu=cortex-a76", "cpu=cortex-a53,+nodotprod"),
        ("riscv64-linux-gnu", "arch=+v,+zba"),
        ("riscv64-linux-gnu", "cpu=sifive-u74"),
        ("s390x-linux-gnu", "arch=z15"),
    ],
)
def test_a_functions_target_is_clangs(tool, line, attribute):
    source = f'__attribute__((target("{attribute}"))) void f(void) {{}}'
    module = Path(
        compile_c(tool("clang"), f"-target {line} -S -emit-llvm", "f.ll", source)
    ).read_text()
    theirs = dict(re.findall(r'"(target-\w+)"="([^"]*)"', module))
    target = resolve([*line.split(), "--function-target", attribute])
    assert target == resolve(line)
    assert target.function == targettuple.function_target(resolve(line), attribute)
    assert target.function.cpu == theirs["target-cpu"]
    ours, clangs = (
        {f for f in fs if f[0] == "+"}
        for fs in (target.function.features, theirs["target-features"].split(","))
    )
    # One lists the register file, and the other the earlier versions of the architecture.
    assert {f for f in ours ^ clangs if not re.fullmatch(r"\+(fpregs|v8[.\d]*a)", f)} == set()


@pytest.mark.parametrize("attribute", ["abi=64", "EL", "soft-float", "nan2008", "arch=mips32r6"])
def test_a_function_cannot_override_the_whole_object(attribute):
    with pytest.raises(TargetError, match=r"whole object|conflicts"):
        targettuple.function_target(resolve("mips-linux-gnu"), attribute)


def test_a_named_core_runs_its_compressed_code(check, tool):
    compile_c(tool("mips-linux-gnu-gcc"), "-msoft-float -mips16", "f.o")
    assert check("--against", "-config ath79", "f.o")["status"] == 0
    assert check("--against", "mips-linux-gnu -msoft-float", "f.o")["needs"]


@pytest.mark.parametrize("triple", ["arm-linux-gnueabihf", "riscv64-linux-gnu"])
def test_a_blob_suits_any_abi(check, tool, write, triple):
    linker = tool(f"{triple}-ld")
    compile_c(tool(f"{triple}-gcc"), "", "f.o")
    run(linker, "-r", "-b", "binary", write("blob", "data"), "-o", "blob.o")
    run(linker, "-r", "f.o", "blob.o", "-o", "both.o")
    assert check("blob.o", "f.o")["status"] == 0


def test_a_programs_loader_shows_its_c_library(check, tool):
    run(tool("aarch64-linux-gnu-gcc"), "-x", "c", "-", stdin="int main(void) { return 0; }")
    assert check("--against", "aarch64-linux-gnu", "a.out")["status"] == 0
    assert list(check("--against", "aarch64-linux-musl", "a.out")["abi"]) == ["libc"]


def test_an_assemblers_entry_is_passed_over_aloud(check, write):
    commands = ["arm-none-eabi-gcc -c a.c", "arm-none-eabi-as b.s"]
    write("compile_commands.json", json.dumps([{"command": command} for command in commands]))
    found = check("compile_commands.json")
    assert (found["status"], len(found["passed_over"])) == (0, 1)
    assert "warning" in found["err"]
    assert check("--strict", "compile_commands.json")["status"] == 2
