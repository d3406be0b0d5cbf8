"""The target of each command in a compile database."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, BinaryIO

from ...errors import Error
from ...families.compatibility import facts_of
from ...pipeline.assemble import assemble
from ...pipeline.freeze import freeze
from ...read import databases
from ...read.line import Line
from .finding import Evidence, Finding, Unreadable

if TYPE_CHECKING:
    from . import Choice


def read(path: str, file: BinaryIO, toolchain_for: Choice) -> Iterator[Finding | Unreadable]:
    known: dict[object, Evidence | str] = {}
    for index, entry in enumerate(databases.entries(file), 1):
        source = entry.get("file") if isinstance(entry, dict) else None
        name = f"{path}({source if isinstance(source, str) else f'entry {index}'})"
        try:
            command = databases.Command(entry, os.path.dirname(path))
            if not command.is_a_compiler:
                yield Unreadable(name, f"{command.program} is no compiler; check its object", False)
                continue
            line = command.line()
            if (essence := line.essence()) not in known:
                known[essence] = _resolve(line, toolchain_for)
            found = known[essence]
        except Error as problem:
            found = "; ".join(problem.args)
        yield Unreadable(name, found) if isinstance(found, str) else Finding(name, found)


def _resolve(line: Line, toolchain_for: Choice) -> Evidence | str:
    try:
        target = freeze(
            *assemble(line, None if line.is_zig else toolchain_for(line.compiler_dialect))
        )
    except Error as problem:
        return "; ".join(problem.args)
    if target.only_for:  # a vendor's flag may allow any instruction
        return f"the effect of {' '.join(target.only_for)} is not known; check its object"
    ignored = [f"{' '.join(target.unmodelled)} is not checked"] if target.unmodelled else []
    facts = facts_of(target.tuple, target.unmodelled)
    return Evidence(facts, (*target.notes, *target.warnings, *ignored))
