"""Other ecosystems' names, held against each one's own tool, and read back."""

import re
from pathlib import Path

import pytest
from packaging import tags

import compilers
from helpers import emitted, fields, run, sample
from targettuple import Error, render, resolve
from targettuple.names import names_of
from targettuple.read.ecosystems import android, debian, openwrt


def name_in(ecosystem, line):
    return names_of(resolve(line))[ecosystem]


@pytest.mark.parametrize("name", [*debian.NAMES, "musl-linux-armhf", "hurd-i386"])
def test_a_debian_architecture_is_dpkgs(tool, name):
    multiarch = run(tool("dpkg-architecture"), f"-a{name}", "-qDEB_HOST_MULTIARCH").strip()
    names = names_of(resolve(f"debian:{name}"))
    assert (names["debian"], names["dpkg"]) == (multiarch, name)


@pytest.mark.parametrize(
    "name", "armel armhf arm64 i386 mipsel mips64el riscv64 ppc64el s390x".split()
)
def test_a_debian_architecture_has_the_baseline_of_its_compiler(tool, name):
    gcc = [tool(name_in("debian", f"debian:{name}").replace("i386", "i686") + "-gcc")]
    options = emitted(f"debian:{name} --toolchain gcc", "gcc").split()
    # Each of these is a toolchain's choice, and no part of the machine.
    choices = re.compile("tune|pi[ce]|fpr|fpset|tm_|madd4", re.I)
    ours, theirs = (
        {n: v for n, v in compilers.macros(gcc, *flags).items() if not choices.search(n)}
        for flags in (options, [])
    )
    assert ours == theirs


def test_each_port_of_go_comes_back(tool):
    ports = [
        port for port in run(tool("go"), "tool", "dist", "list").split() if "plan9" not in port
    ]
    assert len(ports) > 40
    # LLVM has one triple for illumos and Solaris.
    assert [name_in("go", port) for port in ports] == [
        p.replace("illumos", "solaris") for p in ports
    ]


@pytest.mark.parametrize("arch", "386 amd64 arm arm64 mips mips64le ppc64le riscv64".split())
def test_a_port_of_go_has_gos_default_level(tool, arch):
    ours = dict(re.findall(r"export (GO\w+)='?([^',\n]*)", emitted(f"linux/{arch}", "go")))
    (level,) = ours.keys() - {"GOOS", "GOARCH"}
    assert run("env", f"GOARCH={arch}", tool("go"), "env", level).strip() == ours[level]


@pytest.mark.parametrize(
    ("name", "arch_or_cpu", "float_abi"),
    [
        ("linux/arm/v5", "armv5te", "soft"),
        ("linux/arm/v6", "armv6", "hard"),
        ("linux/arm/v7", "armv7-a", "hard"),
        ("linux/amd64/v3", "x86-64-v3", "hard"),
        ("linux/arm64/v8.2", "armv8.2-a", "hard"),
        ("linux/ppc64le/power9", "pwr9", "hard"),
    ],
)
def test_an_oci_variant(name, arch_or_cpu, float_abi):
    assert arch_or_cpu in fields(name, "arch", "cpu")
    assert (fields(name, "float_abi"), name_in("oci", name)) == (float_abi, name)


def test_each_wheel_tag_that_packaging_offers_comes_back():
    offered = [
        *tags.mac_platforms((14, 0), "arm64"),
        *tags.mac_platforms((10, 15), "x86_64"),
        *tags.ios_platforms((17, 0), "arm64-iphonesimulator"),
        *tags.android_platforms(24, "armeabi-v7a"),
    ]
    single = [
        t for t in offered if re.search("arm64|x86_64|v7a", t) and not re.search("ios_1[23]", t)
    ]
    single += "manylinux_2_28_aarch64 musllinux_1_2_armv7l manylinux_2_17_i686 win_amd64".split()
    assert [name_in("wheel", tag) for tag in single] == single


def test_a_wheel_tag_has_its_c_library():
    assert fields("manylinux2014_x86_64", "libc", "libc_version") == ("gnu", "2.17")
    assert fields("manylinux_2_28_s390x.manylinux_2_17_s390x", "libc_version") == "2.17"
    assert fields("musllinux_1_2_armv7l", "libc", "fpu", "float_abi") == (
        "musl",
        "vfpv3-d16",
        "hard",
    )


@pytest.mark.parametrize("name", android.NAMES)
def test_an_android_abi_comes_back(name):
    assert (fields(f"android:{name}", "libc"), name_in("android", f"android:{name}")) == (
        "android",
        name,
    )


@pytest.mark.parametrize("name", openwrt.NAMES)
def test_an_openwrt_architecture_comes_back(name):
    back = name_in("openwrt", f"openwrt:{name}")
    assert back == name.replace("riscv64_riscv64", "riscv64_generic")


def test_openwrt_assumes_no_fpu_and_no_cryptography():
    assert fields("mipsel_24kc", "endian", "arch", "float_abi") == ("little", "mips32r2", "soft")
    assert fields("arm_cortex-a7", "float_abi") == "soft"
    assert "aes" not in fields("aarch64_cortex-a53", "features")


OF_ZIG = re.compile(
    r"__(ARM_(ARCH|FP|NEON|PCS_VFP|FEATURE_(DSP|CRC32|AES|ATOMICS))|thumb__|SOFTFP__|AVX2|SSE\w*__"
    r"|mips(_(soft|hard)_float|_isa_rev)?|riscv_([a-z]|float_abi_\w+|zb.)|PIC__|SIZEOF_POINTER__|VX__)"
    r"|_SOFT_FLOAT|_ARCH_PWR\d+"
)
ZIG_LINES = [
    "mips-linux-musleabi",
    "mips-linux-musleabihf",
    "mips64el-linux",
    "aarch64-linux-gnu.2.28",
    "aarch64-macos",
    "aarch64-linux-musl -mcpu=cortex_a53-aes",
    "aarch64-linux-musl -mcpu=generic+v8_2a",
    "arm-linux-gnueabihf",
    "arm-linux-musleabihf -mcpu=arm1176jzf_s",
    "thumb-linux-musleabihf",
    "thumb-freestanding-eabi -mcpu=cortex_m0plus",
    "thumb-freestanding-eabihf -mcpu=cortex_m4+vfp4d16sp",
    "thumb-freestanding-eabi -mcpu=cortex_m33",
    "riscv32-freestanding",
    "riscv32-freestanding -mcpu=generic_rv32+m+c",
    "riscv64-linux-musl -mcpu=baseline_rv64+zbb",
    "powerpc-linux-musleabi",
    "powerpc64-linux-musl",
    "s390x-linux-gnu",
    "x86-linux-gnu",
    "x86_64-linux -mtune=haswell -march=x86_64_v2",
    "x86_64-windows -mcpu=x86_64_v3-avx2",
]


def zigs_macros(zig, words):
    Path("f.c").touch()
    command = ["env", "ZIG_GLOBAL_CACHE_DIR=cache", zig, "cc", *words, "-dM", "-E", "f.c"]
    return {n: v for n, v in compilers.parse_macros(run(*command)).items() if OF_ZIG.fullmatch(n)}


def our_macros(cli, line):
    found = compilers.parse_macros(cli(f"{line} -dM -E").out)
    return {name: value for name, value in found.items() if OF_ZIG.fullmatch(name)}


@pytest.mark.parametrize("line", ZIG_LINES)
def test_a_zig_line_means_what_zig_makes_of_it(cli, tool, line):
    words = ["-target", *line.split()]
    assert our_macros(cli, f"zig cc -target {line}") == zigs_macros(tool("python-zig"), words)


@pytest.mark.parametrize(
    "part", ["stm32f407", "stm32h743", "nrf5340", "nrf52810", "raspberry-pi-2"]
)
def test_zig_is_told_of_the_whole_fpu(cli, tool, part):
    theirs = zigs_macros(tool("python-zig"), emitted(f"-config {part}", "zig").split())
    ours = our_macros(cli, f"-config {part}")
    assert (theirs.get("__ARM_FP"), theirs.get("__ARM_NEON")) == (
        ours.get("__ARM_FP"),
        ours.get("__ARM_NEON"),
    )


def test_each_target_of_zig_comes_back(tool):
    listing = run(tool("python-zig"), "targets").partition(".libc = ")[2].partition("}")[0]
    targets = [name for name in re.findall(r'"(.*)"', listing) if resolve(f"zig:{name}").backend]
    for name in sample([name for name in targets if name_in("zig", f"zig:{name}")], 40):
        again = resolve(["zig", "cc", *render(resolve(f"zig:{name}"), "zig").text.split()]).tuple
        first = resolve(f"zig:{name}").tuple
        assert (again.features, again.abi, again.float_abi) == (
            first.features,
            first.abi,
            first.float_abi,
        ), name


def test_explain_says_whose_name_it_was(cli):
    assert re.search(r"fpu +vfpv3-d16 +Debian's architecture armhf", cli("armhf --explain").out)


def test_a_flag_or_a_config_overrides_a_baseline(write):
    write("pi.yaml", "{triple: linux/arm/v7, fpu: neon}")
    assert fields("-config pi.yaml", "fpu") == "neon"
    assert fields("linux/amd64/v2 -march=znver3", "cpu") == "znver3"


def test_a_name_that_clang_reads_stays_clangs_and_says_so(cli):
    result = cli("arm64 --get tuple.os")
    assert (result.out, "write debian:arm64" in result.err) == ("none\n", True)
    assert fields("mips-linux-musleabi", "float_abi") == "hard"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("linux/arm/v9", "no variant 'v9'"),
        ("linux/amd46", "did you mean 'amd64'"),
        ("macosx_11_0_universal2", "several architectures"),
        ("manylinux_aarch64", "release before the architecture"),
        ("debain:armhf", "did you mean 'debian'"),
        ("debian:armv7", "no such name"),
        ("-target go:linux/arm/v7//more", "no such name"),
        ("zig:aarch64-linux-gnu--more", "no such name"),
        ("zig cc -c f.c", "give -target"),
        ("zig cc -target arm-linux -mcpu=cortex_a35x", "did you mean 'cortex_a35'"),
    ],
)
def test_a_name_that_does_not_exist(line, message):
    with pytest.raises(Error, match=message):
        resolve(line)


@pytest.mark.parametrize(
    "name",
    [
        "armhf",
        "armel",
        "ppc64el",
        "armeabi-v7a",
        "linux/arm/v6",
        "mipsel_24kc",
        "thumb-freestanding-eabi",
    ],
)
def test_a_name_draws_no_warning_about_clangs_reading_of_a_triple(name):
    assert resolve(name).warnings == ()
