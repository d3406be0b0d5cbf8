"""The targets that need a table row and, at most, a few rules."""

from __future__ import annotations

from ... import lazy
from .rows import ROWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.family import Family


def load(name: str) -> Family:
    family: Family = lazy.module(f"{__name__}.{ROWS[name].rules}").Simple(name)
    return family
