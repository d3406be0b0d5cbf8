"""A profile's defaults are its compiler's."""

import re

import pytest

import targettuple
from helpers import emitted, fields, run, sample
from sweep.gcc import GccJudge
from sweep.gcc_lines import TRIPLES
from sweep.observe import Answers

MULTIPLY_ADD = "double f(double a, double b, double c) { return a * b + c; }"
# The erratum needs a load just before a 64-bit multiply-add.
LOAD_THEN_MADD = "long f(volatile long *p, long b, long c, long d) { *p; return b * c + d; }"


def assembly(compiler, flags, source):
    return run(compiler, *flags.split(), "-O2", "-S", "-x", "c", "-", "-o", "-", stdin=source)


@pytest.fixture(params=["bundled", "probed"])
def profile_of(request, cli, write):
    def profile(compiler):
        if request.param == "bundled":
            return "debian-gcc"
        return write("probed.yaml", cli("probe", compiler).out)

    return profile


@pytest.mark.parametrize("triple", sample(TRIPLES, 10))
def test_with_no_flags_we_give_what_gcc_reports(tool, profile_of, triple):
    tool(f"{triple}-gcc")
    verdict = GccJudge(profile_of, Answers())(["-target", triple])
    assert verdict.expected["outcome"] == "accepted"
    assert (verdict.differences, verdict.departures) == ({}, [])


@pytest.mark.parametrize("flags", ["", "-mfix-cortex-a53-835769"])
def test_the_cortex_a53_fix_is_on_where_gcc_pads_the_code(tool, profile_of, flags):
    """GCC's report has this option as on either way."""
    gcc = tool("aarch64-linux-gnu-gcc")
    padded = "\tnop" in assembly(gcc, flags, LOAD_THEN_MADD)
    line = f"aarch64-linux-gnu {flags} --toolchain {profile_of(gcc)}"
    assert fields(line, "fix_cortex_a53_835769") == padded == bool(flags)


@pytest.mark.parametrize(
    ("toolchain", "compiler", "triple"),
    [
        ("llvm", "clang", "mips-linux-gnu"),
        ("debian-clang", "clang-22", "mips-linux-gnu"),
        ("debian-clang", "clang-22", "mips64el-linux-gnuabi64"),
        ("debian-gcc", "mips-linux-gnu-gcc", "mips-linux-gnu"),
        ("debian-gcc", "mipsel-linux-gnu-gcc", "mipsel-linux-gnu"),
    ],
)
def test_madd4_is_on_where_the_compiler_uses_it(tool, toolchain, compiler, triple):
    flags = f"--no-default-config -target {triple}" if "clang" in compiler else ""
    used = "madd.d" in assembly(tool(compiler), flags, MULTIPLY_ADD)
    assert fields(f"{triple} --toolchain {toolchain}", "madd4") == used


def test_debians_cc1_uses_madd4_when_it_is_asked_for(tool):
    options = emitted("mips-linux-gnu -mmadd4 --toolchain debian-clang", "cc1")
    assert "madd.d" in assembly(tool("clang-22"), f"-cc1 {options} -ffp-contract=on", MULTIPLY_ADD)


@pytest.mark.parametrize(
    ("flags", "has_sahf"), [("", False), ("-m32", True), ("-march=core2", True)]
)
def test_sahf_is_not_in_the_baseline_of_x86_64(flags, has_sahf):
    """The x86-64 psABI has LAHF and SAHF from level 2 on."""
    features = fields(f"x86_64-linux-gnu {flags} --toolchain debian-gcc", "features")
    assert ("sahf" in features) == has_sahf


@pytest.mark.parametrize("toolchain", ["llvm", "debian-clang", "gcc", "debian-gcc"])
@pytest.mark.parametrize("word", ["armv6hl", "armv7hl", "armv7hnl"])
def test_rpms_h_is_hard_float(toolchain, word):
    line = f"{word}-redhat-linux-gnueabi --toolchain {toolchain}"
    assert fields(line, "float_abi") == "hard"
    assert fields(f"{line} -mfloat-abi=softfp", "float_abi") == "softfp"
    assert fields(line.replace(word, re.sub("hn?", "", word)), "float_abi") != "hard"


def test_clangs_user_is_told_that_it_ignores_the_h():
    assert "hard float" in targettuple.resolve("armv7hl-redhat-linux-gnueabi").warnings[0]
    assert not targettuple.resolve("armv7hl-suse-linux-gnueabi").warnings


@pytest.mark.parametrize(
    ("abi", "floats"), [("ilp32", "soft"), ("ilp32f", "hard"), ("ilp32d", "hard")]
)
def test_a_risc_v_abi_with_any_fpu_registers_is_hard_float(abi, floats):
    # The psABI calls all but the first "hardware floating-point calling conventions".
    assert targettuple.resolve(f"riscv32 -march=rv32gc -mabi={abi}").tuple.float_abi == floats
