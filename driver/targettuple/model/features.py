"""The one feature closure: on pulls in what a feature needs, off drops what needs it."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from typing import TypeAlias

    from .origin import Origin

    # Features, in order, and whether each is turned on.
    Changes: TypeAlias = Mapping[str, bool]

# As an edit, this turns everything off, so that the edits after it give the exact set.
NONE = "none"


class Edit:
    """A request to turn a feature on or off."""

    __slots__ = ("feature", "on", "origin")

    def __init__(self, feature: str, on: bool, origin: Origin) -> None:
        self.feature = feature
        self.on = on
        self.origin = origin


def read_edit(text: str) -> tuple[str, bool]:
    """The feature that `+name`, `-name` or `none` names, and whether it is turned on."""
    return (NONE, False) if text == NONE else (text[1:], text[0] == "+")


def spell_edit(feature: str, on: bool) -> str:
    """As LLVM and a config write it."""
    if on:
        return f"+{feature}"
    return NONE if feature == NONE else f"-{feature}"


def on(*features: str) -> dict[str, bool]:
    return dict.fromkeys(features, True)


def off(*features: str) -> dict[str, bool]:
    return dict.fromkeys(features, False)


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

    def changed(self, features: frozenset[str], changes: Changes) -> frozenset[str]:
        for name, on in changes.items():
            features = self.turn(features, name, on)
        return features

    def for_llvm(self, wanted: frozenset[str], implied: frozenset[str]) -> list[str]:
        """What to tell LLVM, which starts from `implied`, so that it ends with `wanted`."""
        return [*map("+".__add__, sorted(wanted)), *map("-".__add__, sorted(implied - wanted))]

    def description(self, name: str) -> str:
        return self.rows[name][1]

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

    def foundations(self, features: frozenset[str]) -> list[str]:
        """The fewest of `features` that take all the others with them when turned off, sorted."""
        return [name for name in sorted(features) if not (self.needs(name) - {name}) & features]
