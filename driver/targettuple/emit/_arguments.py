"""What the formats that print a tool's arguments share."""

from __future__ import annotations

from ..errors import TargetError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

_PUNCTUATION = frozenset("-+=_.,:/@%")
_SPACE = "/**/"


def is_plain(word: str) -> bool:
    """Whether a word means itself to a shell and to make, unquoted."""
    return bool(word) and all(c.isalnum() or c in _PUNCTUATION for c in word)


def without_spaces(word: str) -> str:
    """In a type that we define, such as `unsigned long`, a comment serves for each space."""
    is_type = word.startswith("-D__") and "_TYPE__=" in word
    return word.replace(" ", _SPACE) if is_type else word


def one_line(words: Iterable[str]) -> str:
    """Arguments for `$(...)`, which splits and expands them, and leaves a backslash alone."""
    words = list(words)
    for word in words:
        _require_plain(without_spaces(word.replace("\\", "/")))
    return " ".join(map(without_spaces, words))


def plain_line(words: Iterable[str]) -> str:
    """Arguments that a build system will hand to a shell again."""
    words = list(map(without_spaces, words))
    for word in words:
        _require_plain(word)
    return " ".join(words)


def _require_plain(word: str) -> None:
    if not is_plain(word.replace(_SPACE, "") if word.startswith("-D__") else word):
        raise TargetError(
            f"{word!r} would not survive unquoted on a command line; remove its spaces and "
            f"special characters, or use --emit=make, cmake or meson"
        )


def refuse(tool: str, problems: Iterable[str]) -> None:
    if found := [f"{tool} cannot express {problem}" for problem in dict.fromkeys(problems)]:
        raise TargetError(*found)


def warn_of_unmodelled(tool: str, flags: Iterable[str], warnings: list[str]) -> None:
    if left_out := " ".join(flags):
        warnings.append(f"the options for {tool} leave out {left_out}")
