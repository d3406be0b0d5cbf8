"""Rules as the lines of a profile."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..emit.yaml import sequence
from ..model.toolchain import Rule


def as_yaml(rules: Sequence[Rule]) -> Iterator[str]:
    yield "rules:" if rules else "rules: []"
    for rule in rules:
        match = ", ".join(f"{key}: {_choice(values)}" for key, values in rule.match.items())
        defaults = [f"{key}: {value}" for key, value in rule.defaults.items()]
        if rule.features:
            defaults.append(f"features: {sequence(rule.features)}")
        yield f"  - match: {{{match}}}"
        yield f"    defaults: {{{', '.join(defaults)}}}"


def _choice(values: Sequence[str]) -> str:
    return values[0] if len(values) == 1 else f"[{', '.join(values)}]"
