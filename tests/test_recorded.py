"""Agreement with the compilers' recorded answers, which needs no compiler."""

from pathlib import Path

import pytest

import summary
from sweep import recorded

RECORDS = sorted(Path(__file__).with_name("recorded").glob("*.jsonl"))


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_agrees_with_recorded_answers(path):
    rows = list(recorded.read(path))
    found = {" ".join(line): recorded.differences(path.stem, line, facts) for line, facts in rows}
    assert len(rows) >= 100
    assert {line: wrong for line, wrong in found.items() if wrong} == {}


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
@pytest.mark.parametrize("fact", ["outcome", "abi", "macro __SIZEOF_POINTER__"])
def test_a_wrong_answer_would_be_noticed(path, fact):
    line, facts = next(row for row in recorded.read(path) if fact in row[1] and "abi" in row[1])
    assert fact in recorded.differences(path.stem, line, facts | {fact: "refused"})


def test_summary_is_unchanged():
    committed = Path(__file__).with_name("summary.txt").read_text().splitlines()
    assert list(summary.lines()) == committed, (
        "review, then: python tools/summary.py > tests/summary.txt"
    )
