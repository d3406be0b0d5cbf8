"""LoongArch's fields say all about linking."""

from ..defaults.linking import available, clashes, shortfalls, signature

__all__ = ["available", "clashes", "is_instructions", "shortfalls", "signature"]


def is_instructions(feature: str) -> bool:
    """Every 64-bit core has the standard 32-bit instructions, and only rustc lists them."""
    return feature not in ("32s", "relax")
