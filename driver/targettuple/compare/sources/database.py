"""compile_commands.json. Its commands are read as text, and nothing in it is ever run."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ...errors import Error, UsageError
from ...model.programs import split_program
from ...pipeline.assemble import assemble
from ...pipeline.freeze import freeze
from ...read import words
from ...read.line import Line
from ..linking import facts_of
from .finding import Evidence, Finding, Unreadable

if TYPE_CHECKING:
    from . import Choice

_OTHER_TOOLS = frozenset("as nasm yasm ml rc windres".split())


def read(path: str, content: bytes, toolchain_for: Choice) -> Iterator[Finding | Unreadable]:
    try:
        entries = json.loads(content)
    except (ValueError, RecursionError) as problem:
        raise UsageError(f"it is not valid JSON: {problem}") from None
    if not isinstance(entries, list):
        raise UsageError("it is not a compile database, which is a list of commands")
    known: dict[object, Evidence | str] = {}
    for index, entry in enumerate(entries, 1):
        file = entry.get("file") if isinstance(entry, dict) else None
        name = f"{path}({file if isinstance(file, str) else f'entry {index}'})"
        try:
            given, folder = _command(entry, os.path.dirname(path))
            if split_program(given[0])[1] in _OTHER_TOOLS:
                yield Unreadable(name, f"{given[0]} is no compiler; check its object", False)
                continue
            line = _line(given, folder)
            if (essence := line.essence()) not in known:
                known[essence] = _resolve(line, toolchain_for)
            found = known[essence]
        except Error as problem:
            found = "; ".join(problem.args)
        yield Unreadable(name, found) if isinstance(found, str) else Finding(name, found)


def _command(entry: Any, beside: str) -> tuple[list[str], str]:
    fields = entry if isinstance(entry, dict) else {}
    given, folder = fields.get("arguments") or fields.get("command"), fields.get("directory", "")
    if isinstance(given, str):
        given = words.split(given, "its command")
    if not (isinstance(given, list) and isinstance(folder, str) and set(map(type, given)) == {str}):
        raise UsageError("it needs `arguments` as a list of strings, or `command` as a string")
    return given, os.path.join(beside, folder)


def _line(given: list[str], folder: str) -> Line:
    line = Line(words.expand(given, folder))
    if not line.compiler and line.triple in (None, given[0]):
        raise UsageError(f"'{given[0]}' is not a name of clang or GCC, so its target is unknown")
    line.configs = [os.path.join(folder, c) if c.endswith(".cfg") else c for c in line.configs]
    return line


def _resolve(line: Line, toolchain_for: Choice) -> Evidence | str:
    try:
        target = freeze(*assemble(line, toolchain_for(line.compiler_dialect)))
    except Error as problem:
        return "; ".join(problem.args)
    ignored = [f"{' '.join(target.unmodelled)} is not checked"] * bool(target.unmodelled)
    return Evidence(facts_of(target.tuple), (*target.notes, *target.warnings, *ignored))
