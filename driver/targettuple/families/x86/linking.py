"""Which x86 targets link together, and which code runs where."""

from ..defaults.linking import available, clashes, shortfalls, signature

__all__ = ["available", "clashes", "is_instructions", "shortfalls", "signature"]


def is_instructions(feature: str) -> bool:
    return feature != "vzeroupper"
