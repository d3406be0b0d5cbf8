"""A small family's predefined macros: those that name its architecture."""

from __future__ import annotations

from .._macros import int128
from .lookup import family_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.target import Target
    from .fields import SmallTuple


def other_sizes(machine: SmallTuple) -> dict[str, int]:
    platform = family_of(machine).platform_of(machine)
    return {"SIZE_T": platform.size_t, "PTRDIFF_T": platform.ptrdiff_t, **int128(platform.int128)}


def define(machine: SmallTuple, target: Target) -> Iterator[str]:
    platform = family_of(machine).platform_of(machine)
    yield platform.macros if platform.data_layout else f"__{machine.family}__"


def as_in_gcc(machine: SmallTuple, macros: dict[str, str]) -> dict[str, str]:
    return macros
