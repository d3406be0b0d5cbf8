"""The report of `check` for CI."""

from __future__ import annotations

from typing import Any

from ...families.compatibility import Clash
from ..check import Group, Report
from ..remarks import Verdict
from ..sources.finding import Unreadable
from . import advice
from .text import notes

FORMAT = 1


def document(report: Report) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "against": report.target and report.target.llvm_name,
        "shares_an_abi": report.shares_an_abi,
        "runs": report.runs,
        "groups": [_group(report, group) for group in report.groups],
        "unreadable": [_file(file) for file in report.unreadable if file.is_fault],
        "passed_over": [_file(file) for file in report.unreadable if not file.is_fault],
    }


def _file(file: Unreadable) -> dict[str, str]:
    return {"file": file.name, "why": file.why}


def _group(report: Report, group: Group) -> dict[str, Any]:
    target = report.target

    def remarks(verdict: Verdict) -> list[dict[str, Any]]:
        return [
            _entry(clash, advice.flag_to_run(target, group.facts, clash) if target else None)
            | {"places": [place._asdict() for place in places]}
            for _, clash, places in group.remarks(verdict)
        ]

    return {
        "target": {name: _plain(value) for name, value in group.facts.values.items()},
        "files": group.files,
        "abi": [
            _entry(clash, advice.flag_to_match(group.facts, clash)) | {"other": other}
            for clash, other in group.mismatches
        ],
        "needs": remarks(Verdict.NEEDED),
        "may_need": remarks(Verdict.DOUBTFUL),
        "notes": list(notes(group)),
    }


def _entry(clash: Clash, flag: str | None) -> dict[str, Any]:
    values = {"value": _plain(clash.first), "expected": _plain(clash.second)}
    return {"field": clash.field, **values, "why": clash.why, "flag": flag}


def _plain(value: object) -> object:
    return sorted(value) if isinstance(value, frozenset) else value
