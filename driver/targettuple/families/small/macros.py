"""A small family's predefined macros."""

from __future__ import annotations

from .._macros import clang_of, int128, of_features, rows_of
from .lookup import family_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.compiler import Compiler
    from ...model.target import Target
    from .fields import SmallTuple


def other_sizes(machine: SmallTuple, clang: Compiler) -> dict[str, int]:
    platform = family_of(machine).platform_of(machine, clang)
    return {"SIZE_T": platform.size_t, "PTRDIFF_T": platform.ptrdiff_t, **int128(platform.int128)}


def define(machine: SmallTuple, target: Target) -> Iterator[str]:
    family = family_of(machine)
    if not family.platform_of(machine).data_layout:  # clang does not know it
        yield f"__{machine.family}__"
        return
    platforms, variant = rows_of(target, "PLATFORMS"), (machine.arch, machine.endian)
    yield platforms.get((*variant, machine.os)) or platforms.get((*variant, "none"), "")
    yield rows_of(target, "CPUS").get(family.known_cpu(machine, clang_of(target)), "")
    yield from of_features(rows_of(target, "FEATURES"), machine.features)
    yield from family.own_macros(machine, clang_of(target))


def as_in_gcc(machine: SmallTuple, gcc: Compiler, macros: dict[str, str]) -> dict[str, str]:
    return macros
