"""Find the fewest, most general rules that make a base profile give what a compiler gave."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from ..errors import TargetError
from ..model.draft import Draft
from ..model.features import spell_edit
from ..model.platforms import group_of
from ..model.toolchain import Rule, Toolchain
from ..model.values import show
from ..pipeline.freeze import freeze

# What a rule may test, the likeliest causes first.
_KEYS = (
    "arch abi named.suffix object_format os.group libc cpu float_abi single_float bits "
    "named.bits named.arch vendor named.word"
).split()
_MOST_PREDICATES = 4
# The order in which fields decide each other; the rest follow, and the features come last.
_FIRST = ("endian", "abi", "arch", "cpu", "float_abi")


@dataclass
class Observation:
    request: Draft  # the triple and flags that the compiler was given
    truth: dict[str, Any]  # the fields that it showed
    limits: tuple[str, ...] = ()  # what any rule for it must test

    def facts(self) -> dict[str, Any]:
        return self.truth | self.request.values | {"os.group": group_of(self.truth["os"])}

    def wrong_under(self, toolchain: Toolchain) -> list[str]:
        try:
            ours = freeze(self.request, toolchain).tuple.as_dict()
        except TargetError:
            ours = {}
        wrong = [field for field, value in self.truth.items() if ours.get(field, ...) != value]
        return sorted(wrong, key=lambda field: (field == "features", (*_FIRST, field).index(field)))


def learn(
    base: Toolchain, observations: Sequence[Observation]
) -> tuple[list[Rule], list[Observation]]:
    """The rules, and the observations that no rule explains."""
    rules: list[Rule] = []
    wrong = [observation.wrong_under(base) for observation in observations]
    for index in range(len(observations)):
        while wrong[index] and (found := _best_rule(base, rules, observations, wrong, index)):
            rules.append(found[0])
            wrong = found[1]
    return _merged(rules), [o for o, fields in zip(observations, wrong, strict=True) if fields]


def _merged(rules: Sequence[Rule]) -> list[Rule]:
    """Neighbours that differ in one predicate's value say the same as one rule with a list."""
    merged = list(rules[:1])
    for rule in rules[1:]:
        last = merged[-1]
        differing = [key for key in last.match if last.match[key] != rule.match.get(key)]
        alike = (last.match.keys(), last.defaults, last.features) == (
            rule.match.keys(),
            rule.defaults,
            rule.features,
        )
        if alike and len(differing) == 1:
            either = {key: [*last.match[key], *rule.match[key]] for key in differing}
            merged[-1] = Rule(
                {**last.match, **either}, None, rule.defaults, rule.features, "probed"
            )
        else:
            merged.append(rule)
    return merged


def _best_rule(
    base: Toolchain,
    rules: list[Rule],
    observations: Sequence[Observation],
    wrong: list[list[str]],
    index: int,
) -> tuple[Rule, list[list[str]]] | None:
    """A rule that brings one observation closer and spoils none, and what is still wrong then."""
    failing = len(wrong[index]) == len(observations[index].truth)
    # Where the line fails outright, a default of our own is the likely cause.
    suspects = [f for rule in rules for f in rule.defaults] if failing else []
    for field in dict.fromkeys([*suspects, *wrong[index]]):
        for size in range(_MOST_PREDICATES + 1):
            found = []
            for rule in _candidates(base, rules, observations[index], field, size):
                toolchain = base.with_rules([*rules, rule])
                if len(observations[index].wrong_under(toolchain)) >= len(wrong[index]):
                    continue
                if (after := _without_harm(toolchain, observations, wrong)) is not None:
                    found.append((rule, after))
            if found:
                return min(found, key=lambda pair: sum(map(len, pair[1])))
    return None


def _candidates(
    base: Toolchain, rules: list[Rule], observation: Observation, field: str, size: int
) -> Iterator[Rule]:
    facts = observation.facts()
    defaults, edits = {field: show(observation.truth[field])}, []
    if field == "features":
        try:
            ours = freeze(observation.request, base.with_rules(rules)).tuple.features
        except TargetError:
            return
        defaults = {}
        theirs = frozenset(observation.truth[field])
        edits = [spell_edit(name, True) for name in sorted(theirs - ours)]
        edits += [spell_edit(name, False) for name in sorted(ours - theirs)]
    # A float ABI goes with a platform: a processor could explain it only by chance.
    barred = _FIRST if field == "float_abi" else (field,)
    for keys in combinations([key for key in _KEYS if key in facts and key not in barred], size):
        match = {key: [show(facts[key])] for key in ("family", *observation.limits, *keys)}
        yield Rule(match, None, defaults, edits, "probed")


def _without_harm(
    toolchain: Toolchain, observations: Sequence[Observation], before: list[list[str]]
) -> list[list[str]] | None:
    after = []
    for observation, wrong in zip(observations, before, strict=True):
        after.append(observation.wrong_under(toolchain))
        if after[-1] and (not wrong or len(after[-1]) > len(wrong)):
            return None
    return after
