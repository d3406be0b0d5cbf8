"""A misspelt field or a wrong call fails `mypy --strict`, and the manual's examples pass it."""

import doctest
import re
import subprocess
import sys

import pytest

from helpers import ROOT
from targettuple import Backend, Layout, families, resolve, tuples

MISTAKES = """
target.tuple.endain
target.tuple.nan
draft.set("cmes", True)
draft.set_endian("middle")
draft.set(MipsTuple.xgot, "yes")
draft[MipsTuple.xgott]
target.tuple.cpu = "mips3"
targettuple.Layout(1)
targettuple.Backend("x", cpuu=3)
draft.family.macros.define(target.tuple)
draft.family.macors
""".strip().splitlines()
PRELUDE = """\
import targettuple
from targettuple.tuples import MipsTuple
draft = targettuple.draft("mips")
target = targettuple.freeze(draft)
"""


def test_the_type_checker_passes_the_manual_and_catches_each_mistake(write):
    text = (ROOT / "docs/python.md").read_text().replace("```", "")
    examples = doctest.DocTestParser().get_examples(text)
    write("manual.py", "".join(example.source for example in examples))
    write("mistakes.py", PRELUDE + "\n".join(MISTAKES))
    options = "--strict", "--follow-imports=silent", "--cache-dir", ROOT / ".mypy_cache/users"
    command = sys.executable, "-m", "mypy", *options, "manual.py", "mistakes.py"
    said = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    first = PRELUDE.count("\n") + 1
    assert len(examples) > 10
    assert set(re.findall(r"^(\S+): error", said, re.M)) == {
        f"mistakes.py:{first + index}" for index in range(len(MISTAKES))
    }, said


@pytest.mark.parametrize(
    "make",
    [
        lambda: Layout(1),
        lambda: Layout(*range(10)),
        lambda: Backend("x", cpuu=3),
        lambda: Backend("x", triple="y"),
        lambda: Backend("x").replace(cpuu=3),
    ],
)
def test_a_record_rejects_wrong_arguments(make):
    with pytest.raises(TypeError):
        make()


def test_a_tuple_has_only_its_own_familys_fields():
    assert resolve("mips").tuple.nan == "legacy"
    assert not hasattr(resolve("x86_64").tuple, "nan")


def test_every_familys_class_is_public():
    assert {getattr(tuples, name) for name in tuples.__all__} == {
        family.machine for family in families.load_all()
    }


def test_the_type_of_field_names_is_up_to_date():
    from generate import field_names

    committed = (ROOT / "driver/targettuple/model/field_names.py").read_text()
    assert committed == field_names.text(), "run: python tools/generate field-names"
