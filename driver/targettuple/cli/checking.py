"""The `check` command."""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Iterable, Iterator, Sequence

from ..compare import sources
from ..compare.check import Report, check
from ..compare.remarks import Allowed
from ..compare.report import text
from ..compare.sources.finding import Finding, Unreadable
from ..errors import UsageError
from ..model.target import Target
from ..model.toolchain import Toolchain
from ..read import profiles
from . import console

_MOST_ERRORS = 20
_PATIENCE = 0.5  # seconds before progress shows, and between its updates
_LARGE = 16 << 20  # bytes
_LONGEST_NAME, _WIDTH = 40, 79


def check_files(
    paths: Sequence[str],
    target: Target | None,
    patterns: Sequence[str],
    emit: str,
    toolchain: str | None,
    strict: bool,
) -> int:
    chosen = profiles.named(toolchain) if toolchain else None

    def toolchain_for(dialect: str) -> Toolchain | None:
        """A compile database was most likely written for the target's own toolchain."""
        if not chosen and target and dialect in ("", target.toolchain.dialect):
            return target.toolchain
        return chosen

    findings: Iterable[Finding | Unreadable]
    findings = (finding for path in paths for finding in sources.read(path, toolchain_for))
    if strict:
        findings = (f._replace(is_fault=True) if isinstance(f, Unreadable) else f for f in findings)
    if sys.stderr and sys.stderr.isatty():
        findings = _with_progress(findings)
    allowed = Allowed(patterns)
    report = check(findings, target, allowed)
    idle = [f"--allow {each} vouches for nothing" for each in patterns if each not in allowed.used]
    console.report("warning", [*idle, *_listed([u for u in report.unreadable if not u.is_fault])])
    console.report("error", _listed([file for file in report.unreadable if file.is_fault]))
    _write(report, emit)
    answers = [report.shares_an_abi, report.runs] if target else [report.shares_an_abi]
    if False in answers:
        return 1
    return UsageError.exit_status if None in answers or (strict and idle) else 0


def _write(report: Report, emit: str) -> None:
    if emit == "json":
        from ..compare.report.json import document

        console.write(json.dumps(document(report), indent=2))
    elif emit == "yaml" and report.is_whole:
        from ..compare.report import config

        console.write(config.render(report))
    elif emit == "text" and report.groups:
        console.write_report(text.render(report))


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


def _with_progress(findings: Iterable[Finding | Unreadable]) -> Iterator[Finding | Unreadable]:
    """A large file is named at once, since it may take long by itself."""
    due, shown = time.monotonic() + _PATIENCE, False
    try:
        for count, finding in enumerate(findings):
            binary = finding.binary if isinstance(finding, Finding) else None
            if time.monotonic() > due or (binary and len(binary.elf.content) > _LARGE):
                due, shown = time.monotonic() + _PATIENCE, True
                name = ascii(finding.name[-_LONGEST_NAME:])
                line = f"targettuple: checked {count:,}, now {name}"
                print(f"\r{line[:_WIDTH]:{_WIDTH}}", end="", file=sys.stderr, flush=True)
            yield finding
    finally:
        if shown:
            print(f"\r{'':{_WIDTH}}\r", end="", file=sys.stderr, flush=True)
