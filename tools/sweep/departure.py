"""How a departure says what we answer where we do not follow the compiler."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from .observe import Observation

# Values of the fact `outcome`.
ACCEPTED = "accepted"
REFUSED = "refused"
NO_BACKEND = "no backend"
WARNED = "refused, or accepted with a warning that names clang"

_MOST_REWRITES = 12

# Gives the compiler's answer to a line.
Ask = Callable[[Sequence[str]], Observation]


@dataclass(frozen=True)
class Departure:
    """A case that a rule recognises from a line and the compiler's answer, and our answer to it.

    `kind` and `name` are its section and row in docs/departures.md. It gives `line`, on which the
    compiler's answer must be ours, or `values`, or both.
    """

    kind: int
    name: str
    line: Sequence[str] = ()
    # Exact values by the name of the fact, with None for a macro that is not defined.
    values: Mapping[str, Any] = field(default_factory=dict)
    # Flags that `line` leaves out, and that we must report as unmodelled and pass on to clang.
    carried: Sequence[str] = ()

    def __post_init__(self) -> None:
        if not self.line and not self.values:
            raise ValueError(f"the departure '{self.name}' states no answer")


def refusal(name: str, kind: int = 2) -> Departure:
    """The compiler accepts the impossible, and we must not."""
    return Departure(kind, name, values={"outcome": REFUSED})


def without_backend(name: str, nearest: Sequence[str] = ()) -> Departure:
    """A real target that LLVM lacks. If clang refuses `nearest`, the line has some other fault."""
    return Departure(3, name, nearest, {"outcome": NO_BACKEND})


@dataclass(frozen=True)
class Meaning:
    """What a line means: the compiler's answer to an equivalent line, amended by exact values."""

    line: Sequence[str]
    answer: Observation
    values: Mapping[str, Any]
    departures: Sequence[Departure]

    @property
    def carried(self) -> list[str]:
        return [flag for departure in self.departures for flag in departure.carried]

    @property
    def outcome(self) -> str:
        stating = [departure for departure in self.departures if "outcome" in departure.values]
        if any(departure.values["outcome"] == REFUSED for departure in stating):
            return REFUSED
        if any(departure.values["outcome"] == WARNED for departure in stating):
            return WARNED
        # Here the compiler's error is the very one that says that it has no code generator.
        if any(not departure.line for departure in stating):
            return NO_BACKEND
        if "error" in self.answer:
            return REFUSED
        return NO_BACKEND if stating else ACCEPTED


def meaning_of(
    line: Sequence[str], ask: Ask, rules: Callable[[Sequence[str], Ask], Iterable[Departure]]
) -> Meaning:
    """Follow the departures from line to line. Nothing here looks at our own answer."""
    followed: list[Departure] = []
    for _ in range(_MOST_REWRITES):
        amendments = []
        for departure in rules(line, ask):
            if departure.line and list(departure.line) != list(line):
                followed.append(departure)
                line = departure.line
                break
            if departure.values.get("outcome") == WARNED:
                return Meaning(line, ask(line), departure.values, [*followed, departure])
            if departure.values:
                amendments.append(departure)
        else:
            # A rule that saw the line as it was typed knows more than one that saw it rewritten.
            values = {k: v for d in (*amendments, *reversed(followed)) for k, v in d.values.items()}
            return Meaning(line, ask(line), values, [*followed, *amendments])
    raise ValueError(f"the departures go round in a circle: {' '.join(line)}")
