"""What several families' macros share."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping

    from ..model.target import Target


def cpu_of(target: Target) -> str:
    """The CPU as the toolchain's own compiler would name it."""
    lowered = target.toolchain.dialect == "clang" and target.backend and target.backend.cpu
    return lowered or target.tuple.cpu


def of_features(table: Mapping[str, str], features: frozenset[str]) -> Iterator[str]:
    """The macros of each row whose features are all there."""
    return (macros for needed, macros in table.items() if features.issuperset(needed.split()))


def compare_and_swap(widest: int) -> Iterator[str]:
    return (f"__GCC_HAVE_SYNC_COMPARE_AND_SWAP_{n}" for n in (1, 2, 4, 8, 16) if n <= widest)


def int128(present: bool) -> dict[str, int]:
    return {"INT128": 128} if present else {}
