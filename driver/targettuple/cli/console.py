"""Results to standard output and diagnostics to standard error, in colour on a terminal."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import TextIO

_COLOURS = {"error": "1;31", "warning": "1;35", "note": "1;36", "heading": "1"}


def paint(text: str, role: str, stream: TextIO) -> str:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not stream.isatty()
    return text if plain else f"\x1b[{_COLOURS[role]}m{text}\x1b[0m"


def report(level: str, messages: Iterable[str]) -> None:
    for message in messages:
        # A message quotes the user's text, which must not drive their terminal.
        shown = message if message.isprintable() else repr(message)[1:-1]
        sys.stderr.write(f"targettuple: {paint(f'{level}:', level, sys.stderr)} {shown}\n")


def write(text: str) -> None:
    sys.stdout.write(text + "\n")


def write_report(text: str) -> None:
    """Write text meant for a person, with each unindented line's label in bold."""
    lines = []
    for line in text.split("\n"):
        label, gap, rest = line.partition("  ")
        lines.append(paint(label, "heading", sys.stdout) + gap + rest if label else line)
    write("\n".join(lines))
