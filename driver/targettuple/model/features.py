"""The one feature closure: on pulls in what a feature needs, off drops what needs it."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

# As an edit, this turns everything off, so that the edits after it give the exact set.
NONE = "none"


def split_edit(edit: str) -> tuple[str, bool]:
    """The feature that `+name`, `-name` or `none` names, and whether it is turned on."""
    return (NONE, False) if edit == NONE else (edit[1:], edit[0] == "+")


class FeatureGraph:
    """A family's features. Each row is `name: (the features it needs, description)`."""

    def __init__(self, rows: Mapping[str, tuple[str, str]]) -> None:
        self.rows = rows
        self._needs: dict[str, frozenset[str]] = {}
        self._closed: dict[str, frozenset[str]] = {}
        self._dependants: dict[str, frozenset[str]] = {}

    def __contains__(self, name: str) -> bool:
        return name in self.rows

    def needs(self, name: str) -> frozenset[str]:
        """`name` and all that it needs, directly or not."""
        if name not in self._needs:
            found, pending = {name}, [name]
            while pending:
                fresh = set(self.rows[pending.pop()][0].split()) - found
                found |= fresh
                pending += fresh
            self._needs[name] = frozenset(found)
        return self._needs[name]

    def dependants(self, name: str) -> frozenset[str]:
        """`name` and all that needs it."""
        if name not in self._dependants:
            found = frozenset(other for other in self.rows if name in self.needs(other))
            self._dependants[name] = found
        return self._dependants[name]

    def close(self, names: Iterable[str]) -> frozenset[str]:
        return frozenset().union(*[self._needs.get(name) or self.needs(name) for name in names])

    def of(self, row: str) -> frozenset[str]:
        """The closure of a table's space-separated list."""
        if row not in self._closed:
            self._closed[row] = self.close(row.split())
        return self._closed[row]

    def turn(self, features: frozenset[str], name: str, on: bool) -> frozenset[str]:
        if on:
            return features | self.needs(name)
        return frozenset() if name == NONE else features - self.dependants(name)

    def edits(self, wanted: frozenset[str], implied: frozenset[str]) -> list[str]:
        """What to tell a tool that starts from `implied`, so that it ends with `wanted`."""
        return [*map("+".__add__, sorted(wanted)), *map("-".__add__, sorted(implied - wanted))]

    def supported(self, features: frozenset[str]) -> frozenset[str]:
        """Those of `features` that have all that they need among them."""
        return frozenset(name for name in features if self.needs(name) <= features)

    def roots(self, features: Iterable[str]) -> list[str]:
        """The fewest features whose closure holds all of `features`, sorted."""
        kept = set(features)
        for name in sorted(kept):
            if name in kept:
                kept -= self.needs(name) - {name}
        return sorted(kept)
