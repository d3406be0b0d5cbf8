"""Which RISC-V targets link together, and which code runs where."""

from __future__ import annotations

from .._linking import signature
from . import isa, tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Set
    from typing import Any

__all__ = ["available", "clashes", "is_instructions", "shortfalls", "signature"]


def clashes(
    first: Mapping[str, Any], second: Mapping[str, Any], differing: Set[str]
) -> Iterator[tuple[str, str]]:
    if "features" in differing and "abi" not in differing:
        both = first["features"] | second["features"]
        for problem in isa.problems(first["pointer_bits"], both):
            yield "features", problem


def shortfalls(code: Mapping[str, Any], target: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    if "other_extensions" in code:
        yield "other_extensions", "extensions that neither clang nor GCC knows"


def available(target: Mapping[str, Any]) -> frozenset[str]:
    """The base e is part of i, and until 2019 so were the CSR and fence instructions."""
    features = frozenset(target["features"])
    # A machine-level extension includes its supervisor's view, and GNU as records both.
    views = {f"ss{name}" for name in ("aia", "stateen") if f"sm{name}" in features}
    return features | views | {"e", "zicsr", "zifencei"}


def is_instructions(feature: str) -> bool:
    return feature in tables.VERSIONS
