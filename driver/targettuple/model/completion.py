"""A draft on its way to a tuple: the tools that a family's rules work with.

A rule gives a field a value with `fill` if the user may choose another, and with `force` if not.
"""

from __future__ import annotations

from ..errors import TargetError
from .draft import Draft
from .features import NONE, Edit, read_edit, spell_edit
from .machine import TargetTuple
from .origin import TRIPLE, UNASKED, UNSET, Origin
from .problem import Feature
from .toolchain import holds
from .values import show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import TypeVar

    from .family import Cpu
    from .field import Field, Key
    from .problem import Problem, Subject
    from .toolchain import Offer, Toolchain

    T = TypeVar("T")

_ARCH, _CPU = TargetTuple.arch, TargetTuple.cpu


class Completion(Draft):
    """A private copy of a draft, with a toolchain to fill it from."""

    def __init__(self, draft: Draft, toolchain: Toolchain) -> None:
        self._adopt(draft)
        self.toolchain = toolchain
        self.features: frozenset[str] = frozenset()
        self.problems: list[str] = []
        self.overridden: list[str] = []  # a message for each request that had no effect
        self._switched: list[Edit] = []
        self._offers = toolchain.offers(draft.family)
        self.compiler = toolchain.compiler(draft.family)
        self.clang = toolchain.compiler(draft.family, "clang")

    def cpu_row(self, name: str) -> Cpu:
        return self.cpus.get(name) or self.family.cpu(name, self.compiler)

    # Fields

    def fill(self, field: Field[T], usual: T | None = None, why: str = "") -> T:
        """Keep a field's value, or take the profile's, or else `usual`, or else the row's."""
        name, values = field.name, self.values
        if name in values:
            return values[name]  # type: ignore[no-any-return]
        row = self.family.fields[name]
        if name in self._offers and (offer := self.offered(field)):
            self.set(row, offer.text, offer.origin)
        elif why:
            values[name], self.origins[name] = usual, Origin("derived", why)
        elif row.default is not None or row.nullable:
            values[name], self.origins[name] = row.default, UNASKED
        else:
            raise TargetError(
                f"toolchain {self.toolchain.name} has no default {name} for this target; "
                f"give one with a flag or in a config"
            )
        return self[field]

    def force(self, field: Field[T], value: T, why: str, *, quietly: bool = False) -> None:
        """Give a field the only value possible, and tell a user who asked for another."""
        if self.values.get(field.name, ...) == value:
            return
        if not quietly and self.asked(field):
            self.overridden.append(f"{self.cite(field)} has no effect: {why}")
        self._put(field.name, value, Origin("derived", why))
        self.typed.pop(field.name, None)

    def offered(self, field: Key[object], testing: tuple[Key[object], ...] = ()) -> Offer | None:
        """The profile's default for a field; with `testing`, by a rule that tests such a key."""
        for offer in self._holding(field.name):
            if not testing or any(key.name in offer.tested for key in testing):
                return offer
        return None

    def fill_processor(self) -> None:
        """With neither `arch` nor `cpu` set, take whichever the toolchain's later rule gives."""
        if _ARCH not in self and _CPU not in self:
            offers = {field: offer for field in (_ARCH, _CPU) if (offer := self.offered(field))}
            latest = max((offer.origin.position for offer in offers.values()), default=0)
            for field, offer in offers.items():
                if offer.origin.position == latest:
                    self.set(field, offer.text, offer.origin)

    def fill_rest(self) -> None:
        defaults = self.family.defaults
        for name in self._offers:
            if name not in self.values and name in defaults:
                row = self.family.fields[name]
                if offer := self.offered(row):
                    self.set(row, offer.text, offer.origin)
        self.values = defaults | self.values

    def release_pins(self) -> None:
        """A complete config lists one processor's features. A stronger choice brings its own."""
        pinned = self.pinned_at()
        if pinned != UNSET and pinned < max(self.layer(_ARCH), self.layer(_CPU)):
            self.feature_edits = [e for e in self.feature_edits if e.origin.layer > pinned]
            for field in (_ARCH, _CPU, TargetTuple.tune, *self.family.of_the_processor):
                if self.layer(field) <= pinned:
                    self.drop(field)

    def _holding(self, name: str) -> Iterator[Offer]:
        """The offers whose rules match, the strongest first."""
        values = self.values
        for offer in self._offers.get(name, ()):
            for key, allowed in offer.predicates:
                if values.get(key, ...) not in allowed:
                    break
            else:
                if offer.when is None or holds(offer.when, values, self.family):
                    yield offer

    # Features

    def start_features(self, features: frozenset[str], why: str) -> None:
        """Begin with a CPU's or an architecture's features, and queue the toolchain's edits."""
        if "features" in self._offers and "features" not in self.origins:
            for offer in self._holding("features"):
                name, on = read_edit(offer.text)
                if name == NONE or name in self.family.features:
                    self.feature_edits.insert(0, Edit(name, on, offer.origin))
        self.features = features
        self.origins["features"] = Origin("derived", why)

    def switch(self, feature: str, on: bool, origin: Origin | str) -> None:
        """Turn a feature on or off now. A string is the reason for which a rule does so."""
        origin = Origin("derived", origin) if isinstance(origin, str) else origin
        self.features = self.family.features.turn(self.features, feature, on)
        if self.compiler.takes.needs and self.pinned_at() == UNSET:  # this release links more
            graph = self.family.graph_in(self.compiler)
            if on:
                self.features |= self.family.features.close(graph.needs(feature))
            elif feature != NONE:
                self.features = self.family.features.supported(
                    graph.turn(self.features, feature, on)
                )
        self._switched.append(Edit(feature, on, origin))
        self.history.append(("features", spell_edit(feature, on), origin))

    def apply(self, edits: Iterable[Edit]) -> None:
        for edit in self.winners(edits):
            self.switch(edit.feature, edit.on, edit.origin)

    def winners(self, edits: Iterable[Edit]) -> Iterable[Edit]:
        """The last edit of each feature, in order: `-mdspr2 -mno-dspr2` leaves no DSP."""
        found: dict[str, Edit] = {}
        for edit in edits:
            if lost := found.pop(edit.feature, None):
                self.history.append(
                    ("features.lost", spell_edit(lost.feature, lost.on), lost.origin)
                )
            found[edit.feature] = edit
        return found.values()

    def edits_around(self, layer: int) -> tuple[list[Edit], list[Edit]]:
        """The feature edits from below `layer`, and the others."""
        edits, layer = self.feature_edits, max(layer, TRIPLE)
        weaker = [edit for edit in edits if edit.origin.layer < layer]
        return weaker, [edit for edit in edits if edit.origin.layer >= layer]

    # Messages

    def refuse(self, problem: Problem) -> None:
        """Note that no such target exists. The work goes on, to show every problem."""
        self.problems.append(self.describe(problem))

    def describe(self, problem: Problem) -> str:
        return f"{' conflicts with '.join(map(self.cite, problem.subjects))}: {problem.why}"

    def cite(self, subject: Subject) -> str:
        """A field as the user wrote it or, failing that, its value and who chose it."""
        if isinstance(subject, Feature):
            return self._cite_feature(subject.name)
        if isinstance(subject, tuple):
            subject = next(filter(self.asked, subject), subject[-1])
        origin = self.origins.get(subject.name, UNASKED)
        if origin.layer > TRIPLE or subject is TargetTuple.features:
            return origin.text
        source = {
            "toolchain": f"the default of toolchain {self.toolchain.name}",
            "triple": f"from {origin.text}",
        }.get(origin.kind, origin.text)
        return f"{subject.name.replace('_', ' ')} {show(self.get(subject))} ({source})"

    def _cite_feature(self, feature: str) -> str:
        """The last edit that decided `feature`, or else where the features began."""
        graph = self.family.features
        for edit in reversed(self._switched):
            if edit.feature in graph and edit.origin.layer >= TRIPLE:
                reached = graph.needs if edit.on else graph.dependants
                if feature in reached(edit.feature):
                    return edit.origin.text
        return f"{feature} (from {self.origins['features'].text})"
