"""A compiler's answers on file, so that tests can compare with it where it is not installed."""

from __future__ import annotations

import importlib
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from . import gcc
from .judge import Verdict, compare_facts, facts_of, resolve


def record(path: Path, verdicts: Sequence[Verdict]) -> None:
    """Where we depart from the compiler, its answer is for the line that means the same."""
    rows = [
        {
            "line": " ".join(verdict.line),
            "excuses": [d.excuses for d in verdict.departures if d.excuses != "$^"],
            **(facts_of(verdict.clang) if "triple" in verdict.clang else verdict.clang),
        }
        for verdict in verdicts
    ]
    path.write_text("".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows))


def differences(subject: str, row: dict[str, Any]) -> dict[str, Any]:
    line = row["line"].split()
    if subject == "gcc":
        return gcc.judge(line, "debian-gcc", row).differences
    ours = resolve(line, "llvm")
    if "no backend" in row["excuses"] and not isinstance(ours, str):
        return {"backend": (ours.backend, None)} if ours.backend else {}
    rules: Any = importlib.import_module(f"sweep.{subject}")
    found = compare_facts(rules, ours, row)
    return {k: v for k, v in found.items() if not any(re.fullmatch(e, k) for e in row["excuses"])}
