"""A function's target attribute reads here as it usually does."""

from .._attribute import read, start

__all__ = ["read", "start"]
