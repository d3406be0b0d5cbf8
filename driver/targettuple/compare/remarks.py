"""What `check` has to say about whether one file will run."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import IntEnum, auto
from fnmatch import fnmatchcase
from typing import NamedTuple

from ..families.compatibility import Clash
from .sources.finding import Evidence


class Verdict(IntEnum):
    """The worst first."""

    NEEDED = auto()  # the target lacks it, so the file will not run
    DOUBTFUL = auto()  # it may not run, and we could not tell
    CHOSEN = auto()  # at run time, so it is no fault
    ALLOWED = auto()  # by the user


class Place(NamedTuple):
    file: str
    function: str
    instruction: str
    is_toolchains: bool = False  # start-up code, or the C library


class Remark(NamedTuple):
    verdict: Verdict
    clash: Clash
    places: Sequence[Place] = ()


class Case(NamedTuple):
    """One file, and all that there is to say about it."""

    name: str
    evidence: Evidence
    is_prebuilt: bool
    remarks: Sequence[Remark] = ()
    notes: Sequence[str] = ()


def unread(why: str) -> Clash:
    """For code of which nothing is known."""
    return Clash("code", None, None, why)


class Allowed:
    """The patterns of `--allow`, for the names of functions and of files."""

    def __init__(self, patterns: Iterable[str] = ()) -> None:
        self.patterns = list(patterns)
        self.used: set[str] = set()

    def function(self, *names: str) -> bool:
        found = {p for p in self.patterns for name in names if name == p or fnmatchcase(name, p)}
        self.used |= found
        return bool(found)

    def file(self, name: str) -> bool:
        """By its whole name, or by the last part of that."""
        last = name.rstrip(")").replace("(", "/").rpartition("/")[2]
        return bool(self.patterns) and self.function(name, last)
