"""The target of each command in a compile database."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...errors import Error, UsageError
from ...model.programs import DIALECTS, WRAPPERS, program_name, split_program
from ...pipeline.assemble import assemble
from ...pipeline.freeze import freeze
from ...read import databases
from ...read.line import Line
from ..linking import facts_of
from .finding import Evidence, Finding, Unreadable

if TYPE_CHECKING:
    from . import Choice

_OTHER_TOOLS = frozenset("as nasm yasm ml rc windres".split())


def read(path: str, content: bytes, toolchain_for: Choice) -> Iterator[Finding | Unreadable]:
    known: dict[object, Evidence | str] = {}
    for index, entry in enumerate(databases.entries(content), 1):
        file = entry.get("file") if isinstance(entry, dict) else None
        name = f"{path}({file if isinstance(file, str) else f'entry {index}'})"
        try:
            command = databases.Command(entry, os.path.dirname(path))
            program = next((w for w in command.arguments if program_name(w) not in WRAPPERS), "")
            if split_program(program)[1] in _OTHER_TOOLS:
                yield Unreadable(name, f"{program} is no compiler; check its object", False)
                continue
            line = _line(command, program)
            if (essence := line.essence()) not in known:
                known[essence] = _resolve(line, toolchain_for)
            found = known[essence]
        except Error as problem:
            found = "; ".join(problem.args)
        yield Unreadable(name, found) if isinstance(found, str) else Finding(name, found)


def _line(command: databases.Command, program: str) -> Line:
    words = command.words()
    if split_program(program)[1] not in DIALECTS:
        # A script of any name, such as emcc, still says what it builds for if it is given a triple.
        if not any(word.startswith(("--target", "-target")) for word in words):
            raise UsageError(f"'{program}' is not a name of clang or GCC, so its target is unknown")
        if split_program(program)[1] == "cl":
            raise UsageError(f"'{program}' has options of its own, which are not read")
        words = ["cc", *words[words.index(program) + 1 :]] if program in words else words
    line = Line(words)
    line.configs = [
        path if os.path.isfile(path := command.locate(name)) else name for name in line.configs
    ]
    line.config_user_dir = line.config_user_dir and command.locate(line.config_user_dir)
    line.config_system_dir = line.config_system_dir and command.locate(line.config_system_dir)
    return line


def _resolve(line: Line, toolchain_for: Choice) -> Evidence | str:
    try:
        target = freeze(*assemble(line, toolchain_for(line.compiler_dialect)))
    except Error as problem:
        return "; ".join(problem.args)
    ignored = [f"{' '.join(target.unmodelled)} is not checked"] if target.unmodelled else []
    return Evidence(facts_of(target.tuple), (*target.notes, *target.warnings, *ignored))
