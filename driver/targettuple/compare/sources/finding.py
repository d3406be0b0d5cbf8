"""What a reader gives for each object, module or command."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ...model.field import Facts


class Evidence:
    """A partial tuple. Files that record the same share one of these."""

    def __init__(self, facts: Facts, notes: tuple[str, ...] = ()) -> None:
        self.facts = facts
        self.notes = notes
        self.key = frozenset(facts.values.items())


class Finding(NamedTuple):
    name: str
    evidence: Evidence
    # The share of its functions that are chosen at run time. That is slow to find out, so it is
    # asked only of code that needs too much.
    dispatched: Callable[[], float] = float


class Unreadable(NamedTuple):
    name: str
    why: str
    is_fault: bool = True  # if not, it is only passed over
