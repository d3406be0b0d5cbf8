"""PowerPC's fields say all about linking, but many of its features only tune."""

from ..defaults.linking import available, clashes, shortfalls, signature

__all__ = ["available", "clashes", "is_instructions", "shortfalls", "signature"]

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


def is_instructions(feature: str) -> bool:
    return not feature.startswith(_TUNING) and feature not in _CHOICES
