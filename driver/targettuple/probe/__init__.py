"""`probe`: a profile that reproduces a real compiler's defaults."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

from .. import families
from ..emit import Output, cc1
from ..emit.yaml import scalar, sequence
from ..errors import Error, UsageError
from ..model.family import AnyFamily
from ..model.target import Target
from ..model.toolchain import Rule, Toolchain
from ..pipeline.assemble import assemble
from ..pipeline.freeze import freeze
from ..pipeline.recover import draft_of_cc1
from ..read import profiles
from ..read.line import Line
from ..read.triple import read_triple
from . import installation, questions
from .abilities import Abilities
from .compiler import Compiler
from .learning import Observation, learn

Answered = tuple[list[str], Observation]

_BASES = {"clang": profiles.BASE, "gcc": "gcc"}


def probe(program: str, triples: Sequence[str] = ()) -> Output:
    compiler = Compiler(program)
    base = profiles.load(profiles.bundled(_BASES[compiler.dialect]))
    rules: list[Rule] = []
    warnings = []
    for family, names in _triples_by_family(compiler, triples).items():
        seen: list[Answered] = []
        unexplained: list[Observation] = []
        for more in _interview(compiler, base, families.load(family), names):
            seen += more
            found, unexplained = learn(base.with_rules(rules), [answer for _, answer in seen])
            rules += found
        for words, answer in seen:
            if any(answer is other for other in unexplained):
                fields = ", ".join(answer.wrong_under(base.with_rules(rules))[:4])
                warnings.append(f"no rule reproduces the {fields} of {' '.join(words)}")
        for triple in set(triples).intersection(names) - {words[0] for words, _ in seen}:
            warnings.append(f"'{program}' says nothing usable about {triple}")
    lines = [*_profile(compiler, base, rules), *_abilities(compiler, base, warnings)]
    return Output("\n".join(lines), tuple(warnings))


def _abilities(compiler: Compiler, base: Toolchain, warnings: list[str]) -> Iterator[str]:
    family = families.load(read_triple(compiler.triple).family)
    bundled = family.compiler(compiler.dialect)
    if compiler.dialect == "gcc" and (found := Abilities(compiler, family, base)).are_news():
        yield f"release: {compiler.release}"
        yield from found.as_yaml(warnings)
    elif compiler.release != bundled.release and bundled.is_known:
        warnings.append(
            f"only the defaults of '{compiler.program}' were learned; its CPUs, flags and data "
            f"layouts are taken to be those of {bundled.title}"
        )


def _triples_by_family(compiler: Compiler, asked: Sequence[str]) -> dict[str, list[str]]:
    if compiler.dialect == "gcc":
        if others := [triple for triple in asked if triple != compiler.triple]:
            raise UsageError(
                f"a GCC has one target, here {compiler.triple}; remove -target {others[0]}"
            )
        return {read_triple(compiler.triple).family: [compiler.triple]}
    # The well-known triples keep a rule from being wider than the compiler's own.
    wanted = {read_triple(triple).family for triple in asked}
    grouped: dict[str, list[str]] = {}
    for triple in dict.fromkeys([*families.known_triples(), *asked]):
        family = read_triple(triple).family
        if not asked or family in wanted:
            grouped.setdefault(family, []).append(triple)
    return grouped


def _interview(
    compiler: Compiler, base: Toolchain, family: AnyFamily, triples: Sequence[str]
) -> Iterator[list[Answered]]:
    """The answers to learn the rules from, and then those that may be exceptions to them."""

    def answered(lines: Iterable[list[str]]) -> list[Answered]:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            pairs = pool.map(lambda words: (words, _ask(compiler, base, words)), lines)
            return [(words, answer) for words, answer in pairs if answer]

    seen = answered(questions.opening(family, triples))
    if compiler.dialect == "gcc":
        yield seen
        return
    seen += answered(questions.on_other_systems(family, triples))
    alone = {words[0]: answer for words, answer in seen if len(words) == 1}
    differs = any(answer.wrong_under(base) for answer in alone.values())
    more = answered(questions.follow_ups(family, list(alone))) if differs else []
    yield seen + more
    # A CPU with other features may meet a platform that adds its own.
    if odd := {words[1] for words, answer in more if answer.wrong_under(base) == ["features"]}:
        exceptions = answered([triple, flag] for flag in sorted(odd) for triple in triples[2:])
        yield [(words, replace(answer, limits=("arch",))) for words, answer in exceptions]


def _ask(compiler: Compiler, base: Toolchain, words: list[str]) -> Observation | None:
    """What the compiler gives for a line, unless it is one on which we depart from it anyway."""
    try:
        request = assemble(Line(words), base)[0]
        ours = freeze(request, base)
    except UsageError:
        raise
    except Error:
        ours = None
        if compiler.dialect == "clang":
            return None
    if ours and (ours.warnings or ours.tuple.family != read_triple(words[0]).family):
        return None
    try:
        seen = compiler.observe(words[0], words[1:])
        truth = seen and freeze(seen, base).tuple.as_dict()
        if truth and ours and compiler.dialect == "clang":
            truth = _as_changes(truth, ours, base)
    except UsageError:
        raise
    except Error:
        return None
    return Observation(request, truth) if truth else None


def _as_changes(seen: dict[str, Any], ours: Target, base: Toolchain) -> dict[str, Any] | None:
    """A cc1 line hides some fields, so only what differs from ours, read back alike, counts."""
    if ours.backend is None:
        return None
    again = draft_of_cc1(cc1.arguments(ours.backend), ours.backend.features)
    read_back = freeze(again, base).tuple.as_dict()
    truth = ours.tuple.as_dict() | {f: value for f, value in seen.items() if value != read_back[f]}
    del truth["tune"]
    return truth


def _choice(values: Sequence[str]) -> str:
    return values[0] if len(values) == 1 else f"[{', '.join(values)}]"


def _installation(compiler: Compiler) -> Iterator[str]:
    if compiler.dialect == "gcc":
        is_bare_metal = read_triple(compiler.triple).named["named.os"] == "none"
        found = installation.survey(compiler, is_bare_metal)
        root = os.path.dirname(os.path.dirname(os.path.realpath(compiler.file("libc.so.6"))))
        if os.path.isabs(compiler.file("libc.so.6")) and os.path.basename(root) == compiler.triple:
            yield f"loader_root: {scalar(root)}"
        yield from installation.as_yaml(found)


def _profile(compiler: Compiler, base: Toolchain, rules: Sequence[Rule]) -> list[str]:
    built = [families.load(name) for name in compiler.backends() if name in families.names()]
    more = [family.name for family in built if not family.in_upstream_llvm]
    lines = [
        f"description: {scalar(compiler.version)}",
        f"extends: {base.name}",
        f"default_triple: {scalar(compiler.triple)}",
        f"compiler: {scalar(compiler.program)}",
        *([f"more_backends: {sequence(more)}"] if more else []),
        *_installation(compiler),
        "rules:" if rules else "rules: []",
    ]
    for rule in rules:
        match = ", ".join(f"{key}: {_choice(values)}" for key, values in rule.match.items())
        defaults = [f"{key}: {value}" for key, value in rule.defaults.items()]
        if rule.features:
            defaults.append(f"features: {sequence(rule.features)}")
        lines += f"  - match: {{{match}}}", f"    defaults: {{{', '.join(defaults)}}}"
    return lines
