"""Which AArch64 targets link together, and which code runs where."""

from __future__ import annotations

from . import tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Set
    from typing import Any


def clashes(
    first: Mapping[str, Any], second: Mapping[str, Any], differing: Set[str]
) -> Iterator[tuple[str, str]]:
    yield from ()


def shortfalls(code: Mapping[str, Any], target: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    if code.get("arch", "armv8-a") != "armv8-a":
        needed, present = (set(tables.ARCHES[side["arch"]][0].split()) for side in (code, target))
        if not needed <= present:
            yield "arch", "instruction set"


def available(target: Mapping[str, Any]) -> frozenset[str]:
    return frozenset(target["features"])


def is_instructions(feature: str) -> bool:
    """Whether compiled code can use a feature. The rest serve the system or reserve registers."""
    return feature in tables.MODIFIERS.values() and feature not in ("perfmon", "spe", "ras")


def signature(machine: Mapping[str, Any]) -> dict[str, object]:
    """What must be equal for modules to link, besides the fields that are marked so."""
    return {}
