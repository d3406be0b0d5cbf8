"""What must hold of every target, and of any input at all."""

import contextlib
import importlib
import re
import struct
from pathlib import Path
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from lit.BooleanExpression import BooleanExpression

import targettuple
from sweep.lines import LARGE
from targettuple import LITTLE, Error, TargetError, emit, render, resolve
from targettuple.compare import sources
from targettuple.compare.check import check
from targettuple.compare.report import json as json_report
from targettuple.compare.report import text as text_report
from targettuple.families import known_triples
from targettuple.model import expression
from targettuple.model.platforms import OBJECT_FORMATS

TOOLCHAINS = st.sampled_from(
    ["llvm", "gcc", "debian-gcc", "debian-clang", "rust", "example-vendor"]
)
OBJECTS = sorted(Path(__file__).with_name("cases").glob("*.[oa]"))
many = settings(max_examples=600)


@st.composite
def targets(draw):
    subject = draw(st.sampled_from([*LARGE, "small", "gcc"]))
    line = importlib.import_module(f"sweep.{subject}").draw(Random(draw(st.integers(0, 1 << 32))))
    try:
        return resolve(
            [*line, "--toolchain", "debian-gcc" if subject == "gcc" else draw(TOOLCHAINS)]
        )
    except TargetError:
        return assume(False)


@many
@given(targets(), TOOLCHAINS)
def test_yaml_gives_the_same_tuple_under_any_toolchain(target, toolchain):
    Path("all.yaml").write_text(render(target, "yaml").text)
    assert resolve(["-config", "all.yaml", "--toolchain", toolchain]).tuple == target.tuple


@many
@given(targets(), TOOLCHAINS)
def test_the_one_word_form_gives_the_same_tuple_and_backend(target, toolchain):
    again = resolve(["--tuple", render(target, "tuple").text, "--toolchain", toolchain])
    assert (again.tuple, hash(again.tuple)) == (target.tuple, hash(target.tuple))
    if target.backend and target.tuple.family not in target.toolchain.more_backends:
        assert again.backend.replace(triple="") == target.backend.replace(triple="")


@many
@given(targets())
def test_every_format_gives_text_or_a_clear_error(target):
    for name in emit.FORMATS:
        with contextlib.suppress(TargetError):
            assert render(target, name).text


@given(st.integers(0, 1 << 32))
def test_the_last_byte_order_wins(seed):
    def outcome(*flags):
        try:
            return resolve([*line, *flags])
        except TargetError:
            return None

    line = importlib.import_module("sweep.mips").draw(Random(seed))
    assert outcome("-EL", "-EB") == outcome("-EB")


@st.composite
def whole_configs(draw):
    """Any few fields with any of their values, on any triple and with any object format."""
    triple = draw(st.sampled_from(known_triples()))
    if draw(st.booleans()):
        triple += "-" + draw(st.sampled_from(OBJECT_FORMATS))
    family = targettuple.draft(triple.split("-")[0]).family
    lines = [f"triple: {triple}"]
    for name in draw(st.lists(st.sampled_from(list(family.fields)), max_size=5, unique=True)):
        values = family.fields[name].values
        choices = ["true", "false", "0", "8", "11.2"] if callable(values) else sorted(values)
        lines.append(f"{name}: {draw(st.sampled_from(['null', *choices]))}")
    if family.features.rows:
        names = draw(st.lists(st.sampled_from(list(family.features.rows)), max_size=3))
        lines.append(f"features: [{', '.join(draw(st.sampled_from('+-')) + n for n in names)}]")
    return "\n".join(lines)


@many
@given(whole_configs(), TOOLCHAINS)
def test_any_whole_config_gives_every_format_or_a_clear_error(text, toolchain):
    Path("any.yaml").write_text(text)
    with contextlib.suppress(Error):
        target = resolve(["-config", "any.yaml", "--toolchain", toolchain])
        for name in emit.FORMATS:
            with contextlib.suppress(TargetError):
                assert render(target, name).text


def test_a_draft_changes_one_field_at_a_time():
    draft = targettuple.draft("mips-linux-gnu").set_endian(LITTLE).set_abi("n32").enable("dspr2")
    target = targettuple.freeze(draft)
    assert target == resolve("mips-linux-gnu -EL -mabi=n32 -mdspr2")
    assert "cpu" not in draft.values
    assert (
        targettuple.freeze(targettuple.draft(target.tuple).disable("dsp")).tuple.features == set()
    )
    with pytest.raises(AttributeError, match="frozen"):
        target.tuple.cpu = "mips3"


def survives(line):
    """Any other exception is a traceback that a user would see."""
    with contextlib.suppress(Error):
        render(resolve(line), "json")


def garbled(*samples, alphabet="-+=_.,:@ 0129aemprvxzé\0'\"\\"):
    """Valid text with a few pieces replaced."""
    edit = st.tuples(st.integers(0, 700), st.integers(0, 6), st.text(alphabet, max_size=4))

    def apply(text, edits):
        for place, length, new in edits:
            place %= len(text) + 1
            text = text[:place] + new + text[place + length :]
        return text

    return st.builds(apply, st.sampled_from(samples), st.lists(edit, min_size=1, max_size=3))


@many
@given(garbled(*known_triples()))
def test_any_triple(text):
    survives(["-target", text])


@many
@given(garbled("rv64gcv_zba1p0_zicsr", "rv32i2p0_m2_zve32x", "rva23u64_zfh"))
def test_any_isa_string(text):
    survives(["riscv64", f"-march={text}"])


@many
@given(
    garbled(*Path(__file__).with_name("cases").joinpath("real-lines.txt").read_text().splitlines())
)
def test_any_line(text):
    survives(text)


@many
@given(garbled(*(render(resolve(name), "tuple").text for name in known_triples()[::9])))
def test_any_tuple(text):
    survives(["--tuple", text])


@many
@given(
    st.sampled_from(known_triples()),
    garbled("arch=haswell,no-avx", "+crc+nofp", "arch=+v;tune=rocket", "thumb,fpu=neon"),
)
def test_any_attribute(triple, text):
    survives([triple, "--function-target", text])


@many
@given(
    garbled(
        "extends: ci20\nfeatures: [+dsp]\ntools: {sysroot: x}\n"
        "cpus: [{name: a, arch: mips2}]\nflags: -G 0\n",
        alphabet=":-[]{}&*!#\n '1a",
    )
)
def test_any_config(text):
    Path("any.yaml").write_text(text)
    survives("-config any.yaml")


def is_reported(name, content):
    Path(name).write_bytes(content)
    result = check(sources.read(name, lambda _: None), resolve("arm-linux-gnueabi"))
    if result.groups:
        assert text_report.render(result)
        assert json_report.document(result)
    return result


@settings(max_examples=2000)
@given(
    st.sampled_from(OBJECTS),
    st.lists(st.tuples(st.integers(0, 1 << 16), st.integers(0, 255)), min_size=1, max_size=6),
)
def test_any_object_or_archive(path, edits):
    content = bytearray(path.read_bytes())
    for place, byte in edits:
        content[place % len(content)] = byte
    is_reported("any", bytes(content))


@pytest.mark.parametrize(
    "path", [path for path in OBJECTS if path.suffix == ".o"], ids=lambda path: path.name
)
def test_every_truncated_object_is_unreadable(path):
    content = path.read_bytes()
    assert is_reported("whole", content).groups
    assert all(is_reported("part", content[:size]).unreadable for size in range(0, len(content), 7))


@given(st.binary(min_size=24, max_size=24))
def test_any_abi_flags(flags):
    content = next(path for path in OBJECTS if path.name == "mips.o").read_bytes()
    start = content.index(struct.pack("<HBBBB", 0, 32, 2, 1, 1))
    result = is_reported("any", content[:start] + flags + content[start + 24 :])
    assert result.groups or result.unreadable


@many
@given(
    garbled(
        render(resolve("mips"), "ir").text,
        'target triple = "armv7-linux-gnueabihf"\n'
        'attributes #0 = { "target-cpu"="cortex-a8" "target-features"="+neon,-d32" }\n'
        '!0 = !{i32 1, !"wchar_size", i32 4}',
    )
)
def test_any_module(text):
    result = is_reported("any.ll", text.encode())
    assert result.groups or result.unreadable


WORDS_OF_LIT = [" ", *r"a b=1 c true ! ( ) && || & {{a|c}} b={{\d}} {{ }} x{{.*}}".split()]


@given(st.lists(st.sampled_from(WORDS_OF_LIT), max_size=9).map("".join))
def test_a_condition_means_what_it_does_to_lit(text):
    def outcome(evaluator):
        try:
            return bool(evaluator(text, {"a", "b=1"}))
        except (ValueError, re.error):
            return "malformed"

    assert outcome(expression.evaluate) == outcome(BooleanExpression.evaluate)
