"""`check` reads instructions, and tells a real need from a choice made at run time."""

import shutil
import subprocess
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from helpers import build_c, compile_c, run
from sweep import runs
from targettuple.families.arm.instructions import Decoder
from targettuple.model.field import Facts

NEHALEM = "--against", "x86_64-linux-gnu -march=nehalem"
PI_4 = "--against", "-config raspberry-pi-4"
LOOP = "(int n) { for (int i = 0; i < n; i++) a[i] += b[i]; }\n"
ARRAYS = "int a[999], b[999];\n"
FAST = f'{ARRAYS}__attribute__((noinline, target("avx2"))) void fast{LOOP}'
HAS_AVX2 = '__builtin_cpu_supports("avx2")'
ATOMIC = "int n; int main(void) { return __atomic_fetch_add(&n, 1, 5); }"
CPUID = """#include <cpuid.h>
__attribute__((noinline)) int has(void) {
    unsigned a, b = 0, c, d; __get_cpuid_count(7, 0, &a, &b, &c, &d); return b & 32;
}
"""


def dies(emulator, model, triple=""):
    root = ["-L", f"/usr/{triple}"] if triple else []
    command = ["prlimit", "--core=0", emulator, *root, "-cpu", model, "./a.out"]
    return subprocess.run(command, capture_output=True, check=False).returncode == -4


@pytest.mark.parametrize("linking", ["", "-s", "-static", "-no-pie -s"])
@pytest.mark.parametrize("arch", ["armv8-a", "armv8.2-a"])
def test_atomics_on_a_raspberry_pi_4(check, tool, arch, linking):
    build_c(tool("aarch64-linux-gnu-gcc"), f"-O2 -march={arch} {linking}", ATOMIC)
    fails = dies(tool("qemu-aarch64"), "cortex-a72", "aarch64-linux-gnu")
    report = check(*PI_4, "a.out")
    assert fails == (arch == "armv8.2-a")
    assert (report["status"], report["needs in"]) == (
        (1, {("+lse", "main")}) if fails else (0, set())
    )


@pytest.mark.parametrize("stripping", ["", "-s"])
@pytest.mark.parametrize(
    ("rest", "status"),
    [
        ("int main(int k) { fast(k * 99); }", 1),
        ("void (*volatile f)(int) = fast; int main(int k) { f(k * 99); }", 1),
        (f"int main(int k) {{ if ({HAS_AVX2}) fast(k * 99); }}", 2),
        (f"int main(int k) {{ fast(k * 99); return !{HAS_AVX2}; }}", 1),
        (CPUID + "int main(int k) { if (has()) fast(k * 99); }", 2),
        (CPUID + "int main(int k) { fast(k * 99); return !has(); }", 1),
        (CPUID + "int h = -1; int main(int k) { if (h < 0) h = has(); if (h) fast(k * 99); }", 2),
        (CPUID + "int main(int k) { if (!has()) __builtin_exit(0); fast(k * 99); }", 2),
        (
            CPUID + "int h; __attribute__((constructor)) void ask(void) { h = has(); }"
            "int main(int k) { if (h) fast(k * 99); }",
            2,
        ),
        (
            f"void slow{LOOP} void *choose(void) {{ __builtin_cpu_init(); "
            f'return {HAS_AVX2} ? fast : slow; }} void f(int) __attribute__((ifunc("choose")));'
            "int main(int k) { f(k * 99); }",
            0,
        ),
    ],
)
def test_what_leads_to_an_instruction_decides(check, tool, rest, status, stripping):
    build_c(tool("gcc"), f"-O3 {stripping}", FAST + rest)
    assert dies(tool("qemu-x86_64"), "Nehalem") == (status == 1)
    report = check(*NEHALEM, "a.out")
    assert (report["status"], report["runs"]) == (status, {0: True, 1: False, 2: None}[status])


@pytest.mark.parametrize("how", ["", "-s", "-static", "-c"])
@pytest.mark.parametrize(("arch", "status"), [("x86-64", 0), ("haswell", 1)])
def test_clones_excuse_only_what_the_default_lacks(check, tool, how, arch, status):
    source = f'{ARRAYS}__attribute__((target_clones("avx2", "default"))) void f{LOOP}'
    build_c(tool("gcc"), f"-O3 -march={arch} {how}", source + "int main(int k) { f(k * 99); }")
    found = check(*NEHALEM, "a.out")["status"]
    assert found == 0 if status == 0 else found in (1, 2)


def test_allow_vouches_for_a_doubt_and_not_for_what_main_runs(check, tool):
    build_c(tool("gcc"), "-O3", FAST + f"int main(int k) {{ if ({HAS_AVX2}) fast(k); }}")
    assert ("+avx2", "fast") in check(*NEHALEM, "a.out")["may_need in"]
    assert check(*NEHALEM, "--allow", "fa*", "a.out")["status"] == 0
    report = check(*NEHALEM, "--allow", "other", "a.out")
    assert (report["status"], "vouches for nothing" in report["err"]) == (2, True)
    build_c(tool("gcc"), "-O3", FAST + "int main(int k) { fast(k); }")
    assert check(*NEHALEM, "--allow", "*", "a.out")["status"] == 1


def test_an_archive_that_tests_the_cpu_may_choose_its_members(check, tool):
    compile_c(tool("gcc"), "-O3", "fast.o", FAST)
    compile_c(tool("gcc"), "-O3", "asks.o", CPUID)
    run("ar", "rc", "one.a", "fast.o")
    run("ar", "rc", "both.a", "fast.o", "asks.o")
    assert [check(*NEHALEM, name)["status"] for name in ("one.a", "both.a")] == [1, 2]


@pytest.mark.parametrize("stripping", ["", "-s"])
@pytest.mark.parametrize(
    ("triple", "line", "assembly"),
    [
        ("x86_64-linux-gnu", "", "jmp 1f; .byte 0xc5, 0xfd, 0xfe, 0xc0; 1:"),
        ("aarch64-linux-gnu", "", "b 1f; .word 0xb8e00020; 1:"),
        ("arm-linux-gnueabihf", "--toolchain debian-gcc", "ldr r3, =0xf0f0fb90"),
    ],
)
def test_data_among_instructions_is_not_taken_for_them(
    check, tool, triple, line, assembly, stripping
):
    source = f'int main(void) {{ __asm__("{assembly}"); }}'
    build_c(tool(f"{triple}-gcc"), f"-O2 {stripping}", source)
    assert check("--against", f"{triple} {line}", "a.out")["status"] == 0


@pytest.mark.parametrize("linking", ["-static", "-s", ""])
@pytest.mark.parametrize(
    ("flags", "source", "need"),
    [
        ("-mcpu=cortex-a7", "int n = 99; int main(int k) { return n / k; }", "+hwdiv"),
        ("-mfpu=neon -O3", f"{ARRAYS}int main{LOOP.replace('n;', 'n * 99;')}", "+neon"),
    ],
)
def test_a_c_librarys_ifuncs_do_not_excuse_main(check, tool, flags, source, need, linking):
    build_c(tool("arm-linux-gnueabihf-gcc"), f"-O2 {flags} {linking}", source)
    assert dies(tool("qemu-arm"), "cortex-a9,neon=off", "arm-linux-gnueabihf")
    report = check("--against", "arm-linux-gnueabihf -mcpu=cortex-a9 -mfpu=vfpv3-d16", "a.out")
    assert (report["status"], need in dict(report["needs in"])) == (1, True)


@pytest.mark.parametrize(
    ("triple", "assembly", "need"),
    [
        ("mipsel-linux-gnu", ".set push; .set dsp; addu.qb $2, $2, $3; .set pop", "+dsp"),
        ("riscv64-linux-gnu", ".insn r 0x33, 2, 16, a0, a0, a1", "+zba"),
        ("arm-linux-gnueabihf", ".inst.w 0xfac0f080", "+crc"),
    ],
)
def test_an_instruction_that_the_record_hides(check, tool, triple, assembly, need):
    compile_c(tool(f"{triple}-gcc"), "", "f.o", f'void f(void) {{ __asm__("{assembly}"); }}')
    assert (need, "f") in check("--against", f"{triple} --toolchain debian-gcc", "f.o")["needs in"]


def test_what_is_not_decoded_is_no_yes(check, tool):
    compile_c(tool("aarch64-linux-gnu-gcc"), "", "f.o", 'void f() { __asm__(".inst 0x03000000"); }')
    compile_c(tool("clang"), "--target=powerpc64le-linux-gnu", "ppc.o")
    compile_c(tool("aarch64-linux-gnu-gcc"), "-flto", "lto.o")
    for line, name in (PI_4, "f.o"), (PI_4, "lto.o"), (("--against", "ppc64le-linux-gnu"), "ppc.o"):
        report = check(*line, name)
        assert (report["shares_an_abi"], report["runs"], report["status"]) == (True, None, 2)


@pytest.mark.parametrize("name", ["fetch", "__scale"])
def test_a_name_like_the_c_librarys_excuses_nothing(check, tool, name):
    by_pointer = f"void (*volatile p)(int) = {name}; int main(void) {{ p(999); }}"
    build_c(tool("gcc"), "-O3 -static", FAST.replace("fast", name) + by_pointer)
    assert dies(tool("qemu-x86_64"), "Nehalem")
    assert check(*NEHALEM, "a.out")["status"] in (1, 2)
    # A library tests the CPU before it uses this instruction, and a program may not.
    seed = f'__attribute__((noinline)) void {name}(void) {{ __asm__("rdrand %eax"); }}'
    build_c(tool("gcc"), "", f"{seed} int main(void) {{ {name}(); }}")
    assert check(*NEHALEM, "a.out")["status"] == 1


@pytest.mark.parametrize(
    "line",
    [
        "arm-linux-gnueabi a7 a8 gcc -static -s -O2 pointers divide,atomic",
        "arm-linux-gnueabi arm946 arm946 gcc -static -g0 -O3 calls round,mathematics,minimum,dot",
    ],
    ids=["Thumb that only a pointer leads to", "fenv in a static program"],
)
def test_a_static_arm_program_is_judged_as_it_runs(tool, line):
    tool("arm-linux-gnueabi-gcc"), tool("qemu-arm")
    verdict = runs.judge(None, line.split())
    assert (verdict.rejected, verdict.differences) == (False, {})


def test_a_program_with_no_sections_is_still_read(check, tool):
    build_c(tool("gcc"), "-O3", FAST + "int main(int k) { fast(k); }")
    run(tool("llvm-objcopy-22"), "--strip-sections", "a.out")
    assert check(*NEHALEM, "a.out")["status"] == 1
    assert check("--against", "-config x86-64-v3", "a.out")["status"] == 0


def test_the_report_leads_with_the_culprit_and_blames_the_start_files(cli, tool):
    build_c(tool("arm-linux-gnueabihf-gcc"), "-marm -march=armv6+fp", "int main(void) {}")
    assert dies(tool("qemu-arm"), "arm1176", "arm-linux-gnueabihf")
    text = " ".join(cli("check", "--against", "-config raspberry-pi-zero", "a.out").out.split())
    assert text.startswith("Runs NO: a.out needs arch armv7-a in ")
    assert "start-up files" in text
    assert "rebuild with" not in text


@pytest.mark.parametrize("stripping", ["", "-s"])
def test_go_states_its_level_and_tests_for_the_rest(check, tool, monkeypatch, stripping):
    Path("p.go").write_text(runs.programs.IN_GO)
    # Its cache is the user's, since building the runtime takes long.
    monkeypatch.delenv("XDG_CACHE_HOME")
    run("env", "GOARCH=arm", "GOARM=7", tool("go"), "build", f"-ldflags={stripping}", "p.go")
    shutil.copy("p", "a.out")
    assert dies(tool("qemu-arm"), "arm1176")
    assert "arch" in check("--against", "-config raspberry-pi-zero", "p")["needs"]
    assert check("--against", "arm-linux-gnueabihf --toolchain debian-gcc", "p")["status"] == 0


@pytest.mark.parametrize("mode", ["a", "t"])
def test_an_arm_instruction_needs_no_more_than_its_plainest_form(mode):
    """Only that form is decoded, unless it needs something or is invalid."""
    header = SimpleNamespace(endian="little", flags=0)
    decoder = Decoder(header, Facts(), Facts({"arch": "armv7-a"}), frozenset())
    random, compared = Random(1), 0
    for _ in range(3000):
        word = random.getrandbits(32)
        if mode == "t":
            word = word >> 16 if word >> 16 < 0x4000 or word & 7 == 0 else word | 0xE8000000
        plain = decoder.plainest(word, mode)
        if 0xE800 <= word <= 0xFFFF or plain == word:
            continue
        if (own := decoder.decode(word, mode)) and (other := decoder.decode(plain, mode)):
            assert {*decoder.needs(own, word)} <= {*decoder.needs(other, plain)}, hex(word)
            compared += 1
    assert compared > 500
