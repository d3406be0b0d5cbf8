"""Why there is no such target. Validation names fields, and the message says who set them."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeAlias

    from .field import Key

    # Of several keys, the message names the first that the user set, or else the last.
    Subject: TypeAlias = "Key[object] | Feature | tuple[Key[object], ...]"


class Feature:
    """A feature, as the subject of a problem."""

    def __init__(self, name: str) -> None:
        self.name = name


class Problem:
    """One value that cannot be, or two that do not go together."""

    def __init__(self, *subjects: Subject, why: str) -> None:
        self.subjects = subjects
        self.why = why


class Report:
    """Where an emitter notes what a tool cannot express, and what it must do without."""

    def __init__(self, warnings: list[str]) -> None:
        self.problems: list[str] = []
        self.warnings = warnings
