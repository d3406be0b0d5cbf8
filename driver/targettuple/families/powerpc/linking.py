"""Which PowerPC targets link together, and which code runs where."""

from __future__ import annotations

from ..defaults.linking import available, shortfalls, signature
from .fields import SINGLE_FLOAT, VECTOR_ABI, PowerPcTuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Set

    from ...model.field import Facts, Key
    from ..defaults.linking import Reasons

__all__ = ["available", "clashes", "is_instructions", "shortfalls", "signature"]

_CONVENTIONS: dict[Key[object], str] = {
    SINGLE_FLOAT: "doubles are passed in FPU registers by only one",
    VECTOR_ABI: "how vectors are passed",
    PowerPcTuple.struct_return: "how small structures are returned",
}
# How LLVM's names for them begin.
_TUNING = ("fus", "slow-", "fast-", "ppc-p", "predictable-", "two-const-", "vectors-use-")
# These are choices of ABI or of code, which every processor allows.
_CHOICES = (
    "secure-plt",
    "longcall",
    "hard-float",
    "crbits",
    "aix",
    "invariant-function-descriptors",
)


def clashes(first: Facts, second: Facts, differing: Set[str]) -> Reasons:
    for key, what in _CONVENTIONS.items():
        if key.name in differing and None not in (first[key], second[key]):
            yield key, what


def is_instructions(feature: str) -> bool:
    return not feature.startswith(_TUNING) and feature not in _CHOICES
