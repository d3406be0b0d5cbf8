"""Names in and out, against the tools of each ecosystem, and capabilities for lit."""

import json
import sys
from importlib import import_module

import pytest

from generate import rust
from helpers import emitted, fields, run, sample
from sweep import judge
from sweep.lines import LARGE, subject_of
from sweep.observe import Answers
from targettuple import TargetError, families, resolve
from targettuple.families import known_triples
from targettuple.families.arm.fields import FPU_FEATURES
from targettuple.model import platforms
from targettuple.names import names_of
from targettuple.pipeline import host
from targettuple.read.aliases.tables import MACHINES

# Hard-float names for cores to which clang gives no FPU.
IMPOSSIBLE_TO_CLANG = {"armebv7r-none-eabihf", "armv7r-none-eabihf", "thumbv7r-none-eabihf"}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("mips64vr5900-elf", {"cpu": "r5900", "endian": "big", "single_float": True}),
        ("mips64r5900el-ps2-elf", {"cpu": "r5900", "endian": "little", "abi": "n32"}),
        ("mipsallegrexel-psp", {"cpu": "allegrex", "arch": "mips2", "single_float": True}),
        ("xc32", {"family": "mips", "endian": "little", "arch": "mips32r2"}),
        ("mips64-oe-linux-gnun32", {"abi": "n32"}),
        ("arm-openwrt-linux-muslgnueabi", {"libc": "musl", "abi": "aapcs-linux"}),
        ("armv7hl-redhat-linux-gnueabi", {"arch": "armv7-a"}),
        ("riscv-none-elf", {"abi": "ilp32"}),
        ("i386-gnu", {"os": "hurd"}),
        ("pentium4-linux", {"family": "x86", "cpu": "pentium4"}),
        ("powerpc-linux-gnuspe", {"long_double": "binary64"}),
    ],
)
def test_names_in(name, expected):
    target = resolve(name)
    assert {field: getattr(target.tuple, field) for field in expected} == expected
    assert not any(
        word in target.backend.triple for word in ("5900", "allegrex", "xc32", "pentium")
    )


def test_a_likely_typo_draws_a_warning():
    assert "did you mean 'linux'?" in resolve("x86_64-linx-gnu").warnings[0]


def test_config_subs_aliases_resolve():
    refused = []
    for name in MACHINES:
        try:
            resolve(name)
        except TargetError:
            refused.append(MACHINES[name])
    # We have no facts on COFF for the 68000, or on AIX for the PS/2.
    assert set(refused) == {"m68k-rom68k-coff", "i386-ibm-aix"}


def test_well_known_names_resolve_and_clang_takes_them():
    assert [
        (name, w) for name in known_triples() for w in resolve(name).warnings if "m68k" not in name
    ] == []


@pytest.fixture(scope="module")
def specifications(tool):
    tool("rustc")
    return rust.specifications()


def test_the_rust_profile_agrees_with_rustc(specifications):
    wrong = {}
    for name, spec in specifications.items():
        target = resolve([name, "--toolchain", "rust"])
        machine = target.tuple
        theirs = rust.features_in_cfg(name)
        if machine.family == "arm":
            # rustc lists an FPU that soft float leaves unused, and omits the DSP of Armv5TE.
            theirs -= FPU_FEATURES if machine.float_abi == "soft" else set()
            theirs |= machine.features & {"dsp"} if "-m" not in machine.arch else set()
        pairs = {
            "endian": (machine.endian, spec.get("target-endian", "little")),
            "pointer": (target.layout.pointer_bits, int(spec["target-pointer-width"])),
            "abi": (machine.abi, spec.get("llvm-abiname") or machine.abi),
            "lacks": (theirs - machine.features - {"i"}, set()),
            "name": (names_of(target)["rust"], name),
        }
        if machine.family == "arm":
            pairs["hard"] = machine.float_abi == "hard", rust.passes_in_vfp(spec)
        if machine.family in LARGE:
            pairs["has"] = (machine.features & rust.features_known(name)) - theirs, set()
        wrong |= {(name, key): pair for key, pair in pairs.items() if pair[0] != pair[1]}
    assert wrong == {}


def test_rusts_names_agree_with_clang_where_it_reads_them(specifications, tool):
    clang, wrong, compared = tool("clang"), {}, 0
    for name in (names := sample(specifications.keys() - IMPOSSIBLE_TO_CLANG, 20)):
        target = resolve(name)
        assert names_of(target)["rust"] in (None, *specifications)
        if not any(warning.startswith("clang") for warning in target.warnings):
            subject = import_module(f"sweep.{subject_of(target.tuple.family)}")
            verdict = judge.Judge(subject, clang, "llvm", Answers())(["-target", name])
            wrong |= {name: verdict.differences} if verdict.differences else {}
            compared += 1
    assert (wrong, compared > len(names) // 2) == ({}, True)


@pytest.mark.parametrize("word", "mips mips64el arm armv7a aarch64 riscv64 i686 x86_64".split())
def test_every_system_of_a_family_agrees_with_clang(tool, word):
    family = families.load(resolve(word).tuple.family)
    against_clang = judge.Judge(
        import_module(f"sweep.{family.name}"), tool("clang"), "llvm", Answers()
    )
    groups = *platforms.PORTABLE_SYSTEMS, *family.systems
    running = {system for system in platforms.SYSTEMS if platforms.group_of(system) in groups}
    for system in sample(running, 3):
        name = f"{word}-unknown-{system}"
        assert (name, against_clang(["-target", name]).differences) == (name, {})
    for system in set(platforms.SYSTEMS) - running:
        with pytest.raises(TargetError, match=f"does not run on {family.name}"):
            resolve(f"{word}-unknown-{system}")


def test_gnu_names_pass_config_sub(specifications, tool):
    script = tool("/usr/share/misc/config.sub")
    names = {
        names_of(resolve([n, "--toolchain", "rust"]))["gnu"]
        for n in (*specifications, *known_triples())
    }
    assert len(names) > 100
    for name in names - {None}:
        assert run(script, name).strip() == name


def test_debian_names_match_dpkg(tool):
    program = tool("dpkg-architecture")
    ports = (
        "amd64 arm64 armel armhf i386 x32 mips mipsel mips64 mips64el mipsn32el mipsr6el "
        "riscv64 s390x ppc64 ppc64el powerpc powerpcspe sparc64 loong64 alpha hppa m68k sh4 "
        "mips64r6el ia64 arc "
        "arm64ilp32 hurd-i386 kfreebsd-amd64 musl-linux-amd64 musl-linux-armhf uclibc-linux-armel"
    )
    for port in ports.split():
        values = dict(line.split("=") for line in run(program, "-f", f"-a{port}").split())
        for name in (values["DEB_HOST_MULTIARCH"], values["DEB_HOST_GNU_TYPE"]):
            assert names_of(resolve(name))["debian"] == values["DEB_HOST_MULTIARCH"], name


@pytest.mark.parametrize(
    ("line", "ecosystem"),
    [
        ("mipsel-linux-gnu -msoft-float", "debian"),
        ("riscv64-linux-gnu -mabi=lp64", "debian"),
        ("mips64el-linux-gnuabin32", "rust"),
        ("mipsel-linux-gnu -mnan=2008", "rust"),
        ("x86_64-pc-windows-msvc", "gnu"),
        ("wasm32-wasip1", "qemu"),
    ],
)
def test_no_name_is_invented(line, ecosystem):
    assert names_of(resolve(line))[ecosystem] is None


def test_qemus_names_exist(tool):
    for name in {names_of(resolve(triple))["qemu"] for triple in known_triples()} - {None}:
        assert "version" in run(tool(f"qemu-{name}"), "--version")


@pytest.mark.parametrize(
    ("expression", "line", "status"),
    [
        ("abi=n32 && endian=little", "mips64el-linux-gnuabin32", 0),
        ("abi=32, target={{mips-.*}}, !feature=dsp", "mips-linux-gnu", 0),
        ("object-emission", "nvptx64-nvidia-cuda", 1),
        ("function_calls", "r600", 1),
        ("debug_frame", "x86_64-pc-windows-msvc", 1),
        ("default_triple", "mips-linux-gnu", 0),
        ("default_triple", "nvptx64-nvidia-cuda --toolchain example-gpu", 1),
        ("native", "", 0),
        ("native", "wasm32", 1),
        ("abi=o32 &&", "mips-linux-gnu", 2),
        ("native", "mipz", 2),
        ("abi=o33", "mips-linux-gnu --strict", 2),
    ],
)
def test_requires(cli, expression, line, status):
    assert cli("requires", expression, *line.split()).status == status


def test_native_is_judged_on_tuples():
    if host.triple() == "x86_64-linux-gnu":
        assert resolve("i686-pc-linux -m64 -march=haswell").is_host
        assert not resolve("x86_64-linux-gnu -m32").is_host


def test_the_three_kinds_of_capability_are_apart():
    found = json.loads(emitted("nvptx64-nvidia-cuda --toolchain example-gpu", "json"))[
        "capabilities"
    ]
    assert found == {
        "target": ["function_calls", "target=nvptx64-nvidia-cuda"],
        "toolchain": [],
        "environment": [],
    }
    assert fields("nvptx64-nvidia-cuda --toolchain example-gpu", "cpu") == "sm_80"


def test_lit_skips_a_test_through_our_features(write):
    write("suite/features", emitted("mips64el-linux-gnuabin32", "lit"))
    write(
        "suite/lit.cfg",
        "import lit.formats\nconfig.name = 'suite'\nconfig.suffixes = ['.txt']\n"
        "config.test_format = lit.formats.ShTest()\n"
        "config.available_features.update(open('suite/features').read().split())\n",
    )
    write("suite/runs.txt", "REQUIRES: abi=n32, object-emission\nRUN: echo\n")
    write("suite/skipped.txt", "REQUIRES: endian=big\nRUN: false\n")
    out = run(sys.executable, "-c", "from lit.main import main; main()", "-a", "suite")
    assert "PASS: suite :: runs.txt" in out
    assert "UNSUPPORTED: suite :: skipped.txt" in out
