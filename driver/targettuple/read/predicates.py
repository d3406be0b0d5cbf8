"""Check a toolchain's rules at load, so that none can fail to match through a slip."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import Any

from .. import families
from ..errors import remedy
from ..model import platforms
from ..model.compiler import RELEASES, TITLES
from ..model.expression import evaluate, operands
from ..model.family import AnyFamily
from ..model.features import NONE
from ..model.field import Field
from ..model.values import show

_COMMON_FACTS: dict[str, tuple[str, Collection[str]]] = {
    "family": ("the processor family", families.names()),
    "os.group": (
        "apple, none for any bare-metal system, or else the OS",
        sorted({"none", *map(platforms.group_of, platforms.SYSTEMS)}),
    ),
    **{
        dialect: (
            f"the bundled release of {TITLES[dialect]} whose facts are used",
            [*map(str, some)],
        )
        for dialect, some in RELEASES.items()
    },
    "os.since": ("holds for this release of the OS and every later one", ()),
    "named.word": ("the triple's first part as typed", ()),
    "named.suffix": (
        "the ABI suffix of the triple's environment, such as eabihf",
        sorted({suffix or "null" for _, suffix in platforms.ENVIRONMENTS.values()}),
    ),
}


def fields_by_name() -> dict[str, list[Field[Any]]]:
    found: dict[str, list[Field[Any]]] = {}
    for family in families.load_all():
        for name, field in family.fields.items():
            found.setdefault(name, []).append(field)
    return found


@cache
def keys() -> dict[str, str]:
    """Everything that a predicate can test, with its description."""
    found = {key: doc for key, (doc, _) in _COMMON_FACTS.items()}
    for name, rows in fields_by_name().items():
        found[name] = rows[0].doc
        found[f"named.{name}"] = f"{rows[0].doc}, as the triple alone has it"
    for family in families.load_all():
        found |= {key.name: doc for key, (doc, _) in family.facts.items()}
    return found


def check_rule(rule: dict[str, Any]) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each problem with a rule, after the keys that lead to it."""
    match = rule.get("match", {})
    named = [name for name in match.get("family", ()) if name in families.names()]
    candidates = [families.load(name) for name in named or families.names()]
    for key, texts in match.items():
        for text in texts:
            if problem := _check_value(key, text, candidates):
                yield ("match", key), problem
    for key, value in rule["defaults"].items():
        for text in value if key == "features" else [value]:
            if problem := _check_value(key, text, candidates):
                yield ("defaults", key), problem
    if "when" in rule:
        yield from ((("when",), problem) for problem in _check_expression(rule["when"], candidates))


def _check_expression(expression: str, candidates: Sequence[AnyFamily]) -> Iterator[str]:
    try:
        evaluate(expression, ())
    except ValueError as problem:
        yield f"malformed expression '{expression}': {problem}"
        return
    for operand in operands(expression):
        if operand != "true" and (found := check_operand(operand, candidates)):
            yield found


def check_operand(operand: str, candidates: Sequence[AnyFamily]) -> str | None:
    """Why a `field=value` name is true of none of the families."""
    key, equals, text = operand.partition("=")
    known = keys()
    if not equals:
        return f"'{operand}' tests nothing; write field=value, with no spaces"
    if key == "os.since":
        return "os.since is for `match`; here, test os_version"
    if key in RELEASES:
        return f"{key} is for `match`"
    if key not in known:
        return f"unknown field '{key}'; {remedy(key, known, 'see targettuple-config(5)')}"
    if "{{" in text:
        return None
    if text != text.lower() and not any(text in family.cpus for family in candidates):
        return f"values are lower case; write {key}={text.lower()}"
    return _check_value(key, text, candidates)


def _check_value(key: str, text: str, candidates: Sequence[AnyFamily]) -> str | None:
    """Why `text` is a value of `key` in none of the families."""
    name = key.removeprefix("named.")
    choices: list[str]
    facts = [values for f in candidates for k, (_, values) in f.facts.items() if k.name == key]
    if key in _COMMON_FACTS:
        facts.append(_COMMON_FACTS[key][1])
    if key == "os.since":
        return _check_value("os_version", text, candidates)
    if key == "features":
        text = text.lstrip("+-")
        choices = [NONE, *(name for family in candidates for name in family.features.rows)]
    elif facts:
        choices = [choice for values in facts for choice in values] or [text]
    else:
        rows = [family.fields[name] for family in candidates if name in family.fields]
        if not rows:
            return f"{' or '.join(family.name for family in candidates)} has no field '{name}'"
        hints = []
        for row in rows:
            try:
                row.parse(text)
            except ValueError as hint:
                hints.append(str(hint))
        if len(hints) < len(rows) or (key != name and text == show(None)):
            return None
        return f"'{text}' is not a valid {name}; {min(hints, key=lambda h: 'did you' not in h)}"
    if text in choices:
        return None
    return f"'{text}' is not valid in {key}; {remedy(text, dict.fromkeys(choices))}"
