"""Fold what each release of each compiler says into one family's tables.

The family's tables hold all that any release knows, and the usual release has the last word.
A compiler's tables hold what it takes and where it differs, each fact once, under its releases.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from compilers import clang, parse_macros, using
from sweep.facts import is_of_the_target
from targettuple import families
from targettuple.families.small.rows import platform_in
from targettuple.model.compiler import BACKEND, RELEASES, USUAL_RELEASES, Takes
from targettuple.model.features import FeatureGraph

from .probes import CPU_ROWS, each
from .writer import Modules, Tables, literal, words

# These follow the tuple in every release, whatever its defaults.
_OF_FIELDS = {"__PIC__", "__pic__", "__PIE__", "__pie__", "__CHAR_UNSIGNED__"}


@dataclass
class Survey:
    """What one release says. Its `takes` has a row for each CPU, with every feature named."""

    takes: Takes
    modules: Modules = field(default_factory=dict)
    # Triples with flags, which between them show each macro that the family's rules define.
    lines: Sequence[str] = ()
    macros: frozenset[str] = frozenset()  # those that it is known to have besides


def table_of(tables: Tables, name: str) -> Any:
    return tables[name][2] if name in tables else {}


def graph_of(tables: Tables) -> FeatureGraph:
    return FeatureGraph(table_of(tables, "FEATURES"))


def modules(
    family: str,
    by_clang: Callable[[], Survey | None],
    by_gcc: Callable[[Tables], Survey],
    gcc_releases: Collection[int],
) -> Modules:
    """GCC is asked in terms of the tables that clang's answers make."""
    clangs = _surveys("clang", RELEASES["clang"], lambda: _with_macros(family, by_clang()))
    of_clang = _merged(list(clangs.values()))
    gccs = _surveys("gcc", gcc_releases, lambda: by_gcc(of_clang["tables"]))
    merged = _merged([*clangs.values(), *gccs.values()])
    macros = frozenset().union(*(survey.macros for survey in clangs.values()))
    of_each = {
        "clang": {n: _against(merged, survey, n, macros) for n, survey in clangs.items()},
        "gcc": {n: _with_own_rows(merged["tables"], survey.takes) for n, survey in gccs.items()},
    }
    comment = "What the compiler takes, under the releases that agree on it."
    annotation = "dict[tuple[int, ...], Takes]"
    return merged | {
        f"{dialect}_tables": {"RELEASES": (annotation, comment, _grouped(takes))}
        for dialect, takes in of_each.items()
        if takes
    }


def _surveys(
    dialect: str, releases: Collection[int], ask: Callable[[], Survey | None]
) -> dict[int, Survey]:
    """The usual release first, then the later ones, and then the earlier ones."""
    usual, found = USUAL_RELEASES[dialect], {}
    for release in sorted(releases, key=lambda n: (n < usual, abs(n - usual))):
        with using(dialect, release):
            if survey := ask():
                found[release] = survey
    return found


def _with_macros(family: str, survey: Survey | None) -> Survey | None:
    if not survey:
        return None

    def defined(line: str) -> set[str]:
        found = parse_macros(clang("-target", *line.split(), "-dM", "-E", "-x", "c", "-").stdout)
        return {name for name, value in found.items() if is_of_the_target(name, value)} - _OF_FIELDS

    answers = each(defined, [*survey.lines, *families.load(family).triples.split()])
    survey.macros = survey.macros.union(*answers.values())
    return survey


# The family's tables


def _merged(surveys: Sequence[Survey]) -> Modules:
    merged: Modules = {}
    for survey in surveys:
        for module, tables in survey.modules.items():
            for name, (annotation, comment, value) in tables.items():
                earlier = merged.setdefault(module, {}).get(name, (None, None, value))[2]
                merged[module][name] = annotation, comment, _with_new_rows(earlier, value)
    tables = merged["tables"]
    graph = graph_of(tables)
    cpus = {name: row for s in reversed(surveys) for name, row in s.takes.cpu_rows.items()}
    comment = "Processor -> (its architecture, if it has one; features; any core it is tuned as)."
    rows = {"CPUS": (CPU_ROWS, comment, dict(sorted(cpus.items()))), **tables}
    for name in rows.keys() & {"CPUS", "ARCHES"}:
        tidy = {key: _tidy(graph, row) for key, row in table_of(rows, name).items()}
        rows[name] = *rows[name][:2], tidy
    return merged | {"tables": rows}


def _with_new_rows(earlier: Any, later: Any) -> Any:
    if isinstance(earlier, frozenset):
        return earlier | later
    if isinstance(earlier, dict):
        return earlier | {key: row for key, row in later.items() if key not in earlier}
    return earlier


def _tidy(graph: FeatureGraph, row: tuple[str, ...]) -> tuple[str, ...]:
    return row[0], words(graph.roots(graph.of(row[1]))), *row[2:]


# Where one release differs from them


def _with_own_rows(tables: Tables, takes: Takes, unnamed: frozenset[str] = frozenset()) -> Takes:
    """`unnamed` are the features that a processor has, though this release has no word for them."""
    graph, usual = graph_of(tables), table_of(tables, "CPUS")

    def whole(row: tuple[str, ...], usual_row: tuple[str, ...]) -> tuple[str, ...]:
        features = graph.of(row[1]) | (graph.of(usual_row[1]) & unnamed)
        return _tidy(graph, (row[0], words(graph.supported(features)), *row[2:]))

    cpus = {name: whole(row, usual[name]) for name, row in takes.cpu_rows.items()}
    arches = table_of(tables, "ARCHES")
    return takes.replace(
        cpus=takes.cpus or frozenset(cpus),
        cpu_rows={name: row for name, row in cpus.items() if row != usual[name]},
        arch_features={
            name: whole(("", row), arches[name])[1] for name, row in takes.arch_features.items()
        },
    )


def _against(merged: Modules, survey: Survey, release: int, macros: frozenset[str]) -> Takes:
    tables, own = merged["tables"], survey.modules["tables"]

    def lacking(name: str) -> frozenset[str]:
        return frozenset(table_of(tables, name).keys() - table_of(own, name).keys())

    def differing(name: str) -> dict[Any, Any]:
        usual = table_of(tables, name)
        return {key: row for key, row in table_of(own, name).items() if row != usual[key]}

    is_older = release < USUAL_RELEASES["clang"]
    arches = {name: row[1] for name, row in table_of(own, "ARCHES").items()}
    takes = survey.takes.replace(arch_features=arches)
    takes = _with_own_rows(tables, takes, lacking("FEATURES") if is_older else frozenset())
    graph, own_graph = graph_of(tables), graph_of(own)
    lacks = lacking("FEATURES") | lacking("ARCHES") | lacking("PROFILES")
    of_macros = merged.get("macro_tables", {})
    rows = (row for name in of_macros for row in table_of(of_macros, name).values())
    has_no_backend = table_of(tables, "HAS_BACKEND") and not table_of(own, "HAS_BACKEND")
    return takes.replace(
        arch_features={
            name: row
            for name, row in takes.arch_features.items()
            if row != table_of(tables, "ARCHES")[name][1]
        },
        lacks=lacks | {BACKEND} if has_no_backend else lacks,
        needs={
            name: needs
            for name, (needs, _) in own_graph.rows.items()
            if own_graph.needs(name) != graph.needs(name) - lacking("FEATURES")
        },
        feature_flags=differing("FEATURE_FLAGS"),
        versions=differing("VERSIONS"),
        platforms=_own_platforms(tables, own),
        lacks_macros=macros - survey.macros - {*re.findall(r"\w+", " ".join(rows))},
        macro_rows=_own_macros(of_macros, survey, takes),
    )


def _own_macros(tables: Tables, survey: Survey, takes: Takes) -> dict[tuple[str, object], str]:
    """A row that the release lacks is empty, unless it is for a CPU that it would not be given."""
    found = {}
    for name in tables:
        own = table_of(survey.modules["macro_tables"], name)
        for key, row in table_of(tables, name).items():
            if own.get(key, "") != row and (key in own or name != "CPUS" or key in takes.cpus):
                found[name, key] = own.get(key, "")
    return {key: row for key, row in found.items() if row or key[0] != "ARCHES"}


def _own_platforms(tables: Tables, own: Tables) -> dict[Any, dict[str, object]]:
    """A small family's platforms, as changes to the usual release's.

    A row for no system changes every system, and any other row goes on from there.
    """

    def platform(some: Tables, key: Any) -> dict[str, Any]:
        rows = table_of(some, "PLATFORMS"), table_of(some, "VARIATIONS")
        return platform_in(*rows, *key).as_dict()

    plain = [(row.arch, row.endian, "", None) for row in table_of(own, "PLATFORMS")]
    varied = {
        (row.arch, row.endian, row.os, row.libc)
        for row in (*table_of(tables, "VARIATIONS"), *table_of(own, "VARIATIONS"))
    }
    found: dict[Any, dict[str, object]] = {}
    for key in (*plain, *sorted(varied, key=lambda key: (*key[:3], key[3] or ""))):
        so_far = platform(tables, key)
        for earlier in ((*key[:2], "", None), (*key[:3], None)):
            so_far |= found.get(earlier, {})
        if changes := {k: v for k, v in platform(own, key).items() if v != so_far[k]}:
            found[key] = changes
    return found


# Each fact once


def _grouped(takes: Mapping[int, Takes]) -> dict[tuple[int, ...], Takes]:
    having: dict[str, tuple[tuple[Any, ...], list[int]]] = {}
    for release in sorted(takes):
        for fact in _facts(takes[release]):
            having.setdefault(literal(fact), (fact, []))[1].append(release)
    groups: dict[tuple[int, ...], dict[str, Any]] = {}
    for (name, *rest), releases in having.values():
        group = groups.setdefault(tuple(releases), {})
        if len(rest) == 1:
            group[name] = group.get(name, frozenset()) | {*rest}
        elif name in ("values", "only_for"):
            lists = group.setdefault(name, {})
            lists[rest[0]] = lists.get(rest[0], frozenset()) | {rest[1]}
        else:
            group.setdefault(name, {})[rest[0]] = rest[1]
    order = sorted(groups, key=lambda releases: (-len(releases), releases))
    return {releases: Takes(**groups[releases]) for releases in order}


def _facts(takes: Takes) -> Iterator[tuple[Any, ...]]:
    for name, value in takes.as_dict().items():
        if isinstance(value, frozenset):
            yield from ((name, item) for item in sorted(value))
            continue
        for key in sorted(value, key=repr):
            if isinstance(value[key], frozenset):
                yield from ((name, key, item) for item in sorted(value[key]))
            else:
                yield name, key, value[key]
