"""A simple target's fields say all that there is to say about linking."""

from ..x86.linking import available, clashes, shortfalls, signature

__all__ = ["available", "clashes", "is_instructions", "shortfalls", "signature"]


def is_instructions(feature: str) -> bool:
    return True
