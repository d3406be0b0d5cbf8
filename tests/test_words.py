"""Every word of a line is used, carried or refused."""

import re

import pytest

from compilers import run as run_tool
from helpers import emitted, fields
from targettuple import Error, families, resolve
from targettuple.pipeline import host
from targettuple.read.compiler_options import look_up
from targettuple.read.line import Line

MIPS = "mips-linux-gnu"
SLIPS = [
    ("\N{EN DASH}EL", "write -EL"),
    ("\N{EM DASH}emit=gcc", "write --emit=gcc"),
    ("\N{LEFT DOUBLE QUOTATION MARK}-EL\N{RIGHT DOUBLE QUOTATION MARK}", "write -EL"),
    ("mabi=n32", "write -mabi=n32"),
    ("EL", "write -EL"),
    ("fPIC", "write -fPIC"),
    ("board.yaml", "write -config board.yaml"),
    ("-O2 -EL", "several flags"),
    ("-Iinclude -EL", "several flags"),
    ("-I. -EL", "several flags"),
    ("-DX -mabi=64", "several flags"),
    ("-mabi=64\N{NO-BREAK SPACE}-EL", "several flags"),
    ("x.c -EL", "several words"),
    ("/arch:AVX2", "option of cl"),
    ("-el", "did you mean '-EL'"),
    ("-emit=json", "did you mean '--emit=json'"),
    ("-abi=n32", "did you mean '-mabi=n32'"),
    ("-Msoft-float", "did you mean '-msoft-float'"),
    ("--mabi=n32", "did you mean '-mabi=n32'"),
    ("-fshort-enum", "did you mean '-fshort-enums'"),
    ("-funsinged-char", "did you mean '-funsigned-char'"),
    ("-fPic", "did you mean '-fpic'"),
    ("-fomit-frame-pointers", "did you mean '-fomit-frame-pointer'"),
    ("-Wl", "in quotes"),
    ("$(CFLAGS)", "not expanded"),
    ("&&", "two commands"),
    ("@absent.rsp", "no such file"),
    ("a\0b.c", "NUL"),
]


@pytest.mark.parametrize("start", [[MIPS], [f"{MIPS}-gcc", "-c", "x.c"]], ids=["plain", "pasted"])
@pytest.mark.parametrize(("word", "remedy"), SLIPS, ids=[ascii(word) for word, _ in SLIPS])
def test_a_slip_is_an_error_anywhere(start, word, remedy):
    with pytest.raises(Error, match=re.escape(remedy)):
        resolve([*start, word])


@pytest.mark.parametrize(
    ("word", "remedy"),
    [
        ("mpis-linux-gnu", "did you mean 'mips'"),
        ("stm32f4", "write -config stm32f4"),
        ("STM32F4", "write -config stm32f4"),
        ("rasberry-pi-4", "did you mean -config raspberry-pi-4"),
        ("x86-64-v3", "write -config x86-64-v3"),
        ("x86-64-linux-gnu", "did you mean x86_64-linux-gnu"),
        ("cortex-m4", "-mcpu=cortex-m4"),
        ("chek", "did you mean 'check'"),
        ("notes.txt", "not a target triple"),
        (f"{MIPS} -EL", "several words"),
    ],
)
def test_a_bare_word_is_never_taken_for_the_host(cli, word, remedy):
    result = cli("--emit=gcc", word)
    assert (result.status in (1, 2), result.out) == (True, "")
    assert remedy in result.err


def test_a_bare_triple_counts_wherever_it_stands():
    assert fields("-config stm32f4 thumbv7em-none-eabihf", "os") == "none"
    assert fields("-config ci20 x.c -O2 mipsel-linux-musl", "libc") == "musl"
    assert "replaces" in resolve(f"arm-none-eabi {MIPS}").warnings[0]
    with pytest.raises(Error, match=f"write -target {MIPS}"):
        resolve(f"clang -c x.c {MIPS}")


@pytest.mark.parametrize(
    "words",
    [
        "--std c11",
        "--rtlib compiler-rt",
        "--system-header-prefix a",
        "--oslib=semihost",
        "--specs=vendor.specs --board=x",
        "--param max-inline-insns-auto=1",
        "--define-macro -EL",
        "-Xarch_x86_64 -DX",
        "-sectcreate a b -EL",
        "-install_name @rpath/libx.dylib",
        "'-DFLAGS=-O2 -EL' '-Imy dir' '-I/a - copy/include'",
        "libx.so.1 x.S x.cpp /dev/null ''",
    ],
)
def test_words_that_leave_the_target_alone(words):
    target = resolve(f"{MIPS} {words}")
    assert (target, target.warnings) == (resolve(MIPS), ())


def test_long_spellings_have_their_effect():
    assert fields(f"{MIPS} --unsigned-char", "char_signed") is False
    line = "arm-none-eabi-gcc --machine-thumb --machine cpu=cortex-a7 --no-short-enums --pic"
    assert fields(line, "thumb", "cpu", "short_enums", "pic") == (True, "cortex-a7", False, "pic")


def test_an_option_of_a_later_compiler_is_a_warning():
    assert "-fhardened" in resolve(f"{MIPS} -fhardened").warnings[0]


def test_every_flag_of_a_family_reaches_it():
    for family in families.load_all():
        for flag in (*family.flags, *family.feature_flags):
            assert flag[0] == "/" or look_up(flag).is_for_target, flag


@pytest.mark.parametrize("compiler", ["clang", "arm-none-eabi-gcc", "gcc"])
def test_no_option_in_a_compilers_help_is_unknown(tool, compiler):
    """The table is made from other evidence: completion, and the compilers' complaints."""
    asked = (
        ["--help-hidden"] if compiler == "clang" else ["--help=common", "--help=c", "--help=c++"]
    )
    text = "".join(run_tool(tool(compiler), option).stdout for option in asked)
    options = re.findall(r"^  (--?[a-zA-Z][\w+.-]*=?)(?=[ \n<\[])", text, re.M)
    assert len(options) > 900
    refused = []
    for option in set(options) - {"--driver-mode=", "-Wa", "-Wl", "-Wp"}:
        word = option + "x" * option.endswith(("=", "-"))
        try:
            if Line(["cc", word, "a.c", "b.c", "c.c"]).warnings:
                refused.append(option)
        except Error:
            refused.append(option)
    assert refused == []


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("[-Xclang -disable-O0-optnone, -x c++]", "-Xclang -disable-O0-optnone -x c++"),
        ("[-fno-rtti, -O2, -frtti, -mllvm -x]", "-fno-rtti -O2 -frtti -mllvm -x"),
        (r"-IC:\sdk\inc\ -I\\host\share", r"-IC:\sdk\inc\ -I\\host\share"),
        (r"-IC:\\sdk", r"-IC:\sdk"),
        ("['-Wl,-EL']", "-Wl,-EL"),
    ],
)
def test_a_configs_flags_are_carried_whole(write, flags, expected):
    write("board.yaml", f"triple: {MIPS}\nflags: {flags}\n")
    assert emitted("-config board.yaml", "clang") == f"{emitted(MIPS, 'clang')} {expected}"
    write("again.yaml", emitted("-config board.yaml", "yaml"))
    assert emitted("-config again.yaml", "clang").endswith(expected)


def test_a_flag_that_yaml_splits_at_its_comma(cli, write):
    write("board.yaml", f"triple: {MIPS}\nflags: [-Wl,-EL]\n")
    result = cli("-config board.yaml")
    assert (result.status, "board.yaml:2" in result.err, "quotes" in result.err) == (2, True, True)


@pytest.mark.parametrize(
    "words",
    [
        ["diff", f"{MIPS} --output x", MIPS],
        ["check", "--against", f"{MIPS} --emit=json", "x.o"],
        ["requires", "true", MIPS, "--explain"],
        ["list", "cpus", MIPS, "--emit=json"],
        [MIPS, "--emit=json", "-dumpmachine"],
    ],
)
def test_an_option_with_no_use_is_refused(cli, words):
    assert cli(*words)[:2] == (2, "")


@pytest.mark.parametrize("system", ["genode", "sortix", "minix3", "nacl"])
def test_a_name_of_two_parts_may_hold_a_system(system):
    assert resolve(f"aarch64-{system}").tuple == resolve(f"aarch64-unknown-{system}").tuple


def test_native_on_an_intel_mac(monkeypatch):
    from archspec.cpu import detect

    # What `sysctl machdep.cpu` shows on a Haswell.
    shown = {
        detect.MACHDEP_CPU_VENDOR: "GenuineIntel",
        detect.MACHDEP_CPU_FEATURES: "FPU CX8 CMOV MMX FXSR SSE SSE2 SSE3 PCLMULQDQ SSSE3 FMA CX16 "
        "SSE4.1 SSE4.2 MOVBE POPCNT AES XSAVE AVX1.0 RDRAND F16C",
        detect.MACHDEP_CPU_LEAF7_FEATURES: "RDWRFSGS BMI1 AVX2 BMI2 INVPCID",
        detect.MACHDEP_CPU_EXTFEATURES: "SYSCALL EM64T LAHF LZCNT",
    }
    monkeypatch.setattr(host, "triple", lambda: "x86_64-apple-darwin")
    monkeypatch.setattr(detect, "host", lambda: detect.TARGETS["haswell"])
    monkeypatch.setattr(detect, "detected_info", lambda: detect._sysctl_info_x86_64(shown))
    haswell = fields("x86_64-apple-macos -march=haswell -maes", "features")
    assert fields("x86_64-apple-macos -march=native", "features") == haswell
