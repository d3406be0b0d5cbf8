"""`probe`: a profile that reproduces a real compiler's defaults, and lists what it takes."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import dataclass

from .. import families
from ..emit import Output
from ..emit.yaml import scalar, sequence
from ..errors import UsageError
from ..model.toolchain import Rule
from ..read import profiles
from ..read.triple import read_triple
from . import installation
from .clang import ClangAbilities
from .compiler import Compiler
from .defaults import Interview
from .gcc import GccAbilities
from .rules import as_yaml

_BASES = {"clang": profiles.BASE, "gcc": "gcc"}


@dataclass
class _Findings:
    """What a compiler says about one family."""

    rules: list[Rule]
    takes: list[str]  # lines of YAML
    warnings: list[str]


def probe(
    program: str, triples: Sequence[str] = (), progress: Callable[[int, int], None] | None = None
) -> Output:
    """`progress` is told how many families are done, and of how many."""
    compiler = Compiler(program)
    asked = _triples_by_family(compiler, triples)
    if len(asked) == 1:
        found = [_question(compiler, *asked.popitem(), triples)]
    else:
        with ProcessPoolExecutor() as pool:
            jobs = [pool.submit(_question, compiler, *item, triples) for item in asked.items()]
            for done, job in enumerate(as_completed(jobs), 1):
                if job.exception():
                    pool.shutdown(cancel_futures=True)
                    job.result()
                if progress:
                    progress(done, len(jobs))
        found = [job.result() for job in jobs]
    takes = [line for findings in found for line in findings.takes]
    lines = [
        *_head(compiler),
        *as_yaml([rule for findings in found for rule in findings.rules]),
        *(["takes:", *takes] if takes else []),
    ]
    return Output("\n".join(lines), tuple(text for findings in found for text in findings.warnings))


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


def _question(
    compiler: Compiler, name: str, triples: Sequence[str], wanted: Sequence[str]
) -> _Findings:
    """Answers are held against the bundled release that is nearest to the compiler's."""
    family = families.load(name)
    bundled = family.compiler(compiler.dialect, compiler.release)
    base = profiles.load(profiles.bundled(_BASES[compiler.dialect]))
    base = base.at_release(compiler.dialect, bundled.release)
    interview = Interview(compiler, family, base)
    rules = interview.rules_for(triples, in_depth=bool(wanted))
    warnings = interview.warnings + [
        f"'{compiler.program}' says nothing usable about {triple}"
        for triple in wanted
        if triple in triples and triple not in interview.answered
    ]
    if compiler.dialect == "gcc":
        takes = GccAbilities(compiler, family, base).as_yaml(warnings)
    else:
        takes = ClangAbilities(compiler, family, base, interview.layouts).as_yaml(warnings)
    return _Findings(rules, [*takes], warnings)


def _head(compiler: Compiler) -> Iterator[str]:
    built = [families.load(name) for name in compiler.backends() if name in families.names()]
    yield f"description: {scalar(compiler.version)}"
    yield f"extends: {_BASES[compiler.dialect]}"
    yield f"release: {compiler.release}"
    yield f"default_triple: {scalar(compiler.triple)}"
    yield f"compiler: {scalar(compiler.program)}"
    if more := [family.name for family in built if not family.in_upstream_llvm]:
        yield f"more_backends: {sequence(more)}"
    if compiler.dialect == "gcc":
        yield from _installation(compiler)


def _installation(gcc: Compiler) -> Iterator[str]:
    is_bare_metal = read_triple(gcc.triple).named["named.os"] == "none"
    found, libc = installation.survey(gcc, is_bare_metal), gcc.file("libc.so.6")
    root = os.path.dirname(os.path.dirname(os.path.realpath(libc)))
    if os.path.isabs(libc) and os.path.basename(root) == gcc.triple:
        yield f"loader_root: {scalar(root)}"
    yield from installation.as_yaml(found)
