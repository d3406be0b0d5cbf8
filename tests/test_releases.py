"""Compilers that the tables do not describe: other releases, and vendors' own."""

import json
import re

import pytest

import compilers
from targettuple import Error, TargetError, render, resolve
from targettuple.families.aarch64 import gcc_tables as aarch64_gcc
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
        ("aarch64-linux-gnu-gcc -mearly-ra=all", "-mearly-ra=all"),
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
        ("arm-none-eabi-gcc -mcpu=acme-9000", "`probe` a GCC that does"),
        ("riscv32-unknown-elf -march=rv32imc_xesppie", "neither clang 22 nor GCC 12 knows"),
        ("acme-gcc -mprocessor=9000", "neither clang 22 nor GCC 12 knows"),
    ],
)
def test_a_slip_or_an_unknown_machine_stays_an_error(line, message):
    with pytest.raises(TargetError, match=message):
        resolve(line)


@pytest.mark.parametrize(
    ("program", "warning"),
    [
        ("clang-19", "is clang 19, and these are the facts of clang 22"),
        (
            "/opt/x-1/bin/aarch64-linux-gnu-gcc-14.2.0",
            "is GCC 14, and these are the facts of GCC 12",
        ),
        ("x86_64-w64-mingw32-g++-13-posix", "is GCC 13, and these are the facts of GCC 12"),
        ("clang++-22", None),
        ("aarch64-linux-android21-clang", None),
    ],
)
def test_a_compilers_name_may_give_another_release(program, warning):
    warnings = resolve(f"{program} -c f.c").warnings
    assert [text.removeprefix(f"{program} ") for text in warnings] == ([warning] if warning else [])


def test_a_modifier_is_refused_where_the_family_has_none(write):
    write("acme.yaml", "{triple: x86_64-linux-gnu, cpus: [{name: acme, arch: x86-64}]}")
    with pytest.raises(TargetError, match="not a valid cpu"):
        resolve("-config acme.yaml -march=acme+avx")


def test_a_stand_in_runs_on_the_core_that_was_asked_for():
    (warning,) = resolve("arm-none-eabi-gcc -mcpu=cortex-m52 -mfloat-abi=hard").warnings
    assert warning.endswith("its nearest is -mcpu=cortex-m55")


def test_probe_learns_the_cpus_and_flags_that_the_tables_lack(tool, write, monkeypatch):
    """To tables that have forgotten a core and a flag, Debian's GCC is a vendor's."""
    from targettuple.families import aarch64

    gcc, family = "aarch64-linux-gnu-gcc", aarch64.FAMILY
    (takes,) = aarch64_gcc.RELEASES.values()
    fewer = takes.replace(flags=takes.flags - {"-mtrack-speculation"}, cpu_rows={})
    monkeypatch.setattr(aarch64_gcc, "RELEASES", {(12,): fewer})
    monkeypatch.setattr(family, "_compilers", {})
    monkeypatch.delitem(family.cpus, "octeontx2")
    flags = ["-mcpu=octeontx2+sha3", "-mtrack-speculation"]

    def macros(words):
        return compilers.macros([tool(gcc)], *words)

    expected = macros(flags)
    assert "__ARM_FEATURE_SHA3" in expected
    with pytest.raises(TargetError):
        resolve([gcc, *flags])
    write("vendor.yaml", probe(gcc).text)
    target = resolve(["--toolchain", "vendor.yaml", *flags])
    assert (target.tuple.cpu, target.tuple.arch) == ("octeontx2", "armv8.2-a")
    assert {"sha3", "aes", "spe"} <= target.tuple.features
    words = render(target, "gcc").text.split()
    assert {*flags} <= {*words}
    assert macros(words) == expected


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
