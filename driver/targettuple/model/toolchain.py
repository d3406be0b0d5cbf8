"""A toolchain profile: the rules that fill the fields which nobody set."""

from __future__ import annotations

from ..errors import TargetError
from .compiler import RELEASES, USUAL_RELEASES, nearest_release
from .origin import Origin
from .record import Record
from .values import numbers_of, show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterator, Mapping, Sequence
    from typing import Any, TypeAlias

    from .compiler import Compiler
    from .family import AnyFamily, Family
    from .installation import Installation
    from .values import Value

    Predicates: TypeAlias = tuple[tuple[str, Container[Value]], ...]

HOST = "<host>"


class Rule(Record):
    match: Mapping[str, Sequence[str]]
    when: str | None
    defaults: Mapping[str, str]
    features: Sequence[str]
    where: str


class _Since:
    """The releases from the earliest of some versions on."""

    def __init__(self, versions: Sequence[str]) -> None:
        self.first = min(map(numbers_of, versions))

    def __contains__(self, release: object) -> bool:
        return isinstance(release, str) and numbers_of(release) >= self.first


class Offer:
    """A rule's default for one field, or one of its feature edits, made ready for one family."""

    __slots__ = ("origin", "predicates", "tested", "text", "when")

    def __init__(self, text: str, rule: Rule, predicates: Predicates, origin: Origin) -> None:
        self.text = text
        self.predicates = predicates
        self.tested = rule.match
        self.when = rule.when
        self.origin = origin


class Toolchain:
    """A profile with everything that it extends folded in."""

    def __init__(
        self,
        name: str,
        description: str,
        dialect: str,
        releases: Mapping[str, int],
        default_triple: str | None,
        tools: Mapping[str, str],
        more_backends: Sequence[str],
        rules: Sequence[Rule],
        installation: Installation | None = None,
        takes: Mapping[str, Mapping[str, Any]] = {},
    ) -> None:
        self.name = name
        self.description = description
        self.dialect = dialect
        self.releases = releases  # by dialect, where one was named
        self.default_triple = default_triple
        self.tools = tools  # for build files: the compiler, and where its C library is
        self.more_backends = more_backends  # experimental ones, which upstream does not build
        self.rules = rules
        self.installation = installation
        self.takes = takes  # by family, what `probe` learned of its compiler
        self._at_releases: dict[tuple[str, int], Toolchain] = {}
        self._learned: dict[str, Compiler] = {}
        self._offers: dict[str, dict[str, list[Offer]]] = {}

    def with_rules(self, rules: Sequence[Rule]) -> Toolchain:
        """This profile, with more rules after its own."""
        head = self.name, self.description, self.dialect, self.releases, self.default_triple
        rest = self.installation, self.takes
        return Toolchain(*head, self.tools, self.more_backends, [*self.rules, *rules], *rest)

    def with_rule(self, rule: Rule, family: AnyFamily) -> Toolchain:
        """The same for one rule that is for `family`, with no other rule made ready again."""
        twin, offers = self.with_rules([rule]), dict(self.offers(family))
        for field, offer in [*_offers(rule, len(self.rules), family)][::-1]:
            offers[field] = [offer, *offers.get(field, ())]
        twin._offers[family.name] = offers
        return twin

    def at_release(self, dialect: str, release: int) -> Toolchain:
        if (dialect, release) not in self._at_releases:
            twin = self._at_releases[dialect, release] = self.with_rules(())
            twin.releases = {**self.releases, dialect: release}
            if (self.name, dialect) in (("llvm", "clang"), ("gcc", "gcc")):
                twin.name = f"{self.name}-{nearest_release(release, RELEASES[dialect])}"
        return self._at_releases[dialect, release]

    def compiler(self, family: Family[Any], dialect: str | None = None) -> Compiler:
        """Its own compiler, or another dialect's."""
        dialect = dialect or self.dialect
        bundled = family.compiler(dialect, self.releases.get(dialect))
        if dialect != self.dialect or family.name not in self.takes:
            return bundled
        if family.name not in self._learned:
            from .learned import learned_compiler

            release = self.releases.get(dialect, bundled.release)
            self._learned[family.name] = learned_compiler(bundled, release, self.takes[family.name])
        return self._learned[family.name]

    def offers(self, family: AnyFamily) -> Mapping[str, list[Offer]]:
        """By field, the defaults that the rules offer to `family`, the strongest first."""
        if family.name not in self._offers:
            offers: dict[str, list[Offer]] = {}
            for position, rule in reversed(list(enumerate(self.rules))):
                if self._is_for(rule, family):
                    for field, offer in _offers(rule, position, family):
                        offers.setdefault(field, []).append(offer)
            self._offers[family.name] = offers
        return self._offers[family.name]

    def _is_for(self, rule: Rule, family: AnyFamily) -> bool:
        match = rule.match
        if family.name not in match.get("family", (family.name,)):
            return False
        # A profile for GCC builds on the usual clang's rules, whichever clang compiles.
        releases = {**USUAL_RELEASES, self.dialect: self.compiler(family).release}
        return all(
            str(release) in match[name] for name, release in releases.items() if name in match
        )


def _offers(rule: Rule, position: int, family: AnyFamily) -> Iterator[tuple[str, Offer]]:
    predicates = tuple(
        (
            key,
            _Since(texts)
            if key == "os.since"
            else frozenset(family.read_fact(key, text) for text in texts),
        )
        for key, texts in rule.match.items()
        if key != "family" and key not in RELEASES
    )
    origin = Origin("toolchain", rule.where, position=position)
    for edit in reversed(rule.features):
        yield "features", Offer(edit, rule, predicates, origin)
    for field, text in rule.defaults.items():
        # A rule that names no family serves each one that has the field.
        if field in family.fields:
            yield field, Offer(text, rule, predicates, origin)


def lit_names(values: Mapping[str, Value], family: AnyFamily) -> Iterator[str]:
    """Each field as `field=value`, under each spelling of its value."""
    for key, value in values.items():
        aliases = family.fields[key].aliases if key in family.fields else {}
        yield f"{key}={show(value)}"
        yield from (f"{key}={alias}" for alias in aliases if aliases[alias] == value)


def holds(expression: str, values: Mapping[str, Value], family: AnyFamily) -> bool:
    """Whether a lit expression over `field=value` names is true of `values`."""
    from .expression import evaluate

    try:
        return evaluate(expression, set(lit_names(values, family)))
    except ValueError as problem:
        raise TargetError(str(problem)) from None
