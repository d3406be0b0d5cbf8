"""What a release wrote opens whole. The files in cases/released are its own output."""

import json

import pytest

from helpers import ROOT
from targettuple import TargetError, UsageError, families, render, resolve

RELEASED = ROOT / "tests/cases/released"
ROWS = [json.loads(row) for row in (RELEASED / "format-1.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("toolchain", ["llvm", "debian-gcc"])
@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["line"])
def test_tuples_and_configs(write, row, toolchain):
    rows = families.load(row["fields"]["family"]).machine.fields.values()
    expected = row["fields"] | {later.name: later.default for later in rows if later.since > 1}
    for words in (["--tuple", row["tuple"]], ["-config", write("stored.yaml", row["yaml"])]):
        target = resolve([*words, "--toolchain", toolchain])
        if words[0] == "-config" and "triple: x86_64h" in row["yaml"]:  # its triple still says so
            assert target.tuple.as_dict() == expected | {"subarch": "x86_64h"}
        else:
            assert target.tuple.as_dict() == expected
            assert render(target, "tuple").text == row["tuple"]


def test_a_probed_profile():
    machine = resolve(["--toolchain", str(RELEASED / "profile-1.yaml")]).tuple
    assert (machine.endian, machine.arch, machine.fp_mode) == ("little", "mips32r2", "xx")


def test_a_tuple_that_needs_a_later_field_says_so_in_its_version():
    assert render(resolve("x86_64h-apple-macos"), "tuple").text.startswith("targettuple2:")
    assert render(resolve("x86_64-apple-macos"), "tuple").text.startswith("targettuple1:")


def test_a_tuple_with_a_list_in_a_field_is_read_back():
    target = resolve("aarch64-linux-gnu -mharden-sls=blr,nocomdat")
    assert resolve(["--tuple", render(target, "tuple").text]).tuple == target.tuple


def test_a_tuple_that_lacks_a_field_is_refused():
    with pytest.raises((TargetError, UsageError), match="nan"):
        resolve(["--tuple", ROWS[0]["tuple"].replace(",nan=legacy", "")])
