"""Agreement with the compilers' recorded answers, which needs no compiler."""

import json
from pathlib import Path

import pytest

import summary
from sweep import recorded

RECORDS = sorted(Path(__file__).with_name("recorded").glob("*.jsonl"))


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_agrees_with_recorded_answers(path):
    rows = [json.loads(line) for line in path.read_text().splitlines()]
    wrong = {row["line"]: found for row in rows if (found := recorded.differences(path.stem, row))}
    assert len(rows) >= 100
    assert not wrong


def test_a_wrong_answer_would_be_noticed():
    rows = map(json.loads, RECORDS[0].read_text().splitlines())
    row = next(row for row in rows if "cpu" in row and not row["excuses"])
    assert "cpu" in recorded.differences(RECORDS[0].stem, row | {"cpu": "another"})


def test_summary_is_unchanged():
    committed = Path(__file__).with_name("summary.txt").read_text().splitlines()
    assert list(summary.lines()) == committed, (
        "review, then: python tools/summary.py > tests/summary.txt"
    )
