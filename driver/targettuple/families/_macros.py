"""What several families' macros share."""

from __future__ import annotations

from . import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping
    from typing import Any

    from ..model.compiler import Compiler
    from ..model.target import Target


def cpu_of(target: Target) -> str:
    """The CPU as the toolchain's own compiler would name it."""
    lowered = target.toolchain.dialect == "clang" and target.backend and target.backend.cpu
    return lowered or target.tuple.cpu


def clang_of(target: Target) -> Compiler:
    return target.toolchain.compiler(load(target.tuple.family), "clang")


def rows_of(target: Target, table: str) -> Mapping[Any, str]:
    """One of the family's tables of macros, as the toolchain's clang has it."""
    usual = getattr(load(target.tuple.family).module("macro_tables"), table)
    own = target.toolchain.compiler(load(target.tuple.family)).takes.macro_rows.items()
    return {**usual, **{key: row for (name, key), row in own if name == table}}


def of_features(table: Mapping[str, str], features: frozenset[str]) -> Iterator[str]:
    """The macros of each row whose features are all there."""
    return (macros for needed, macros in table.items() if features.issuperset(needed.split()))


def compare_and_swap(widest: int) -> Iterator[str]:
    return (f"__GCC_HAVE_SYNC_COMPARE_AND_SWAP_{n}" for n in (1, 2, 4, 8, 16) if n <= widest)


def int128(present: bool) -> dict[str, int]:
    return {"INT128": 128} if present else {}


def without(macros: Mapping[str, str], *names: str) -> dict[str, str]:
    """For GCC, which also lacks clang's macros for the byte order and for wchar_t's sign."""
    lacking = {"__LITTLE_ENDIAN__", "__BIG_ENDIAN__", "__WCHAR_UNSIGNED__", *names}
    return {name: value for name, value in macros.items() if name not in lacking}


def in_decimal(macros: Mapping[str, str]) -> dict[str, str]:
    """GCC spells masks and letters as plain numbers."""
    return {
        name: str(
            int(value, 16) if value[:2] == "0x" else ord(value[1]) if value[0] == "'" else value
        )
        for name, value in macros.items()
    }
