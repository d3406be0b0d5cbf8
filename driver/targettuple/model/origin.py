"""Where a value came from, and how strong that makes it."""

from __future__ import annotations

# Layers, weakest first. Each config file takes the next number after FIRST_CONFIG.
DEFAULT = 0
TRIPLE = 1
FIRST_CONFIG = 2
COMMAND_LINE = 1_000_000


class Origin:
    """The flag, file line, triple part or rule behind a value."""

    __slots__ = ("kind", "layer", "position", "text")

    def __init__(self, kind: str, text: str, layer: int = DEFAULT, position: int = 0) -> None:
        self.kind = kind  # flag, config, triple, toolchain, derived, default or api
        self.text = text
        self.layer = layer
        self.position = position

    @property
    def flag(self) -> str:
        """The flag behind the value, if any, without the file and line that a config adds."""
        return self.text.partition(" ")[0] if self.kind == "flag" else ""

    def __repr__(self) -> str:
        return f"Origin({self.kind!r}, {self.text!r})"


UNASKED = Origin("default", "default")
