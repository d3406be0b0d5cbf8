"""Shell completion of options, target flags and their values, through click's shell scripts."""

from __future__ import annotations

from collections.abc import Iterable

from click.shell_completion import CompletionItem, ShellComplete, get_completion_class

from .. import emit, families
from ..errors import Error, UsageError
from ..model.family import AnyFamily
from ..model.field import GIVEN
from ..pipeline.assemble import assemble
from ..read import places
from ..read.line import Line
from ..read.options import BY_SPELLING, COMMANDS
from . import console
from .commands import SCHEMAS, cli
from .listing import SUBJECTS
from .main import COMPLETION_VARIABLE, PROGRAM


def complete(instruction: str) -> int:
    name, _, action = instruction.partition("_")
    shell = get_completion_class(name)
    if shell is None or action not in ("source", "complete"):
        raise UsageError(f"{COMPLETION_VARIABLE} must be bash_source, zsh_source or fish_source")
    script: ShellComplete = shell(cli, {}, PROGRAM, COMPLETION_VARIABLE)
    if action == "source":
        console.write(script.source())
    else:
        items = completions(*script.get_completion_args())
        console.write("\n".join(map(script.format_completion, items)))
    return 0


def completions(before: list[str], typed: str) -> list[CompletionItem]:
    # Bash makes a word of each `=`, and replaces only what follows the last one.
    words = " ".join([*before, typed]).replace(" = ", "=").replace(" =", "=").split(" ")
    *before, whole = words
    kept = len(whole) if typed == "=" else len(whole) - len(typed)
    option, equals, _ = whole.partition("=")
    if equals:
        found = [f"{option}={value}" for value in _values(option, before)]
    elif before and before[-1] in BY_SPELLING and BY_SPELLING[before[-1]].value:
        found = list(_values(before[-1], before[:-1]))
    elif whole.startswith("-"):
        family = _family(before)
        found = [
            *BY_SPELLING,
            *(family.flags if family else ()),
            *(family.feature_flags if family else ()),
        ]
    else:
        first = {"": [*COMMANDS, *families.known_triples()], "list": SUBJECTS, "schema": SCHEMAS}
        found = list(first.get(" ".join(before), ()))
    matches = sorted(word[kept:] for word in set(found) if word.startswith(whole))
    return [CompletionItem(word) for word in matches] or [CompletionItem(typed, type="file")]


def _values(option: str, before: list[str]) -> Iterable[str]:
    key = BY_SPELLING[option].key if option in BY_SPELLING else None
    if key in ("configs", "toolchain"):
        return places.available("target" if key == "configs" else key)
    if key:
        return {"triple": families.known_triples(), "emit": list(emit.FORMATS)}.get(key, [])
    family, flag = _family(before), f"{option}="
    if not family:
        return []
    rows = [row for row in family.flags.get(flag, ()) if row.flags[flag] is GIVEN]
    return [value for row in rows if not callable(row.values) for value in row.values]


def _family(words: list[str]) -> AnyFamily | None:
    if words[:1] in (["list"], ["requires"]):  # their flags follow one word of their own
        words = words[2:]
    try:
        return assemble(Line(words))[0].family
    except Error:
        return None
