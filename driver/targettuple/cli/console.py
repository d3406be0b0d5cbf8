"""Results to standard output and diagnostics to standard error, in colour on a terminal."""

from __future__ import annotations

import os
import sys
from io import TextIOWrapper

from ..errors import UsageError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import TextIO

_COLOURS = {"error": "1;31", "warning": "1;35", "note": "1;36", "heading": "1"}
_LONGEST_MESSAGE = 2000


def paint(text: str, role: str, stream: TextIO) -> str:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not stream.isatty()
    return text if plain else f"\x1b[{_COLOURS[role]}m{text}\x1b[0m"


def report(level: str, messages: Iterable[str]) -> None:
    """With standard error closed or full, the exit status is all that can be said."""
    if not sys.stderr:
        return
    for message in messages:
        # A message quotes the user's text, which must not flood or drive their terminal.
        if len(message) > _LONGEST_MESSAGE:
            half = _LONGEST_MESSAGE // 2
            message = f"{message[:half]} ... {message[-half:]}"
        shown = message if message.isprintable() else repr(message)[1:-1]
        try:
            sys.stderr.write(f"targettuple: {paint(f'{level}:', level, sys.stderr)} {shown}\n")
        except OSError:
            abandon(sys.stderr)
            return


def show_progress(done: int, total: int) -> None:
    """A terminal's line is rewritten at each step, and a log gets one for each quarter."""
    if sys.stderr and sys.stderr.isatty():
        sys.stderr.write("\r\x1b[K" if done == total else f"\rprobed {done} of {total} families")
        sys.stderr.flush()
    elif done * 4 // total > (done - 1) * 4 // total:
        report("note", [f"probed {done} of {total} families"])


def abandon(stream: TextIO) -> None:
    """Python flushes a stream again as it exits, and that must not fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def output() -> TextIO:
    if sys.stdout is None:
        raise UsageError("standard output is closed; give --output FILE, or leave it open")
    return sys.stdout


def write(text: str) -> None:
    stream = output()
    if isinstance(stream, TextIOWrapper) and not text.isascii():
        stream.reconfigure(errors="surrogateescape")  # a file's name goes out as it came in
    stream.write(text + "\n")


def write_report(text: str) -> None:
    """Write text meant for a person, with each unindented line's label in bold."""
    lines = []
    for line in text.split("\n"):
        label, gap, rest = line.partition("  ")
        lines.append(paint(label, "heading", output()) + gap + rest if label else line)
    write("\n".join(lines))
