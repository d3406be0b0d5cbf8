"""`infer`, on listings in the kernel's form and on the cross C libraries."""

import os
import shutil
from pathlib import Path

import pytest

import compilers
from helpers import build_c, emitted, fields, run
from targettuple import resolve


def cores(*features, more=""):
    return "\n".join(f"processor\t: {n}\n{text}\n{more}" for n, text in enumerate(features))


PI_4 = cores(*["Features\t: fp asimd evtstrm crc32 cpuid"] * 4, more="CPU architecture: 8\n")
PI_1 = (
    "model name\t: ARMv6-compatible processor rev 7 (v6l)\n"
    "Features\t: half thumb fastmult vfp edsp java tls\nCPU architecture: 7\nCPU part\t: 0xb76\n"
)
ROUTER = (
    "system type\t: a router\ncpu model\t: MIPS 24Kc V7.4\nisa\t: mips1 mips2 mips32r1 mips32r2\n"
)
LOOP = """
    float a[999], b[999];
    int main(int n) { for (int i = 0; i < 999; i++) a[i] += b[i] * n / (n + i); return a[n]; }
"""


@pytest.fixture
def libc(tool):
    return lambda triple: tool(f"/usr/{triple}/lib/libc.so.6")


@pytest.fixture
def inferred(cli, write):
    def infer(cpuinfo, *files):
        result = cli("infer", *([write("cpuinfo", cpuinfo)] if cpuinfo else []), *files)
        assert result.status == 0, result.err
        return resolve(["-config", write("board.yaml", result.out)]).tuple

    return infer


def test_a_raspberry_pi_4_has_no_aes(inferred, libc):
    machine = inferred(PI_4, libc("aarch64-linux-gnu"))
    assert (machine.arch, machine.libc_version) == ("armv8-a", "2.36")
    assert machine.features & {"aes", "crc", "lse", "neon", "sha2"} == {"crc", "neon"}


def test_a_32_bit_system_on_a_64_bit_kernel(inferred, libc):
    machine = inferred(PI_4, libc("arm-linux-gnueabihf"))
    assert (machine.family, machine.fpu, machine.float_abi) == ("arm", "neon-fp-armv8", "hard")
    assert "aes" not in machine.features


def test_an_arm11_is_not_armv7_whatever_the_kernel_says(inferred):
    machine = inferred(PI_1)
    assert (machine.arch, machine.fpu) == ("armv6kz", "vfpv2")


def test_the_kernel_and_the_c_library_both_show_soft_float(inferred, libc):
    cpuinfo = "model name\t: Feroceon 88FR131 rev 1 (v5l)\nFeatures\t: swp half thumb edsp\n"
    machine = inferred(cpuinfo, libc("arm-linux-gnueabi"))
    assert (machine.arch, machine.float_abi) == ("armv5te", "soft")


def test_only_what_every_core_has_is_claimed(inferred):
    base = "Features: fp asimd aes pmull"
    assert "lse" not in inferred(cores(f"{base} atomics", base)).features
    both = f"{base} atomics\nCPU implementer: "
    assert (
        "lse"
        not in inferred(
            cores(f"{both}0x41\nCPU part: 0xd05", f"{both}0x53\nCPU part: 0x002")
        ).features
    )
    harts = cores("isa: rv64imafdc_zba_zbb", "isa: rv64imafdc_zbb_sstc")
    assert inferred(harts).features & {"zba", "zbb"} == {"zbb"}


@pytest.mark.parametrize(
    ("identity", "has_vectors"),
    [("", False), ("mvendorid: 0x5b7\nmarchid: 0x0", False), ("mvendorid: 0x710", True)],
)
def test_a_draft_of_the_vector_extension_is_not_v(inferred, identity, has_vectors):
    assert ("v" in inferred(f"isa: rv64imafdcvsu\n{identity}").features) == has_vectors


def test_this_machine_has_all_that_is_inferred(inferred, tool):
    if os.uname().machine != "x86_64":
        pytest.skip("the macros compared are x86's")
    inferred("", "/proc/cpuinfo", tool("ls"))
    gcc = [tool("gcc")]
    ours = compilers.macros(gcc, *emitted("-config board.yaml", "gcc").split())
    claimed = {name for name in ours if name.isupper()}
    assert "__SSE4_2__" in claimed
    assert claimed <= compilers.macros(gcc, "-march=native").keys()


@pytest.mark.parametrize(
    ("triple", "cpuinfo", "too_much"),
    [
        ("aarch64-linux-gnu", PI_4, "-march=armv8.2-a+sve"),
        ("arm-linux-gnueabi", PI_1, "-mcpu=cortex-a15 -mfpu=neon-vfpv4 -mfloat-abi=softfp"),
        ("mipsel-linux-gnu", ROUTER, "-mips32r5 -mmsa -mfp64"),
        ("riscv64-linux-gnu", "isa: rv64imafdc", "-march=rv64gc_zba"),
        ("i686-linux-gnu", "vendor_id: x\nflags: fpu cx8 cmov mmx fxsr sse", "-march=haswell"),
        ("powerpc64le-linux-gnu", "cpu: POWER9 (raw), altivec supported\nrevision: 2", None),
    ],
)
def test_the_whole_loop(cli, inferred, libc, tool, triple, cpuinfo, too_much):
    inferred(cpuinfo, libc(triple))
    for name in "clang cc1 as ld qemu cmake meson make env zig yaml".split():
        assert emitted("-config board.yaml", name)
    gcc = tool(f"{triple}-gcc")
    build_c(gcc, f"-Ofast {emitted('-config board.yaml', 'gcc')}", LOOP)
    emulator, *options = emitted("-config board.yaml", "qemu").split()
    run(tool(emulator), *options, "-L", f"/usr/{triple}", "./a.out")
    if too_much:
        assert cli("check", "--against", "-config board.yaml", "a.out").status == 0
        build_c(gcc, f"-Ofast {too_much}", LOOP)
        assert cli("check", "--against", "-config board.yaml", "a.out").status == 1


def test_a_root_folder_with_links_and_a_second_abi(inferred, libc, tool):
    for triple in ("aarch64-linux-gnu", "arm-linux-gnueabihf"):
        os.makedirs(f"root/usr/lib/{triple}")
        shutil.copy(libc(triple), f"root/usr/lib/{triple}")
    os.makedirs("root/usr/bin")
    build_c(tool("arm-linux-gnueabihf-gcc"), "", "int main() {}", "root/usr/bin/dash")
    os.symlink("usr/bin", "root/bin")
    os.symlink("/bin/dash", "root/usr/bin/sh")
    run("tar", "czf", "root.tar.gz", "root")
    for root in ("root", "root.tar.gz"):
        machine = inferred(PI_4, root)
        assert (machine.family, machine.libc_version) == ("arm", "2.36")


def test_a_program_gives_only_the_least_release(inferred, tool):
    build_c(tool("aarch64-linux-gnu-gcc"), "", "int main() {}")
    assert inferred("", "a.out").libc_version == "2.34"
    assert "or later" in Path("board.yaml").read_text()
    assert fields("-config board.yaml", "arch") == "armv8-a"


@pytest.mark.parametrize(
    ("cpuinfo", "triples", "message"),
    [
        ("", [], "copy /proc/cpuinfo with cat"),
        ("hello: world", [], "is no /proc/cpuinfo"),
        (ROUTER, ["aarch64-linux-gnu"], "is for mips, and the other files are for aarch64"),
        (ROUTER, ["mips64el-linux-gnuabi64"], "the processor is 32-bit"),
        (PI_4, ["aarch64-linux-gnu", "arm-linux-gnueabihf"], "different ABIs"),
    ],
)
def test_files_that_describe_no_one_device(cli, write, libc, cpuinfo, triples, message):
    result = cli("infer", write("cpuinfo", cpuinfo), *map(libc, triples))
    assert (result.status, result.out) == (2, "")
    assert message in result.err
