"""What the sweep expects, on file, so that tests can check it where no compiler is installed."""

from __future__ import annotations

import importlib
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from . import gcc
from .facts import Differences, Facts, compare_facts, is_of_the_target, resolve
from .judge import Verdict


def record(path: Path, verdicts: Sequence[Verdict]) -> None:
    """Each row holds the compiler's answer to a line, as the departures that it names amend it."""
    with path.open("w") as file:
        for verdict in verdicts:
            facts, macros = {}, {}
            for name, value in verdict.expected.items():
                macro = name.removeprefix("macro ")
                if macro == name:
                    facts[name] = value
                elif is_of_the_target(macro, value) and value is not None:
                    macros[macro] = value
            row = {
                "line": " ".join(verdict.line),
                "departures": [departure.name for departure in verdict.departures],
                "facts": facts,
                "macros": macros,
            }
            print(json.dumps(row, separators=(",", ":")), file=file)


def read(path: Path) -> Iterator[tuple[list[str], Facts]]:
    """Each line, and the facts that we must give for it."""
    for row in map(json.loads, path.read_text().splitlines()):
        macros = {f"macro {name}": value for name, value in row["macros"].items()}
        yield row["line"].split(), row["facts"] | macros


def differences(subject: str, line: Sequence[str], expected: Facts) -> Differences:
    if subject == "gcc":
        return gcc.compare_facts(resolve(line, "debian-gcc"), expected)
    implied = importlib.import_module(f"sweep.{subject}").implied
    return compare_facts(resolve(line, "llvm"), expected, implied)
