"""Rust has no target for the family."""

from ...model.family import RustTarget

TARGETS: tuple[RustTarget, ...] = ()
RENAMED: dict[str, str] = {}
STABLE = KNOWN = frozenset[str]()
