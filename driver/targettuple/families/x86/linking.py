"""Which x86 targets link together, and which code runs where."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Set
    from typing import Any


def clashes(
    first: Mapping[str, Any], second: Mapping[str, Any], differing: Set[str]
) -> Iterator[tuple[str, str]]:
    yield from ()


def shortfalls(code: Mapping[str, Any], target: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    yield from ()


def available(target: Mapping[str, Any]) -> frozenset[str]:
    return frozenset(target["features"])


def is_instructions(feature: str) -> bool:
    return feature != "vzeroupper"


def signature(machine: Mapping[str, Any]) -> dict[str, object]:
    """What must be equal for modules to link, besides the fields that are marked so."""
    return {}
