"""Lines on which several rules meet, too rare for a short sweep to draw. Real tools judge them."""

import pytest

from helpers import ROOT, sample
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
