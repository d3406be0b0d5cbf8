"""Find the fewest, most general rules that make a base profile give what a compiler gave."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

from ..errors import TargetError
from ..model.draft import Draft
from ..model.features import spell_edit
from ..model.platforms import group_of
from ..model.toolchain import Rule, Toolchain
from ..model.values import show
from ..pipeline.freeze import tuple_of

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

    @cached_property
    def facts(self) -> dict[str, Any]:
        return self.truth | self.request.values | {"os.group": group_of(self.truth["os"])}

    def under(self, toolchain: Toolchain) -> Attempt:
        try:
            ours = tuple_of(self.request, toolchain).as_dict()
        except TargetError:
            ours = {}
        wrong = [field for field, value in self.truth.items() if ours.get(field, ...) != value]
        wrong.sort(key=lambda field: (field == "features", (*_FIRST, field).index(field)))
        return Attempt(self, ours, wrong)


class Attempt(NamedTuple):
    """What some rules make of an observation."""

    observation: Observation
    ours: dict[str, Any]
    wrong: list[str]

    def may_meet(self, rule: Rule) -> bool:
        """A rule that holds neither of the compiler's answer nor of ours would change nothing."""
        facts = self.observation.facts
        return not self.ours or all(
            show(facts.get(key)) in values or (key in self.ours and show(self.ours[key]) in values)
            for key, values in rule.match.items()
        )


def learn(base: Toolchain, observations: Sequence[Observation]) -> tuple[list[Rule], list[Attempt]]:
    """The rules, and what they still get wrong."""
    rules: list[Rule] = []
    attempts = [observation.under(base) for observation in observations]
    for index in range(len(attempts)):
        while attempts[index].wrong and (found := _best_rule(base, rules, attempts, index)):
            rule, attempts = found
            rules.append(rule)
    return merged(rules), [attempt for attempt in attempts if attempt.wrong]


def merged(rules: Sequence[Rule]) -> list[Rule]:
    """Neighbours that differ in one predicate's value say the same as one rule with a list."""
    kept = list(rules[:1])
    for rule in rules[1:]:
        last = kept[-1]
        differing = [key for key in last.match if last.match[key] != rule.match.get(key)]
        same_effect = last.defaults == rule.defaults and last.features == rule.features
        if same_effect and last.match.keys() == rule.match.keys() and len(differing) == 1:
            either = {key: [*last.match[key], *rule.match[key]] for key in differing}
            kept[-1] = Rule({**last.match, **either}, None, rule.defaults, rule.features, "probed")
        else:
            kept.append(rule)
    return kept


def _best_rule(
    base: Toolchain, rules: list[Rule], attempts: list[Attempt], index: int
) -> tuple[Rule, list[Attempt]] | None:
    """A rule that brings one observation closer and spoils none, and the attempts with it."""
    attempt, so_far = attempts[index], base.with_rules(rules)
    # Where the line fails outright, a default of our own is the likely cause.
    suspects = [] if attempt.ours else [field for rule in rules for field in rule.defaults]
    order = list(range(len(attempts)))
    for field in dict.fromkeys([*suspects, *attempt.wrong]):
        for size in range(_MOST_PREDICATES + 1):
            found = []
            for rule in _candidates(attempt, field, size):
                toolchain = so_far.with_rule(rule, attempt.observation.request.family)
                if len(attempt.observation.under(toolchain).wrong) >= len(attempt.wrong):
                    continue
                if after := _without_harm(toolchain, attempts, order):
                    found.append((rule, after))
            if found:
                return min(found, key=lambda pair: sum(len(one.wrong) for one in pair[1]))
    return None


def _candidates(attempt: Attempt, field: str, size: int) -> Iterator[Rule]:
    observation = attempt.observation
    facts = observation.facts
    defaults, edits = {field: show(observation.truth[field])}, []
    if field == "features":
        if not attempt.ours:
            return
        defaults, ours, theirs = {}, {*attempt.ours[field]}, {*observation.truth[field]}
        edits = [spell_edit(name, True) for name in sorted(theirs - ours)]
        edits += [spell_edit(name, False) for name in sorted(ours - theirs)]
    # A float ABI goes with a platform: a processor could explain it only by chance.
    barred = _FIRST if field == "float_abi" else (field,)
    for keys in combinations([key for key in _KEYS if key in facts and key not in barred], size):
        match = {key: [show(facts[key])] for key in ("family", *observation.limits, *keys)}
        yield Rule(match, None, defaults, edits, "probed")


def _without_harm(toolchain: Toolchain, before: list[Attempt], order: list[int]) -> list[Attempt]:
    """The attempts under `toolchain`, or none if its last rule makes one of them worse.

    That one then moves to the front of `order`, as the likeliest to rule out the next rule too.
    """
    after, rule = before.copy(), toolchain.rules[-1]
    for index in order:
        if before[index].may_meet(rule):
            after[index] = before[index].observation.under(toolchain)
            if len(after[index].wrong) > len(before[index].wrong):
                order.remove(index)
                order.insert(0, index)
                return []
    return after
