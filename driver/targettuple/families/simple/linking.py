"""A simple target's fields say all that there is to say about linking."""

from .._linking import available, clashes, shortfalls, signature

__all__ = ["available", "clashes", "is_instructions", "shortfalls", "signature"]

# How LLVM's names begin for the features that only tune.
_TUNING = ("fus", "slow-", "fast-", "ppc-p", "predictable-", "two-const-", "vectors-use-")


def is_instructions(feature: str) -> bool:
    return not feature.startswith(_TUNING)
