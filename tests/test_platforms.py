"""Flags of particular systems and families, each held against the real compiler."""

import json
import re
import subprocess

import pytest

from compilers import macros
from helpers import emitted, run, sample
from sweep.lines import subject_for
from sweep.observe import Answers
from sweep.subjects import judge_of
from targettuple import TargetError, families, resolve

LINES = """
    arm64-apple-darwin -mtvos-simulator-version-min=15.2
    arm64-apple-darwin -mtargetos=ios15-macabi
    arm64-apple-macos -mtargetos=ios15
    arm64-apple-darwin -mmacos-version-min=12 -mios-version-min=15
    arm64-apple-watchos12
    arm64-apple-ios21
    x86_64-apple-macos10.100
    x86_64-apple-macos -static
    i386-apple-macos -mdynamic-no-pic
    x86_64-linux-gnu -mdynamic-no-pic
    x86_64-apple-darwin -arch x86_64 -m32
    x86_64-apple-macos11 -arch armv7em
    armv7-apple-ios4 -mkernel
    armv7-apple-ios9 -fapple-kext
    aarch64-linux-gnu -mkernel
    x86_64-windows-itanium
    i686-windows-msvc -fmsc-version=1916
    armv7
    arm-none-eabi -march=thumbebv7-r -mthumb -mbig-endian
    thumbv7m-none-eabi -fropi -frwpi
    armv7a-linux-gnueabi -fropi
    riscv64-linux-gnu -frwpi
    armv7a-none-eabi -mharden-sls=blr,nocomdat -mframe-chain=aapcs -mno-neg-immediates
    armv7a-none-eabi -mimplicit-it=sometimes
    aarch64-linux -mabi=pauthtest
    aarch64-unknown -mabi=pauthtest
    aarch64-linux-gnu -m32 -m16
    x86_64-fuchsia -mx32
    wasm32-unknown-unknown -mfp16
    arm64-apple-ios14-macabi -mkernel
    aarch64-linux-gnu_ilp32 -mabi=lp64
    arm-linux-gnueabihf -march=armv7e-m+nofp.dp
    arm-none-eabi -march=armv7-r+fp+fp.dp
    arm-none-eabi -march=armv9-a+fp16fml -mcpu=cortex-a17
    arm-none-eabi -mappletvos-version-min=10 -mmacos-version-min=11
    thumbv7-pc-windows-gnu -mcpu=cortex-m85 -mbranch-protection=bti
    x86_64-apple-macos -mseses
    i386-linux-gnu -mlvi-hardening
    x86_64-w64-mingw32 -mtls-dialect=gnu
    x86_64-apple-darwin21 -mtargetos=ios15.1
    powerpc64-ibm-aix -maix-small-local-exec-tls -maix-shared-lib-tls-model-opt
    powerpc-ibm-aix -maix-small-local-dynamic-tls
    powerpc64-ibm-aix -mlong-double-128 -mlong-double-64
    loongarch32-linux-gnu -msimd=lsx
    loongarch64-linux-gnu -mlasx -mno-lsx
    aarch64-linux-gnu -march=armv8.5-a+fp16+nosimd
    x86_64-linux-gnu -mretpoline-external-thunk -mharden-sls=all
    x86_64-linux-gnu -mseses -mno-lvi-cfi
    x86_64-linux-gnu -mlvi-hardening -mretpoline
    riscv64 -march=rv64gcv_zvl256b -mrvv-vector-bits=zvl -fcf-protection=branch
    riscv64-linux-gnu -march=rv64gcv -mrvv-vector-bits=64
    powerpc-ibm-aix7.2 -maix64 -mabi=vec-extabi -mcmodel=medium
    powerpc-linux-gnu -msvr4-struct-return -mcpu=e500
    powerpc64le-linux-gnu -mxcoff-roptr
    loongarch64-linux-gnu -msimd=lasx -mcmodel=extreme
    loongarch64-unknown-elf -mfrecipe -mlasx
    s390x-linux-gnu -march=z15 -mzvector
    wasm32-wasip1-threads
    hexagon-unknown-elf -mv73 -mhvx -mhvx-qfloat -ffixed-r19
    hexagon-unknown-elf -mhvx-length=64b
    msp430-elf -mmcu=msp430f5529 -mhwmult=16bit
    avr -mmcu=atxmega128a1
    sparc64-linux-gnu -mno-fpu -mcmodel=medany
""".strip().splitlines()


@pytest.mark.parametrize("text", [text.strip() for text in LINES])
def test_agrees_with_clang(tool, text):
    line = ["-target", *text.split()]
    assert judge_of(subject_for(line), tool("clang"), Answers())(line).differences == {}


@pytest.mark.parametrize("triple", ["x86_64-apple-darwin20", "arm64-apple-darwin", "arm64-macos"])
def test_deployment_targets_in_the_environment(cli, tool, monkeypatch, triple):
    monkeypatch.setenv("MACOSX_DEPLOYMENT_TARGET", "12.3")
    monkeypatch.setenv("IPHONEOS_DEPLOYMENT_TARGET", "15")
    theirs = run("sh", "-c", f"{tool('clang')} -target {triple} -### -c -x c - 2>&1")
    assert f'"{resolve(triple).backend.triple}"' in theirs
    assert ("_DEPLOYMENT_TARGET=" in cli(f"{triple} --explain").out) == ("darwin" in triple)


@pytest.mark.parametrize(
    "options",
    [
        "/nologo /O2 /EHsc /MD /D X=1 /Fomain.obj /arch:AVX2",
        "-m32 /arch:SSE /J",
        "/arch:AVX512 /tune:znver4 /clang:-mno-avx512vl",
        "/arch:AVX -march=haswell",
        "/arm64EC",
        "--target=aarch64-windows-msvc -fms-compatibility-version=19.29",
    ],
)
def test_clang_cl(tool, write, options):
    words = [*options.split(), "/c", write("main.c", "")]
    command = tool("clang"), "--driver-mode=cl", "--no-default-config", "-###", *words
    theirs = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    given = dict(re.findall(r'"-(triple|target-cpu|tune-cpu)" "([^"]*)"', theirs))
    for program in (["clang-cl"], ["clang", "--driver-mode=cl"], ["C:\\VC\\x64\\CL.EXE"]):
        target = resolve([*program, *words])
        backend = target.backend
        assert (backend.triple, backend.cpu) == (given["triple"], given["target-cpu"])
        assert backend.tune_cpu == given.get("tune-cpu")
        assert target.layout.char_signed == ("-fno-signed-char" not in theirs)
        assert ("avx512vl" in target.tuple.features) is False


def test_a_windows_database_of_clang_cl(check, write):
    command = "C:\\LLVM\\bin\\clang-cl.exe /nologo -TP -IC:\\inc\\ {} /Foa.obj -c -- C:\\src\\a.cpp"
    entries = [{"directory": "C:\\b", "command": command.format(f)} for f in ("", "", "/arch:AVX2")]
    report = check("--against", "x86_64-windows-msvc", write("db.json", json.dumps(entries)))
    assert (report["status"], report["groups"][0]["files"]) == (1, ["db.json(entry 3)"])


GCCS = {
    "powerpc": "powerpc64le-linux-gnu",
    "systemz": "s390x-linux-gnu",
    "sparc": "sparc64-linux-gnu",
}
NARROW = {"powerpc": ["-m32", "-mbig-endian"], "systemz": [], "sparc": ["-m32"]}
GCCS_CPUS = [(name, cpu) for name in GCCS for cpu in families.load(name).compiler("gcc").takes.cpus]


@pytest.mark.parametrize(("family", "cpu"), sample(GCCS_CPUS, 20))
def test_each_of_gccs_processors_goes_back_to_it(tool, family, cpu):
    gcc, flag = tool(f"{GCCS[family]}-gcc"), "-march" if family == "systemz" else "-mcpu"
    flags = [f"{flag}={cpu}", *NARROW[family]]
    ours = emitted([gcc, *flags], "gcc").split()
    assert macros([gcc], *ours) == macros([gcc], *flags) is not None


@pytest.mark.parametrize(
    ("line", "gcc"),
    [
        ("xtensa-elf -mlongcalls -mabi=call0", "xtensa-lx106-elf-gcc"),
        ("avr -mmcu=attiny85", "avr-gcc"),
    ],
)
def test_device_flags_go_to_gcc(tool, line, gcc):
    options = emitted(line, "gcc").split()
    assert {*line.split()[1:]} <= {*options}
    assert macros([tool(gcc)], *options)


def test_a_flag_of_a_family_that_gcc_lacks_must_be_clangs():
    with pytest.raises(TargetError, match="-msimd128"):
        resolve("wasm32 -msimd129")
