"""Profiles: their rules, how one is chosen, `probe` and `diff`."""

import json
import os
from itertools import product
from pathlib import Path

import pytest

from helpers import fields
from targettuple import UsageError, resolve
from targettuple.pipeline import host
from targettuple.probe import compiler

MIPS = "mips-linux-gnu"


@pytest.mark.parametrize(("first", "second", "when"), list(product((None, True, False), repeat=3)))
def test_a_rule_applies_only_if_every_predicate_holds(write, first, second, when):
    match = {"family": "mips"}
    match |= {} if first is None else {"os": "linux" if first else "freebsd"}
    match |= {} if second is None else {"named.libc": ["musl", "gnu"] if second else "musl"}
    rule = {"match": match, "defaults": {"cpu": "mips32r5"}}
    rule |= {} if when is None else {"when": "!vendor=img && abi=32" if when else "vendor=img"}
    write("acme.yaml", json.dumps({"rules": [rule]}))
    applies = False not in (first, second, when)
    assert fields(f"{MIPS} --toolchain acme.yaml", "cpu") == ("mips32r5" if applies else "mips32r2")


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("match: {famly: mips}", "unknown key 'famly'; did you mean 'family'"),
        ("match: {os: linx}", "did you mean 'linux'"),
        ("match: {family: arm, nan: 2008}", "arm has no field 'nan'"),
        ("when: 'vendr=img'", "unknown field 'vendr'"),
        ("when: 'abi=o32 &&'", "malformed expression"),
        ("when: 'mips'", "tests nothing"),
    ],
)
def test_a_bad_predicate_is_an_error_at_load(write, rule, message):
    write("acme.yaml", f"rules:\n  - {rule}\n    defaults: {{pic: pic}}\n")
    with pytest.raises(UsageError, match=f"acme.yaml:2: .*{message}"):
        resolve("x86_64-linux-gnu --toolchain acme.yaml")


def test_a_name_states_less_than_it_suggests():
    assert fields("--toolchain example-vendor", "endian", "cpu") == ("little", "mips32r5")
    assert fields("mipseb-linux-gnu --toolchain example-vendor", "endian") == "big"


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("", ("mips32r2", "o32", "big")),
        ("-EL -mips32r6", ("mips32r6", "o32", "little")),
        ("-mips64r2", ("mips64r2", "n32", "big")),
        ("-mabi=64", ("mips64r2", "n64", "big")),
        ("-mips64r6 -mabi=32", ("mips64r6", "o32", "big")),
    ],
)
def test_one_mti_toolchain_serves_all(flags, expected):
    assert fields(f"--toolchain mti-gcc {flags}", "arch", "abi", "endian") == expected


def test_each_way_to_choose_beats_those_before_it(write, monkeypatch, tmp_path):
    def chosen(flags=""):
        return resolve(f"{MIPS} {flags}").toolchain.name

    monkeypatch.setenv("TARGETTUPLE_SITE_DIR", str(tmp_path / "site"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "home"))
    write("config.yaml", "toolchain: gcc")
    write("toolchains/llvm.yaml", "not even read: [")
    assert chosen() == "llvm"
    write("site/config.yaml", "toolchain: debian-clang")
    assert chosen() == "debian-clang"
    write("home/targettuple/config.yaml", "toolchain: mine")
    write("home/targettuple/toolchains/mine.yaml", "extends: debian-gcc")
    assert chosen() == "mine"
    monkeypatch.setenv("TARGETTUPLE_TOOLCHAIN", "mti-gcc")
    assert chosen() == "mti-gcc"
    write("home/targettuple/targets/board.yaml", "toolchain: rust")
    assert chosen("-config board") == "rust"
    assert chosen("-config board --toolchain gcc") == "gcc"


def test_with_no_triple():
    assert resolve("").tuple.family == host.family_name()
    with pytest.raises(UsageError, match="has no default triple"):
        resolve("--toolchain example-gpu")


@pytest.mark.parametrize("triple", ["mipsel-linux-gnu", "arm-linux-gnueabihf", "i686-linux-gnu"])
def test_a_probed_gcc_is_debians(cli, tool, write, triple):
    write("probed.yaml", cli("probe", tool(f"{triple}-gcc")).out)
    assert (
        resolve("--toolchain probed.yaml").tuple
        == resolve(f"{triple} --toolchain debian-gcc").tuple
    )


def test_probing_clang(cli, tool, write):
    assert cli("probe", tool("clang"), "-target", "powerpc64le-linux-gnu").out.endswith(
        "rules: []\n"
    )
    write("probed.yaml", cli("probe", tool("clang-22"), "-target", "arm-linux-gnueabihf").out)
    assert fields("arm-linux-gnueabihf --toolchain probed.yaml", "arch", "fpu") == (
        "armv7-a",
        "vfpv3-d16",
    )


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (None, "cannot run"),
        ("echo no licence >&2; exit 3", "failed: no licence"),
        ("echo hello", "neither clang nor GCC"),
        ("sleep 600; true", "did not answer"),
    ],
)
def test_probe_of_a_bad_compiler(cli, write, tool, monkeypatch, script, message):
    monkeypatch.setattr(compiler, "PATIENCE", 1)
    if script:
        os.chmod(write("cc", f"#!{tool('sh')}\n{script}\n"), 0o755)
    result = cli("probe", Path("cc").absolute())
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_diff_of_one_line_under_two_toolchains(cli):
    result = cli("diff", "arm-none-eabi", "--toolchain=gcc arm-none-eabi", "--emit=json")
    report = json.loads(result.out)
    breaks = {entry["field"]: entry["breaks_linking"] for entry in report["differences"]}
    assert (result.status, report["links"]) == (1, False)
    assert (breaks["short_enums"], breaks["float_abi"], "endian" in breaks) == (True, False, False)


@pytest.mark.parametrize(
    ("first", "second", "links"),
    [
        ("-mfpxx", "-mfp64", True),
        ("-mfp32", "-mfp64", False),
        ("", "-mdsp", True),
        ("", "-mnan=2008", False),
    ],
)
def test_diff_marks_what_breaks_linking(cli, first, second, links):
    result = cli("diff", f"-target {MIPS} {first}", f"-target {MIPS} {second}")
    assert (result.status, result.out.endswith("They link together.\n")) == (1, links)


def test_diffs_other_statuses(cli):
    assert cli("diff", "mipsel-linux-gnu", f"{MIPS} -EL") == (0, "", "")
    assert cli("diff", MIPS, "mipz").status == 2
    assert cli("diff", "--toolchain", "gcc", MIPS, f"{MIPS} -mips1").status == 0


def test_diff_cannot_tell_what_an_unmodelled_flag_does(cli):
    result = cli("diff", "x86_64-linux-gnu", "x86_64-linux-gnu -mstackrealign", "--emit=json")
    assert json.loads(result.out)["links"] is None


def test_buildroots_short_name_has_the_linux_abi():
    assert fields("arm-linux-gcc", "abi", "short_enums") == ("aapcs-linux", False)
