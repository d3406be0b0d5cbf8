"""Flags and configs say the same, but for the table "Where a flag is not its field" in tuple.md."""

from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import targettuple
from targettuple import TargetError, render, resolve
from targettuple.families import known_triples
from targettuple.model.field import GIVEN, split_flag
from targettuple.pipeline.flags import is_modelled
from targettuple.read.triple import read_triple

FREE_VALUES = ["0", "2", "8", "12", "rv64gc", "rv32imac"]
ONLY_THE_DRIVER_REFUSES = (
    "is a flag for AIX; remove it, or name that system",
    "AIX's long double is a double; remove it",
    "there is no choice of PIC model there",
    "clang uses SSE where it is on",
    "-pthread conflicts with -mno-atomics",
    "add -menable-experimental-extensions",
)


def flags_of(row):
    values = FREE_VALUES if callable(row.values) else sorted(row.values)
    return [
        f + value
        for f, given in row.flags.items()
        for value in (values if given is GIVEN else [""])
    ]


# These rows only spell other fields in another way.
SECOND_SPELLINGS = "apple_os apple_target msvc_version cl_arch least_sve_vector_bits".split()


@st.composite
def lines(draw):
    triple = draw(st.sampled_from(known_triples()))
    family = targettuple.draft(triple).family
    rows = [row for row in family.fields.values() if row.name not in SECOND_SPELLINGS]
    groups = [flags_of(row) for row in rows] + [list(family.feature_flags)] * 3
    flag = st.sampled_from([group for group in groups if group]).flatmap(st.sampled_from)
    return [triple, *draw(st.lists(flag, min_size=1, max_size=4))]


def as_config(triple, flags, dialect):
    family = targettuple.draft(triple).family
    fields, features = {}, []
    if widths := [flag[2:] for flag in flags if flag in ("-m32", "-m64")]:
        other = family.other_width(read_triple(triple), widths[-1])
        family = targettuple.draft(other).family if other else family
    for flag in flags:
        key, value = (flag, "") if flag in family.flags else split_flag(flag)
        if not is_modelled(family, flag):  # the other width's
            fields["flags"] = f"{fields.get('flags', '')} {flag}"
        for row in family.flags.get(key, ()):
            if (family.name, dialect) == ("mips", "llvm") and row.name in ("arch", "cpu"):
                fields = {name: v for name, v in fields.items() if name not in ("arch", "cpu")}
            fields[row.name] = value if row.flags[key] is GIVEN else row.flags[key]
        changes = dict(family.feature_flags.get(flag, {}))
        if flag == "-mapxf" and any(word in triple for word in ("windows", "mingw")):
            del changes["push2pop2"], changes["ppx"]
        if (flag, dialect) != ("-mno-fp-ret-in-387", "gcc"):
            features += ("-+"[on] + name for name, on in changes.items())
    return {"triple": triple, "features": f"[{', '.join(features)}]", **fields}


def outcome(line, dialect):
    try:
        return resolve([*line, "--toolchain", dialect]).tuple.as_dict()
    except targettuple.Error as problem:
        return str(problem)


def outcome_of_config(config, dialect):
    Path("board.yaml").write_text("\n".join(f"{key}: {value}" for key, value in config.items()))
    return outcome(["-config", "board.yaml"], dialect)


@settings(max_examples=600)
@given(lines(), st.sampled_from(["llvm", "gcc"]))
@example(["aarch64-linux-gnu", "-mcpu=cortex-a53", "-march=armv8-a"], "llvm")
@example(["arm-linux-gnueabi", "-mcpu=cortex-a8", "-march=armv7-a"], "gcc")
@example(["arm-linux-gnueabi", "-mcpu=cortex-a8", "-march=armv5te"], "llvm")
@example(["arm-linux-gnueabi", "-m64"], "llvm")
@example(["mips-linux-gnu", "-mcpu=p5600", "-mips2"], "llvm")
@example(["i686-linux-gnu", "-muintr"], "llvm")
@example(["armv7a-linux-androideabi", "-mfloat-abi=hard"], "llvm")
@example(["arm64-apple-macos", "-fno-pic"], "llvm")
@example(["x86_64-pc-windows-msvc", "-mapxf"], "llvm")
def test_flags_equal_a_config(line, dialect):
    line = [
        word for word in line if word != "-static" or "apple" in line[0]
    ]  # or it is for linking
    config = as_config(line[0], line[1:], dialect)
    by_flags, by_config = outcome(line, dialect), outcome_of_config(config, dialect)
    if isinstance(by_flags, str):
        assert isinstance(by_config, str) or by_flags.endswith(ONLY_THE_DRIVER_REFUSES)
        return
    arch_gives_features = by_flags["family"] == "aarch64" or (by_flags["family"], dialect) == (
        "arm",
        "gcc",
    )
    if arch_gives_features and {"arch", "cpu"} <= config.keys():
        alone = outcome_of_config({k: v for k, v in config.items() if k != "cpu"}, dialect)
        by_config = alone | {name: by_config[name] for name in ("cpu", "tune")}
    assert by_flags == by_config


def test_hard_float_on_android_is_refused_however_it_is_said(write):
    write("fields.yaml", "{family: arm, arch: armv7-a, os: linux, libc: android, float_abi: hard}")
    for line in ("armv7a-linux-androideabi -mfloat-abi=hard", "-config fields.yaml"):
        with pytest.raises(TargetError, match="its float ABI is softfp"):
            resolve(line)


def test_a_configs_flags_draw_the_warnings_of_the_line(write):
    write("both.yaml", "{triple: mips-linux-gnu, flags: -EL -EB}")
    on_the_line = resolve("mips-linux-gnu -EL -EB --toolchain gcc").warnings
    assert len(on_the_line) == 1
    assert resolve("-config both.yaml --toolchain gcc").warnings == on_the_line


@pytest.mark.parametrize(
    ("triple", "form", "shown"),
    [("x86_64h-apple-macos", "cc1", "x86_64h-"), ("arm-unknown-haiku", "cc1", "-haiku ")],
)
def test_what_a_name_changes_survives_in_the_tuple(triple, form, shown):
    again = resolve(["--tuple", render(resolve(triple), "tuple").text])
    assert shown in render(again, form).text


def test_gcc_never_sees_a_processor_that_a_later_flag_replaces():
    assert not resolve("x86_64-linux-gnu -march=znver5 -march=k8 --toolchain gcc").warnings
    assert resolve("x86_64-linux-gnu -march=k8 -march=znver5 --toolchain gcc").warnings


def test_gcc_has_no_neon_on_iwmmxt():
    target = resolve("arm-linux-gnueabihf -mfpu=neon -marm -march=iwmmxt2 --toolchain debian-gcc")
    assert "GCC 12 rejects NEON on iWMMXt" in target.warnings
