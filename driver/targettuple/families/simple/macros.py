"""A simple target's predefined macros: those that name its architecture."""

from __future__ import annotations

from ... import families
from .._macros import int128

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from ...model.target import Target


def _platform(target: Target) -> dict[str, Any]:
    family: Any = families.load(target.tuple.family)
    return dict(family.platform(vars(target.tuple)))


def other_sizes(target: Target) -> dict[str, int]:
    facts = _platform(target)
    return {
        "SIZE_T": facts["size_t"],
        "PTRDIFF_T": facts["ptrdiff_t"],
        **int128(facts.get("int128", False)),
    }


def define(target: Target) -> Iterator[str]:
    yield _platform(target).get("macros", f"__{target.tuple.family}__")
