"""The rules of linking for a family whose fields say it all. Each family takes those that fit."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Set
    from typing import Any


def clashes(
    first: Mapping[str, Any], second: Mapping[str, Any], differing: Set[str]
) -> Iterator[tuple[str, str]]:
    """Each field that stops two objects from linking, besides those marked so, and why."""
    yield from ()


def shortfalls(code: Mapping[str, Any], target: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Each field, besides the features, in which the code needs more than the target has."""
    yield from ()


def available(target: Mapping[str, Any]) -> frozenset[str]:
    """The features that code may use on the target."""
    return frozenset(target["features"])


def signature(machine: Mapping[str, Any]) -> dict[str, object]:
    """What must be equal for modules to link, besides the fields that are marked so."""
    return {}
