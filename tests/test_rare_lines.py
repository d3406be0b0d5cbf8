"""Lines on which several rules meet, too rare for a short sweep to draw. Real tools judge them."""

import sys

import pytest

from helpers import ROOT, run, sample
from sweep.observe import Answers
from sweep.subjects import judge_of


@pytest.mark.parametrize(
    "row", sample((ROOT / "tests/cases/rare-lines.txt").read_text().splitlines(), 20)
)
def test_agrees_with_the_tools(tool, row):
    subject, *line = row.split()
    tool("mips-linux-gnu-gcc")
    verdict = judge_of(subject, tool("clang"), Answers())(line)
    assert not verdict.rejected
    assert verdict.differences == {}


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("tests/cases/rare-lines-*.txt")), ids=lambda p: p.stem
)
def test_agrees_with_another_release(release, path):
    """The sweep settles on a release as it starts, so it runs as a program here."""
    compiler = path.stem.removeprefix("rare-lines-")
    release(compiler)
    report = run(sys.executable, ROOT / "tools/sweep", "--release", compiler, "--file", path)
    assert " 0 mismatches" in report
