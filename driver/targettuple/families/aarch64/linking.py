"""Which AArch64 targets link together, and which code runs where."""

from __future__ import annotations

from .._linking import available, clashes, signature
from . import tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping
    from typing import Any

__all__ = ["available", "clashes", "is_instructions", "shortfalls", "signature"]


def shortfalls(code: Mapping[str, Any], target: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    if code.get("arch", "armv8-a") != "armv8-a":
        needed, present = (set(tables.ARCHES[side["arch"]][0].split()) for side in (code, target))
        if not needed <= present:
            yield "arch", "instruction set"


def is_instructions(feature: str) -> bool:
    """Whether compiled code can use a feature. The rest serve the system or reserve registers."""
    return feature in tables.MODIFIERS.values() and feature not in ("perfmon", "spe", "ras")
