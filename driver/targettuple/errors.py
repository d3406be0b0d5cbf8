"""The two ways a request can fail, and the wording that their messages share."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

_LONGEST_LIST = 12


class Error(Exception):
    """The base of every error that targettuple raises. Each argument is one problem."""

    exit_status = 2

    def __str__(self) -> str:
        return "\n".join(self.args)


class TargetError(Error):
    """The request was understood, and no such target exists."""

    exit_status = 1


class UsageError(Error):
    """The command line or a file could not be understood."""


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that `word` is most likely a slip for."""
    from difflib import get_close_matches

    matches = get_close_matches(word[:80].lower(), sorted(choices), n=1, cutoff=cutoff)
    return matches[0] if matches else None


def remedy(word: str, choices: Iterable[str], otherwise: str = "see `targettuple --help`") -> str:
    """What to write in place of a word that is not among `choices`."""
    names = list(choices)
    close = nearest(word, names)
    if len(names) > _LONGEST_LIST or not names:
        return f"did you mean '{close}'?" if close else otherwise
    listing = ", ".join(names)
    return f"did you mean '{close}'? (choices: {listing})" if close else f"choices: {listing}"
