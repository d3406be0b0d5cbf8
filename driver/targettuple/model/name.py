"""What a triple says, once it has been read."""

from __future__ import annotations

from .record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from .field import Value


class Arch(Record):
    """A family's reading of a triple's first part, given the ABI suffix of its last."""

    # Fields that the name fixes, such as little-endian in `mipsel`.
    states: Mapping[str, Value]
    # What it only suggests. Rules see these, and what it states, as `named.*`.
    suggests: Mapping[str, Value]
    # What clang does wrong with this name, if anything.
    misread: str = ""


class Name(Record):
    """A triple, read once. Only the spelling of the backend's triple looks at `parts` again."""

    text: str
    family: str
    parts: tuple[str, ...]  # in LLVM's order: architecture, vendor, OS, environment
    states: Mapping[str, Value]
    named: Mapping[str, Value]
    suffix: str  # the ABI suffix of the environment, such as `eabihf`
    llvm_environment: bool  # whether LLVM knows the environment by that spelling
    misread: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    # It names no system or environment that we know, so it may not be meant as a triple at all.
    is_vague: bool = False
