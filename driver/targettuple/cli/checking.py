"""The `check` command."""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from ..compare import report, sources
from ..compare.check import check
from ..compare.sources.finding import Unreadable
from ..errors import UsageError
from ..model.target import Target
from ..model.toolchain import Toolchain
from ..read import places, profiles
from . import console

T = TypeVar("T")

_MOST_ERRORS = 20
_PATIENCE = 0.5  # seconds before progress shows, and between its updates


def check_files(
    paths: Sequence[str], target: Target | None, emit: str, toolchain: str | None, strict: bool
) -> int:
    chosen = profiles.load(places.locate("toolchain", toolchain)) if toolchain else None

    def toolchain_for(dialect: str) -> Toolchain | None:
        """A compile database was most likely written for the target's own toolchain."""
        own = target and dialect in ("", target.toolchain.dialect)
        return chosen or (target.toolchain if target and own else None)

    findings = (finding for path in paths for finding in sources.read(path, toolchain_for))
    result = check(
        _with_progress(findings) if sys.stderr and sys.stderr.isatty() else findings, target
    )
    console.report("warning", _listed([u for u in result.unreadable if not (u.is_fault or strict)]))
    problems = _listed([u for u in result.unreadable if u.is_fault or strict])
    if not result.groups and not problems:
        problems.append(f"there is no object, IR or compile command in {', '.join(paths)}")
    console.report("error", problems)
    if emit == "json":
        console.write(json.dumps(report.document(result), indent=2))
    elif result.groups and emit == "yaml" and not problems:
        console.write(report.config(result))
    elif result.groups and emit == "text":
        console.write_report(report.text(result))
    if problems:
        return UsageError.exit_status
    doubtful = strict and any(group.optional_needs for group in result.groups)
    return int(not result.shares_an_abi or result.runs is False or doubtful)


def _listed(files: Sequence[Unreadable]) -> list[str]:
    """Each reason once, since one bad flag may be in every entry of a database."""
    by_reason: dict[str, list[str]] = {}
    for file in files:
        by_reason.setdefault(file.why, []).append(file.name)
    lines = [
        f"{first} and {len(others):,} more: {why}" if others else f"{first}: {why}"
        for why, (first, *others) in by_reason.items()
    ]
    if len(lines) > _MOST_ERRORS:
        more = len(lines) - _MOST_ERRORS
        lines[_MOST_ERRORS:] = [f"there are {more:,} more reasons; --emit=json lists all"]
    return lines


def _with_progress(items: Iterable[T]) -> Iterator[T]:
    due, shown = time.monotonic() + _PATIENCE, ""
    try:
        for count, item in enumerate(items, 1):
            if time.monotonic() > due:
                due, shown = time.monotonic() + _PATIENCE, f"targettuple: checked {count:,}"
                print(f"\r{shown}", end="", file=sys.stderr, flush=True)
            yield item
    finally:
        if shown:
            print("\r" + " " * len(shown) + "\r", end="", file=sys.stderr, flush=True)
