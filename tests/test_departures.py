"""The manual lists each departure from clang, with an example that real clang bears out."""

import ast
import re
from importlib import import_module

import pytest

import targettuple
from helpers import ROOT
from sweep.judge import Judge
from sweep.observe import Answers
from targettuple import families

ROWS = [
    (int(kind), name, line)
    for kind, text in re.findall(
        r"^## (\d)\.(.*?)(?=^## )", (ROOT / "docs/departures.md").read_text(), re.M | re.S
    )
    for line, name in re.findall(r"^\| `([^-].*?)` \| (.*) \|$", text, re.M)
]


@pytest.mark.parametrize(("kind", "name", "line"), ROWS, ids=[row[2] for row in ROWS])
def test_example(tool, kind, name, line):
    family = targettuple.draft(line.split()[0]).family.name
    subject = import_module(f"sweep.{family if family in families.DEEP else 'simple'}")
    verdict = Judge(subject, tool("clang"), "llvm", Answers())(["-target", *line.split()])
    assert verdict.differences == {}
    assert (kind, name) in [(departure.kind, departure.name) for departure in verdict.departures]


@pytest.mark.parametrize("line", [line for kind, _, line in ROWS if kind == 2])
def test_the_impossible_is_an_error(line):
    with pytest.raises(targettuple.TargetError):
        targettuple.resolve(line)


def test_the_manual_lists_every_rule_of_the_sweep():
    rules = {
        (node.args[0].value, node.args[1].value)
        for name in (*families.DEEP, "simple", "judge")
        for node in ast.walk(ast.parse((ROOT / f"tools/sweep/{name}.py").read_text()))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "Departure"
    }
    assert {rule for rule in rules if rule[0]} == {row[:2] for row in ROWS}
