"""`diff`, `requires` and `list`. Their words are compiler flags, so they do without click."""

from __future__ import annotations

import os

from .. import api
from ..errors import Error, UsageError
from ..read.line import Line
from . import console, query

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..model.target import Target


def read(
    words: str | Sequence[str],
    toolchain: str | None = None,
    strict: bool = False,
    may_save: bool = False,
) -> Line:
    try:
        line = api.read_line(words)
    except Error as problem:  # status 1 is an answer here
        raise UsageError(*problem.args) from None
    if options := line.output_options(besides=["output"] if may_save else []):
        raise UsageError(f"{options[0]} has no use in a line that only names a target; remove it")
    line.fallback_toolchain = toolchain
    line.strict = line.strict or strict
    return line


def resolve(line: Line) -> Target:
    """For a command whose status 1 is an answer, no target means that it could not tell."""
    try:
        target = api.resolve_line(line)
    except Error as problem:
        raise UsageError(*problem.args) from None
    console.report("note", target.notes)
    console.report("warning", target.warnings)
    return target


def diff(words: Sequence[str]) -> int:
    from ..compare import diff as comparing

    texts, options = _lines_and_options(words)
    if len(texts) != 2 or options.emit not in (None, "text", "json"):
        raise UsageError(
            "diff takes two lines, each in quotes, and --emit=text or json; "
            "see `targettuple diff --help`"
        )
    targets = [resolve(read(text, options.toolchain, options.strict)) for text in texts]
    found = comparing.differences(*targets)
    if options.emit == "json":
        import json

        console.write(json.dumps(comparing.document(targets, found), indent=2))
    elif found:
        console.write(comparing.table(targets, found))
    return int(bool(found))


def _lines_and_options(words: Sequence[str]) -> tuple[list[str], Line]:
    texts: list[str] = []
    options: list[str] = []
    rest = iter(words)
    for word in rest:
        if word in ("--emit", "--toolchain"):
            options += word, next(rest, "")
        elif word == "--strict" or (
            word.startswith(("--emit=", "--toolchain=")) and not is_line(word)
        ):
            options.append(word)
        elif word != "--":
            texts.append(word)
    return texts, Line(options)


def is_line(word: str) -> bool:
    """Whether a word that begins with one of our options is a whole line in quotes."""
    option, _, value = word.partition("=")
    return option in ("--toolchain", "--emit") and " " in value and not os.path.exists(value)


def requires(words: Sequence[str]) -> int:
    from ..compare.requires import satisfies

    expression, *flags = words
    warnings: list[str] = []
    line = read(flags)
    holds = satisfies(resolve(line), expression, warnings)
    if warnings and line.strict:
        raise UsageError(*(f"{warning} [--strict]" for warning in warnings))
    console.report("warning", warnings)
    return int(not holds)


def list_(words: Sequence[str]) -> int:
    from .listing import listing

    what, *flags = words
    line = read(flags, may_save=True)
    query.deliver(line, "\n".join(listing(what, line)))
    return 0


COMMANDS = {"diff": diff, "requires": requires, "list": list_}
