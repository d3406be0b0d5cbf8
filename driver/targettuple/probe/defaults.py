"""Put lines to a compiler, and find the rules by which its defaults differ from a profile's."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from ..emit import cc1
from ..errors import Error, UsageError
from ..model.family import AnyFamily
from ..model.target import Backend, Target
from ..model.toolchain import Rule, Toolchain
from ..pipeline.assemble import assemble
from ..pipeline.freeze import freeze
from ..pipeline.recover import draft_of_cc1
from ..read.line import Line
from ..read.triple import read_triple
from . import questions
from .compiler import Compiler, in_parallel
from .learning import Attempt, Observation, learn

Answered = tuple[list[str], Observation]


class Interview:
    def __init__(self, compiler: Compiler, family: AnyFamily, base: Toolchain) -> None:
        self.compiler, self.family, self.base = compiler, family, base
        self.answered: set[str] = set()  # the triples about which it said something
        self.layouts: dict[str, str] = {}  # its data layouts, by those that `base` gives instead
        self.warnings: list[str] = []
        self._asked: set[tuple[str, ...]] = set()

    def rules_for(self, triples: Sequence[str], in_depth: bool) -> list[Rule]:
        rules: list[Rule] = []
        seen: list[Answered] = []
        unexplained: list[Attempt] = []
        for more in filter(None, self._rounds(triples, in_depth)):
            seen += more
            found, unexplained = learn(self.base.with_rules(rules), [answer for _, answer in seen])
            rules += found
        self.answered.update(words[0] for words, _ in seen)
        for attempt in unexplained:
            line = next(" ".join(words) for words, one in seen if one is attempt.observation)
            self.warnings.append(f"no rule reproduces the {', '.join(attempt.wrong[:4])} of {line}")
        return rules

    def _rounds(self, triples: Sequence[str], in_depth: bool) -> Iterator[list[Answered]]:
        """The answers to learn the rules from, and then those that may be exceptions to them."""
        family, base = self.family, self.base
        if self.compiler.dialect == "gcc":
            yield self._ask_all(questions.opening(family, triples))
            return
        seen = self._ask_all([triple] for triple in triples)
        if not in_depth and not any(answer.under(base).wrong for _, answer in seen):
            yield seen
            return
        seen += self._ask_all(questions.on_other_systems(family, triples))
        seen += self._ask_all(questions.opening(family, triples))
        attempts = [answer.under(base) for _, answer in seen]
        cpus = {facts["cpu"] for one in attempts for facts in (one.ours, one.observation.truth)}
        changed = [words[0] for (words, _), one in zip(seen, attempts, strict=True) if one.wrong]
        more = (
            self._ask_all(questions.follow_ups(family, triples, changed, cpus)) if changed else []
        )
        yield seen + more
        # A CPU with other features may meet a platform that adds its own.
        odd = {words[1] for words, answer in more if answer.under(base).wrong == ["features"]}
        lines = ([triple, flag] for flag in sorted(odd) for triple in triples[2:])
        yield [(w, replace(answer, limits=("arch",))) for w, answer in self._ask_all(lines)]

    def _ask_all(self, lines: Iterable[list[str]]) -> list[Answered]:
        new = [line for line in dict.fromkeys(map(tuple, lines)) if line not in self._asked]
        self._asked.update(new)
        asked = list(map(list, new))
        answers = zip(asked, in_parallel(self._ask, asked), strict=True)
        return [(words, answer) for words, answer in answers if answer]

    def _ask(self, words: list[str]) -> Observation | None:
        """What the compiler gives for a line, unless we depart from it there anyway."""
        base, is_clang = self.base, self.compiler.dialect == "clang"
        ours: Target | None = None
        try:
            request = assemble(Line(words), base)[0]
            ours = freeze(request, base)
        except UsageError:
            raise
        except Error:
            if is_clang:
                return None
        if ours and (ours.warnings or ours.tuple.family != read_triple(words[0]).family):
            return None
        try:
            if is_clang:
                truth = self._of_clang(words, ours, ours.backend) if ours and ours.backend else None
            else:
                seen = self.compiler.observe_gcc(words[1:])
                truth = freeze(seen, base).tuple.as_dict() if seen else None
        except UsageError:
            raise
        except Error:
            return None
        return Observation(request, truth) if truth else None

    def _of_clang(self, words: list[str], ours: Target, backend: Backend) -> dict[str, Any] | None:
        """A cc1 line hides some fields, so only what differs from ours, read back alike, counts."""
        if not (module := self.compiler.observe_clang(*words)):
            return None
        theirs = freeze(draft_of_cc1(module.cc1, module.features), self.base)
        if theirs.backend and theirs.backend.data_layout == backend.data_layout:
            self.layouts.setdefault(backend.data_layout, module.data_layout)
        again = draft_of_cc1(cc1.arguments(backend), backend.features)
        seen, read_back = theirs.tuple.as_dict(), freeze(again, self.base).tuple.as_dict()
        truth = ours.tuple.as_dict() | {f: seen[f] for f in seen if seen[f] != read_back[f]}
        del truth["tune"]
        return truth
