"""Where a value came from, and how strong that makes it."""

from __future__ import annotations

# Layers, weakest first. Each config file takes the next number after FIRST_CONFIG.
UNSET = -1
DEFAULT = 0
TRIPLE = 1
FIRST_CONFIG = 2
COMMAND_LINE = 1_000_000


class Origin:
    """The flag, file line, triple part or rule behind a value.

    Completion reads only `layer`. The rest serves messages, `--explain` and the dialects.
    """

    __slots__ = ("flag", "kind", "layer", "position", "text")

    def __init__(
        self, kind: str, text: str, layer: int = DEFAULT, position: int = 0, flag: str = ""
    ) -> None:
        self.kind = kind  # flag, config, triple, toolchain, derived, default or api
        self.text = text
        self.layer = layer
        self.position = position
        self.flag = flag  # its usual spelling, if it is a flag

    def __repr__(self) -> str:
        return f"Origin({self.kind!r}, {self.text!r})"


UNASKED = Origin("default", "default")
