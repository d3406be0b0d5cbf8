"""Each bundled release, and compilers that the tables do not describe."""

import json
import re

import pytest

import compilers
from helpers import run
from targettuple import Error, TargetError, families, render, resolve
from targettuple.model import field
from targettuple.model.compiler import RELEASES
from targettuple.probe import probe

ESP_IDF = "riscv32-esp-elf-gcc -march=rv32imafc_zicsr_zifencei_xesppie -mabi=ilp32f"
WCH = "riscv-none-embed-gcc -march=rv32ecxw -mabi=ilp32e -msmall-data-limit=0 -msave-restore"


def for_gcc(line):
    return render(resolve(line), "gcc").text.split()


@pytest.mark.parametrize(
    ("line", "flag"),
    [
        (ESP_IDF, "-march=rv32imafc_zicsr_zifencei_xesppie"),
        (WCH, "-march=rv32ecxw"),
        ("riscv32-esp-elf-gcc -march=rv32imac -mabi=ilp32 -mtune=esp-base", "-mtune=esp-base"),
        ("aarch64-none-elf-gcc -mtp=soft", "-mtp=soft"),
        ("xc32-gcc -mprocessor=32MX795F512L", "-mprocessor=32MX795F512L"),
        ("xtensa-esp32-elf-gcc -mfix-esp32-psram-cache-issue", "-mfix-esp32-psram-cache-issue"),
    ],
)
def test_a_vendors_flag_goes_back_to_its_compiler_alone(write, line, flag):
    target = resolve(line)
    assert flag in target.unmodelled
    assert any("its effect is not known" in warning for warning in target.warnings)
    write("stored.yaml", render(target, "yaml").text)
    for words in (for_gcc(line), for_gcc("-config stored.yaml --toolchain gcc")):
        assert [word for word in words if word.startswith(flag.partition("=")[0])][-1] == flag
    if target.backend:
        assert flag not in render(target, "clang").text.split()


def test_check_cannot_vouch_for_a_vendors_flag(cli, write):
    for flags, status in (("-march=rv32imc", 0), ("-march=rv32imc_xesppie", 2)):
        entry = {"file": "a.c", "command": f"riscv32-esp-elf-gcc {flags} -mabi=ilp32 -c a.c"}
        write("compile_commands.json", json.dumps([entry]))
        assert (
            cli("check", "--against", "-config esp32-c3", "compile_commands.json").status == status
        )


def test_a_vendors_extension_stays_beside_later_edits(write):
    write("more.yaml", "flags: [-march=rv32imc_xesppie]\nfeatures: [+zba]")
    last = for_gcc("riscv32-esp-elf-gcc -config more.yaml")[-1]
    assert last == "-march=rv32imc_zba_xesppie"
    assert not resolve("riscv32-esp-elf-gcc -config more.yaml -march=rv32imac").unmodelled


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("arm-none-eabi-gcc -mthmb", "did you mean '-mthumb'"),
        ("riscv64-unknown-elf-gcc -march=rv64gc_xtheadbaa", "did you mean 'xtheadba'"),
        ("arm-none-eabi-gcc -mavx2", "is a flag for x86"),
        ("arm-none-eabi-gcc -mcpu=acme-9000", "`probe` a compiler that does"),
        ("riscv32-unknown-elf -march=rv32imc_xesppie", "neither clang 18 to 23 nor GCC 12.* knows"),
        ("acme-gcc -mprocessor=9000", "neither clang 18 to 23 nor GCC 12.* knows"),
    ],
)
def test_a_slip_or_an_unknown_machine_stays_an_error(line, message):
    with pytest.raises(TargetError, match=message):
        resolve(line)


@pytest.mark.parametrize(
    ("program", "profile", "stand_in"),
    [
        ("clang-19", "llvm-19", None),
        ("clang++-22", "llvm-22", None),
        ("clang-31", "llvm-23", "clang 23"),
        ("aarch64-linux-android21-clang", "llvm", None),
        ("/opt/x-1/bin/aarch64-linux-gnu-gcc-14.2.0", "gcc-14", None),
        ("x86_64-w64-mingw32-g++-13-posix", "gcc-12", "GCC 12"),
        ("mipsel-linux-gnu-gcc-15", "gcc-15", "GCC 14"),
    ],
)
def test_a_compilers_name_chooses_its_release(program, profile, stand_in):
    target = resolve(f"{program} -c f.c")
    assert target.toolchain.name == profile
    assert [re.findall("those of (.*);", text)[0] for text in target.warnings] == (
        [stand_in] if stand_in else []
    )


@pytest.mark.parametrize("number", RELEASES["clang"])
@pytest.mark.parametrize(
    "line",
    [
        "mips64el-linux-gnuabi64",
        "aarch64-linux-gnu -mcpu=neoverse-v2",
        "riscv64-linux-gnu -march=rv64gcv_zba",
        "x86_64-linux-gnu -march=sapphirerapids",
        "powerpc64le-linux-gnu -mcpu=pwr10",
    ],
)
def test_each_clang_has_its_own_layout_and_takes_our_options(release, number, line):
    clang = [release(f"clang-{number}"), "--no-default-config"]
    target = resolve(f"clang-{number} -target {line}")
    module = run(*clang, "-target", *line.split(), "-S", "-emit-llvm", "-xc", "-", "-o-")
    assert f'target datalayout = "{target.backend.data_layout}"' in module
    expected = compilers.macros(clang, "-target", *line.split())
    assert compilers.macros(clang, *render(target, "clang").text.split()) == expected


@pytest.mark.parametrize(
    ("number", "line", "feature"),
    [
        (18, "armv7-linux-gnueabi -mkernel", "+strict-align"),
        (19, "armv7-linux-gnueabi -mkernel", "+strict-align"),
        (19, "armv8a-linux-androideabi", "+fp-armv8"),
        (20, "armv8a-linux-androideabi", "+fp-armv8"),
        (20, "sparc-linux-gnu -mv8plus", "+v8plus"),
        (23, "mips64el-linux-gnuabi64 -mfix-r5900", "+fix-r5900"),
        (23, "riscv32-unknown-elf -march=rv32imc_xcheriot", "+e"),
        (23, "riscv32-unknown-elf -march=rv32imc_xcheriot", "+i"),
    ],
)
def test_a_feature_is_on_where_that_clang_turns_it_on(release, number, line, feature):
    clang = [release(f"clang-{number}"), "--no-default-config", "-target", *line.split()]
    module = run(*clang, "-S", "-emit-llvm", "-xc", "-", "-o-", stdin="void f(void) {}")
    theirs = re.search(r'"target-features"="(.*?)"', module)[1].split(",")
    ours = resolve(f"clang-{number} -target {line}").backend.features
    assert (feature in ours) == (feature in theirs)


def test_with_no_release_named_any_will_do():
    target = resolve("aarch64-linux-gnu-gcc -mcpu=neoverse-v2 -mearly-ra=all")
    assert target.warnings == (
        "the answer is for GCC 14, the first that takes -mcpu=neoverse-v2 and -mearly-ra=all",
    )
    assert resolve("aarch64-linux-gnu-gcc-14 -mcpu=neoverse-v2").warnings == ()


def test_a_flag_that_a_later_release_only_ignores_is_still_another_familys():
    with pytest.raises(TargetError, match="-mxnack is a flag for amdgpu"):
        resolve("x86_64-linux-gnu -mxnack")


def test_a_release_that_is_too_old_says_which_would_do():
    with pytest.raises(TargetError, match=r"clang 18 does not know .*znver5; it is in clang 19 to"):
        resolve("clang-18 -target x86_64-linux-gnu -march=znver5")


def test_options_are_spelled_for_the_oldest_gcc_that_has_them(release):
    assert render(resolve("riscv64-linux-gnu -march=rv64gc_zba"), "gcc").warnings == ()
    output = render(resolve("riscv64-linux-gnu -march=rv64gc_zicond"), "gcc")
    assert output.warnings == ("these options need GCC 14 or later",)
    gcc = release("gcc-14", "riscv64-linux-gnu-gcc")
    assert "__riscv_zicond" in compilers.macros([gcc], *output.text.split())


def test_gcc_takes_our_branch_protection_for_a_cortex_m(release):
    gcc = [release("gcc-14", "arm-none-eabi-gcc")]
    flags = ["-march=armv8.1-m.main+pacbti", "-mthumb", "-mbranch-protection=standard"]
    ours, theirs = (
        compilers.macros(gcc, *words) for words in (for_gcc(["arm-none-eabi", *flags]), flags)
    )
    for name in ("__ARM_FEATURE_BTI_DEFAULT", "__ARM_FEATURE_PAC_DEFAULT"):
        assert ours[name] == theirs[name]
    with pytest.raises(TargetError, match="branch protection"):
        for_gcc("armv7a-linux-gnueabihf -mbranch-protection=bti")


def test_lists_say_since_when(cli):
    rows = {row.split()[0]: row for row in cli("list cpus x86_64-linux-gnu").out.splitlines()}
    assert re.search("clang 19.*GCC 14", rows["znver5"])


def test_diff_shows_what_an_upgrade_changes(cli):
    lines = (f"clang-{number} -target mips64-linux-gnuabi64" for number in (19, 22))
    assert "i128:128" in cli("diff", *lines).out


def test_a_modifier_is_refused_where_the_family_has_none(write):
    write("acme.yaml", "{triple: x86_64-linux-gnu, cpus: [{name: acme, arch: x86-64}]}")
    with pytest.raises(TargetError, match="not a valid cpu"):
        resolve("-config acme.yaml -march=acme+avx")


def test_a_stand_in_runs_on_the_core_that_was_asked_for():
    (warning,) = resolve("arm-none-eabi-gcc-12 -mcpu=cortex-m52 -mfloat-abi=hard").warnings
    assert "its nearest is -mcpu=cortex-m55" in warning


@pytest.fixture
def forget(monkeypatch):
    """To tables that have forgotten a core and some flags or extensions, a compiler is new."""

    def drop(name, dialect, cpu, *words):
        family = families.load(name)
        tables = family.module(f"{dialect}_tables")
        fewer = {
            releases: takes.replace(
                flags=takes.flags - {*words},
                extensions=takes.extensions - {*words},
                cpus=takes.cpus - {cpu},
                cpu_rows={key: row for key, row in takes.cpu_rows.items() if key != cpu},
            )
            for releases, takes in tables.RELEASES.items()
        }
        monkeypatch.setattr(tables, "RELEASES", fewer)
        monkeypatch.setattr(family, "_compilers", {})
        monkeypatch.delitem(family.cpus, cpu)
        field._parse.cache_clear()

    return drop


def test_probe_learns_the_cpus_and_flags_of_a_gcc(tool, write, forget):
    gcc, flags = tool("aarch64-linux-gnu-gcc"), ["-mcpu=octeontx2+sha3", "-mtrack-speculation"]
    forget("aarch64", "gcc", "octeontx2", "-mtrack-speculation")
    expected = compilers.macros([gcc], *flags)
    assert "__ARM_FEATURE_SHA3" in expected
    with pytest.raises(TargetError):
        resolve([gcc, *flags])
    write("vendor.yaml", probe(gcc).text)
    target = resolve(["--toolchain", "vendor.yaml", *flags])
    assert (target.tuple.cpu, target.tuple.arch) == ("octeontx2", "armv8.2-a")
    assert {"sha3", "aes", "spe"} <= target.tuple.features
    words = render(target, "gcc").text.split()
    assert {*flags} <= {*words}
    assert compilers.macros([gcc], *words) == expected


@pytest.mark.parametrize(
    ("triple", "flag", "feature"),
    [
        ("x86_64-linux-gnu", "-march=znver4", "avx512f"),
        ("aarch64-linux-gnu", "-mcpu=neoverse-v2", "sve2"),
        ("arm-none-eabi", "-mcpu=cortex-m55", "mve"),
        ("riscv64-linux-gnu", "-mcpu=sifive-p670", "v"),
        ("powerpc64le-linux-gnu", "-mcpu=pwr9", "power9-vector"),
    ],
)
def test_probe_learns_the_cpus_of_a_clang(tool, write, forget, triple, flag, feature):
    clang, cpu = tool("clang"), flag.partition("=")[2]
    forget(resolve(triple).tuple.family, "clang", cpu)
    write("vendor.yaml", probe(clang, [triple]).text)
    target = resolve(f"{triple} {flag} --toolchain vendor.yaml")
    assert (target.backend.cpu, feature in target.tuple.features) == (cpu, True)
    expected = compilers.macros([clang], "-target", triple, flag)
    assert compilers.macros([clang], *render(target, "clang").text.split()) == expected


@pytest.mark.parametrize(
    ("family", "line"),
    [
        ("aarch64", "aarch64-linux-gnu -march=armv8.2-a+sve+acme"),
        ("riscv", "riscv64-linux-gnu -march=rv64gc_acme"),
    ],
)
def test_an_extension_that_only_a_probed_compiler_has_goes_back_to_it(write, family, line):
    write("next.yaml", f"{{release: 24, takes: {{{family}: {{extensions: sve acme}}}}}}")
    target = resolve(f"{line} --toolchain next.yaml")
    assert render(target, "clang").text.split()[-1] == line.split()[1]
    assert "its effect is not known" in target.warnings[0]


def test_a_probed_clangs_data_layout_replaces_ours(write):
    usual = resolve("bpfel").backend.data_layout
    write("next.yaml", f"{{release: 22, takes: {{bpf: {{layouts: ['{usual} {usual}-Fi8']}}}}}}")
    assert resolve("bpfel --toolchain next.yaml").backend.data_layout == f"{usual}-Fi8"


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("x86: {cpus: acme}", "'acme' has no row"),
        ("x86: {rows: [acme x86-64 avx3]}", "no feature 'avx3'"),
        ("x86: {rows: [acme]}", "not a valid arch"),
        ("x86: {flag: -mfoo}", "did you mean 'flags'"),
        ("x87: {}", "'x87' is not a family"),
    ],
)
def test_a_damaged_list_in_a_profile_is_named(write, entry, message):
    write("bad.yaml", f"extends: gcc\ntakes:\n  {entry}\n")
    with pytest.raises(Error, match=f"bad.yaml:[23]: .*{re.escape(message)}"):
        resolve("x86_64-linux-gnu --toolchain bad.yaml")
