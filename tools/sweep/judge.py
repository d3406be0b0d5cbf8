"""Decide whether we agree with clang on one line, as docs/departures.md defines agreement."""

from __future__ import annotations

import shlex
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Protocol

import targettuple
from targettuple import Target, families

from . import foreign, systems
from .departure import ACCEPTED, Ask, Departure, Meaning, meaning_of
from .effects import build_options, compare_effects, compare_objects
from .facts import Differences, Facts, compare_facts, expected_facts, resolve
from .lines import to_cc1
from .objects import check_object
from .observe import Answers, Observation, observe_clang

__all__ = ["Judge", "Subject", "Verdict", "compare_objects"]


class Subject(Protocol):
    """What a family's module in this folder provides."""

    draw: Callable[..., list[str]]

    def departures(self, line: Sequence[str], ask: Ask) -> Iterator[Departure]: ...
    def implied(self, facts: Facts, features: set[str]) -> set[str]: ...


@dataclass
class Verdict:
    line: Sequence[str]
    rejected: bool = False  # by the compiler, as the line was typed
    expected: Facts = field(default_factory=dict)
    departures: list[Departure] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # documented limits that the line met
    differences: Differences = field(default_factory=dict)


class Judge:
    def __init__(self, subject: Subject, clang: str, toolchain: str, answers: Answers) -> None:
        self.subject = subject
        self.clang = clang
        self.toolchain = toolchain
        self.answers = answers

    def __call__(self, line: Sequence[str]) -> Verdict:
        meaning = meaning_of(line, self._ask, self._departures)
        own = self._ask(line)
        verdict = Verdict(line, "error" in own, expected_facts(meaning))
        if _departs(meaning, Meaning(line, own, {}, ())):
            verdict.departures += meaning.departures
        ours = resolve(line, self.toolchain)
        verdict.differences = compare_facts(ours, verdict.expected, self.subject.implied)
        if not isinstance(ours, str) and ours.backend and meaning.outcome == ACCEPTED:
            verdict.differences |= check_object(ours, meaning.answer["object"], meaning.values)
            verdict.differences |= self._by_cc1(ours, meaning)
            verdict.differences |= self._by_driver(ours, meaning, verdict.notes)
            if meaning.answer["function"] != "floats":
                verdict.notes.append(f"judged on the function `{meaning.answer['function']}`")
        return verdict

    def _ask(self, line: Sequence[str]) -> Observation:
        return self.answers.ask(observe_clang, self.clang, "--no-default-config", *line)

    def _departures(self, line: Sequence[str], ask: Ask) -> Iterator[Departure]:
        yield from foreign.departures(line, ask)
        yield from self.subject.departures(line, ask)
        yield from systems.departures(line, ask)

    def _by_cc1(self, ours: Target, meaning: Meaning) -> Differences:
        """A flag that the tuple does not hold may change the instructions, though no other fact."""
        left_out = _left_out_of_cc1(ours)
        whole = [*meaning.line, *(flag for flag in meaning.carried if flag not in left_out)]
        plain = self._ask([word for word in whole if word not in left_out])
        if "error" in plain:
            return {"--emit=cc1 outcome": (ACCEPTED, plain["error"])}
        options = *shlex.split(targettuple.render(ours, "cc1").text), *build_options(plain)
        built = self.answers.ask(observe_clang, self.clang, "-cc1", *options)
        wanted = self._ask(whole) | {key: plain[key] for key in ("instructions", "function")}
        return _against("cc1", built, wanted, meaning)

    def _by_driver(self, ours: Target, meaning: Meaning, notes: list[str]) -> Differences:
        try:
            target, *options = targettuple.render(ours, "clang").text.split()
        except targettuple.TargetError as problem:
            # A line that clang reads rightly is proof that its driver can express the target.
            if not meaning.departures:
                return {"--emit=clang outcome": (str(problem), ACCEPTED)}
            notes.append("--emit=clang says that it cannot")
            return {}
        triple = target.removeprefix("--target=")
        built = self._ask(["-target", triple, *options, *to_cc1(*build_options(meaning.answer))])
        return _against("clang", built, self._ask([*meaning.line, *meaning.carried]), meaning)


def _left_out_of_cc1(ours: Target) -> set[str]:
    family = families.load(ours.tuple.family)
    kept = (f for f in ours.carried if f[0] != "-Xclang" and not family.front_end_options(f[0]))
    return {word for flag in kept for word in flag}


def _against(
    emitter: str, built: Observation, wanted: Observation, meaning: Meaning
) -> Differences:
    """Given our options, clang may repeat a fault of its own, or give the value stated for it."""
    return {
        f"--emit={emitter} {fact}": pair
        for fact, pair in compare_effects(built, wanted).items()
        if fact not in meaning.values or pair[0] != meaning.values[fact] or fact == "outcome"
    }


def _departs(meaning: Meaning, as_typed: Meaning) -> bool:
    """A rule may recognise a line on which clang happens to be right."""

    def stated(facts: Facts) -> Facts:
        return {name: value for name, value in facts.items() if value is not None}

    if stated(expected_facts(meaning)) != stated(expected_facts(as_typed)):
        return True
    return meaning.outcome == ACCEPTED and bool(compare_effects(meaning.answer, as_typed.answer))
