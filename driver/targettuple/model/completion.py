"""A draft on its way to a tuple: the tools that a family's rules work with."""

from __future__ import annotations

from ..errors import TargetError
from .draft import Draft
from .features import NONE, split_edit
from .field import show
from .origin import DEFAULT, TRIPLE, UNASKED, Origin
from .toolchain import holds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from .draft import Edit
    from .family import Cpu
    from .field import Value
    from .toolchain import Toolchain


class Completion(Draft):
    """A private copy of a draft, with a toolchain to fill it from."""

    def __init__(self, draft: Draft, toolchain: Toolchain) -> None:
        self._adopt(draft)
        self.toolchain = toolchain
        self.gcc = toolchain.dialect == "gcc"
        # A complete tuple may have come from either compiler, so one's own limits cannot refuse it.
        self.stored = any(name == NONE for name, _, _ in self.feature_edits)
        self.features: frozenset[str] = frozenset()
        self.problems: list[str] = []
        self.beyond_llvm: list[str] = []
        self._offers = toolchain.offers(draft.family)

    def __getitem__(self, field: str) -> Any:
        """The value of a field or a fact, or None while it is unset."""
        return self.values.get(field)

    def cpu_row(self, name: str) -> Cpu:
        return self.cpus.get(name) or self.family.cpu(name, self.gcc)

    # Filling

    def offer(self, field: str) -> bool:
        """Let the toolchain's rules fill `field` if it is unset. Says whether it is now set."""
        if field in self.values:
            return True
        if field in self._offers and (found := self._matching(field)):
            self.set(field, *found[0])
            return True
        return False

    def offered(self, field: str, testing: tuple[str, ...] = ()) -> tuple[Value, Origin] | None:
        """The toolchain's default for `field`; with `testing`, by a rule on such a key."""
        found = self._matching(field, testing)
        return found[0] if found else None

    def offer_processor(self) -> None:
        """With neither `arch` nor `cpu` set, take whichever the later rule offers."""
        if "arch" not in self.values and "cpu" not in self.values:
            offers = {field: offer for field in ("arch", "cpu") if (offer := self.offered(field))}
            latest = max((origin.position for _, origin in offers.values()), default=0)
            for field, (value, origin) in offers.items():
                if origin.position == latest:
                    self.set(field, value, origin)

    def fill(self, field: str, value: Value = None, why: str = "") -> Any:
        """Settle `field`: as set, else by a rule, else `value` for `why`, else its default."""
        if field not in self.values and not (field in self._offers and self.offer(field)):
            self.values[field] = value if why else self.family.fields[field].default
            self.origins[field] = Origin("derived", why) if why else UNASKED
        return self.values[field]

    def require(self, field: str) -> Any:
        """Settle a field that has no default outside the toolchain's rules."""
        if not self.offer(field):
            raise TargetError(
                f"toolchain {self.toolchain.name} has no default {field} for this target; "
                f"give one with a flag or in a config"
            )
        return self.values[field]

    def fill_rest(self) -> None:
        values = self.values
        for field in self._offers:
            if field not in values and field in self.family.defaults:
                self.offer(field)
        self.values = self.family.defaults | values

    def derive(self, field: str, value: Value, why: str) -> None:
        """Give `field` the one value that the other fields allow."""
        if field not in self.values or self.values[field] != value:
            self.put(field, value, Origin("derived", why))

    def overrule(self, field: str, value: Value, why: str) -> None:
        """As `derive`, with a warning if that goes against what was asked for."""
        if self.asked(field) and self.values[field] != value:
            self.advise(f"{self.cite(field)} has no effect: {why}")
        self.derive(field, value, why)

    def drop(self, field: str) -> None:
        """Unset a field that a stronger request has made obsolete."""
        if field in self.origins:
            self.history.append((field, self.values.pop(field), self.origins.pop(field)))
            self.typed.pop(field, None)

    def keep_stronger(self, field: str, other: str) -> None:
        """Of two fields that say much the same, drop the one that was set more weakly."""
        for stronger, weaker in ((field, other), (other, field)):
            if weaker in self.origins and self.outranks(stronger, weaker):
                self.drop(weaker)

    def release_pins(self) -> None:
        """A complete config pins one processor's features. A stronger choice brings its own."""
        pins = [origin.layer for name, _, origin in self.feature_edits if name == NONE]
        if pins and pins[-1] < max(self.layer("arch"), self.layer("cpu")):
            self.feature_edits = [edit for edit in self.feature_edits if edit[2].layer > pins[-1]]
            for field in ("arch", "cpu", "tune", "fpu"):
                if self.layer(field) <= pins[-1]:
                    self.drop(field)

    def modifiers(self, field: str) -> list[str]:
        """What followed the value of `field`, as `crc` does in `armv8-a+crc`."""
        parts = str(self.typed.get(field, "")).lower().split(self.family.fields[field].separator)
        return [part for part in parts[1:] if part]

    def _matching(
        self, field: str, testing: tuple[str, ...] = (), *, every: bool = False
    ) -> list[tuple[Value, Origin]]:
        """The strongest offer that holds, if any, or every one."""
        values, found = self.values, []
        for predicates, when, value, origin in self._offers.get(field, ()):
            for key, allowed in predicates:
                if values.get(key, ...) not in allowed:
                    break
            else:
                if testing and not any(key in testing for key, _ in predicates):
                    continue
                if when is None or holds(when, values, self.family):
                    found.append((value, origin))
                    if not every:
                        break
        return found

    # Features

    def start_features(self, features: frozenset[str], why: str) -> None:
        """Begin with a CPU's or an architecture's features, and queue the toolchain's edits."""
        self.features = features
        self.origins["features"] = Origin("derived", why)
        if "features" not in self._offers:
            return
        for edit, origin in self._matching("features", every=True):
            name, on = split_edit(str(edit))
            if name == NONE or name in self.family.features:
                self.feature_edits.insert(0, (name, on, origin))

    def switch(self, feature: str, on: bool, origin: Origin) -> None:
        self.features = self.family.features.turn(self.features, feature, on)
        edit = feature if feature == NONE else "-+"[on] + feature
        self.history.append(("features", edit, origin))

    def edits_around(self, layer: int) -> tuple[list[Edit], list[Edit]]:
        """The feature edits from below `layer`, and the others."""
        edits, layer = self.feature_edits, max(layer, TRIPLE)
        return [e for e in edits if e[2].layer < layer], [e for e in edits if e[2].layer >= layer]

    def apply_feature_edits(self, edits: Iterable[Edit]) -> None:
        """Apply the last edit of each feature, in order: `-mdspr2 -mno-dspr2` leaves no DSP."""
        winners: dict[str, tuple[bool, Origin]] = {}
        for feature, on, origin in edits:
            if lost := winners.pop(feature, None):
                self.history.append(("features.lost", "-+"[lost[0]] + feature, lost[1]))
            winners[feature] = on, origin
        for feature, (on, origin) in winners.items():
            self.switch(feature, on, origin)

    # Strength

    def layer(self, field: str) -> int:
        """How strongly `field` is set; below every layer if it is unset."""
        return self.origins[field].layer if field in self.origins else DEFAULT - 1

    def outranks(self, field: str, other: str) -> bool:
        """Whether `field` was set by something stronger than `other` was."""
        return self.layer(field) > self.layer(other)

    def asked(self, field: str) -> bool:
        """Whether a flag, a config or a mutator set `field`."""
        return field in self.origins and self.origins[field].layer > TRIPLE

    # Diagnostics

    def cite(self, field: str) -> str:
        """A field as the user wrote it or, failing that, its value and who chose it."""
        origin = self.origins.get(field, UNASKED)
        if origin.layer > TRIPLE:
            return origin.text
        source = {
            "toolchain": f"the default of toolchain {self.toolchain.name}",
            "triple": f"from {origin.text}",
        }.get(origin.kind, origin.text)
        return f"{field.replace('_', ' ')} {show(self[field])} ({source})"

    def cite_feature(self, feature: str) -> str:
        """The last edit that decided `feature`, or else where the features began."""
        graph = self.family.features
        for field, value, origin in reversed(self.history):
            name = str(value)[1:]
            if field == "features" and name in graph and origin.layer >= TRIPLE:
                on = str(value)[0] == "+"
                if feature in (graph.needs(name) if on else graph.dependants(name)):
                    return origin.text
        return f"{feature} (from {self.origins['features'].text})"

    def refuse(self, problem: str) -> None:
        """Note that no such target exists. Validation goes on, to show every problem."""
        self.problems.append(problem)

    def conflict(self, first: str, second: str, why: str) -> None:
        self.refuse(f"{first} conflicts with {second}: {why}")

    def llvm_conflict(self, first: str, second: str, why: str) -> None:
        """A pair that only LLVM cannot compile for: an error to clang, and no backend to GCC."""
        problem = f"{first} conflicts with {second}: {why}"
        (self.beyond_llvm if self.gcc or self.stored else self.problems).append(problem)
        self.compiler_objects("clang", f"cannot compile for this: {why}")

    def advise(self, message: str) -> None:
        """Say that a request was overridden. GCC does so silently, so --strict must let it by."""
        (self.notes if self.gcc else self.warnings).append(message)

    def compiler_objects(self, dialect: str, objection: str) -> None:
        """Warn that a compiler rejects or misreads the line, if it is the chosen toolchain's."""
        if self.toolchain.dialect == dialect:
            self.warnings.append(f"{'GCC' if self.gcc else 'clang'} {objection}")
