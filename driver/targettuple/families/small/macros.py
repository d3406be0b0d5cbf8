"""A small family's predefined macros."""

from __future__ import annotations

from .._macros import int128, of_features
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
    family = family_of(machine)
    if not family.platform_of(machine).data_layout:  # clang does not know it
        yield f"__{machine.family}__"
        return
    tables, variant = family.module("macro_tables"), (machine.arch, machine.endian)
    yield tables.PLATFORMS.get((*variant, machine.os)) or tables.PLATFORMS.get(
        (*variant, "none"), ""
    )
    yield tables.CPUS.get(family.known_cpu(machine), "")
    yield from of_features(tables.FEATURES, machine.features)
    yield from family.own_macros(machine)


def as_in_gcc(machine: SmallTuple, macros: dict[str, str]) -> dict[str, str]:
    return macros
