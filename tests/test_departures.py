"""The manual lists each departure, with an example that the real compiler bears out."""

import ast
import re
import sys
from importlib import import_module

import pytest

import targettuple
from helpers import ROOT, run, sample
from sweep.departure import Departure, refusal, without_backend
from sweep.gcc import GccJudge
from sweep.judge import Judge
from sweep.lines import subject_of
from sweep.observe import Answers

GCC, DEBIANS_CLANG, OTHER_RELEASES = 5, 6, 7
ROWS = [
    (int(kind), name, line, answer)
    for kind, text in re.findall(
        r"^## (\d)\.(.*?)(?=^## |\Z)", (ROOT / "docs/departures.md").read_text(), re.M | re.S
    )
    for line, name, answer in re.findall(r"^\| `(\w[^`$]*)` \| (.*) \| (.*) \|$", text, re.M)
]
EXAMPLES = sample([row for row in ROWS if row[0] != OTHER_RELEASES], 30)


@pytest.mark.parametrize(
    ("kind", "name", "line", "answer"), EXAMPLES, ids=[row[2] for row in EXAMPLES]
)
def test_example(tool, kind, name, line, answer):
    triple = line.split()[0]
    family = targettuple.draft(triple).family.name
    subject = import_module(f"sweep.{subject_of(family)}")
    if kind == GCC:
        tool(f"{triple}-gcc")
        judge = GccJudge(lambda _: "debian-gcc", Answers())
    elif kind == DEBIANS_CLANG:
        judge = Judge(subject, tool("clang-22"), "debian-clang", Answers())
    else:
        judge = Judge(subject, tool("clang"), "llvm", Answers())
    verdict = judge(["-target", *line.split()])
    assert verdict.differences == {}
    # A verdict has departures only if the answer that they state is not the compiler's own.
    assert (kind, name) in [(departure.kind, departure.name) for departure in verdict.departures]
    assert (verdict.expected["outcome"] == "refused") == (answer == "an error")
    assert (verdict.expected["outcome"] == "no backend") == answer.endswith("is null")


@pytest.mark.parametrize(("name", "line"), [row[1:3] for row in ROWS if row[0] == OTHER_RELEASES])
def test_example_of_another_release(release, write, name, line):
    """The sweep settles on a release as it starts, so it runs as a program here."""
    flags, _, profile = line.partition(" --toolchain ")
    compiler = profile.replace("llvm", "clang")
    release(compiler, f"{flags.split()[0]}-gcc" if "gcc" in profile else None)
    write("lines.txt", f"--target={flags}\n")
    sweep = sys.executable, ROOT / "tools/sweep", "--release", compiler
    assert name in run(*sweep, "--file", "lines.txt")


@pytest.mark.parametrize(("kind", "line"), [row[::2] for row in ROWS if row[3] == "an error"])
def test_the_impossible_is_an_error(kind, line):
    with pytest.raises(targettuple.TargetError):
        targettuple.resolve(f"{line} --toolchain debian-gcc" if kind == GCC else line)


def rules_in(path):
    """The kind and name of each departure that a module of the sweep makes."""
    for node in ast.walk(ast.parse(path.read_text())):
        maker = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
        if maker == "Departure":
            yield node.args[0].value, node.args[1].value
        elif maker == "refusal":
            yield node.keywords[0].value.value if node.keywords else 2, node.args[0].value
        elif maker == "without_backend":
            yield 3, node.args[0].value


def test_the_manual_lists_every_rule_of_the_sweep():
    paths = [path for path in ROOT.glob("tools/sweep/*.py") if path.stem != "departure"]
    assert {rule for path in paths for rule in rules_in(path)} == {row[:2] for row in ROWS}


def test_a_departure_must_state_an_answer():
    with pytest.raises(ValueError, match="states no answer"):
        Departure(1, "is wrong")


@pytest.mark.parametrize(
    ("departure", "fact"),
    [
        (Departure(1, "", ["-target", "riscv64-linux-gnu", "-mabi=lp64"]), "abi"),
        (Departure(1, "", values={"macro __riscv_xlen": "32"}), "macro __riscv_xlen"),
        (Departure(4, "", ["-target", "riscv64-linux-gnu", "-g"], carried=["-g"]), "unmodelled"),
        (refusal(""), "outcome"),
        (without_backend(""), "outcome"),
        # Neither a macro nor the object's header shows this flag.
        (
            Departure(1, "", ["-target", "riscv64-linux-gnu", "-msave-restore"]),
            "--emit=cc1 instructions",
        ),
    ],
)
def test_an_answer_that_we_do_not_give_is_a_mismatch(tool, monkeypatch, departure, fact):
    """That holds even on a line where we agree with clang itself."""
    subject = import_module("sweep.riscv")
    monkeypatch.setattr(subject, "departures", lambda line, ask: [departure])
    judge = Judge(subject, tool("clang"), "llvm", Answers())
    assert fact in judge(["-target", "riscv64-linux-gnu"]).differences
