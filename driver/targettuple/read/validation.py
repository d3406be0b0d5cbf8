"""Hold a YAML file against its schema, and word each problem. Loaded only for a new file."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from .. import families
from ..errors import TargetError, UsageError, remedy
from ..model.draft import Draft
from ..model.learned import ANY_ARCH
from . import predicates, schema, yaml_nodes

_MOST_PROBLEMS = 20
_NESTED: dict[str, type[BaseModel]] = {
    "tools": schema.Tools,
    "cpus": schema.CpuDefinition,
    "rules": schema.RuleEntry,
    "installation": schema.InstallationEntry,
    "multilibs": schema.MultilibEntry,
    "types": schema.TypeEntry,
    "libraries": schema.LibraryEntry,
    "match": schema.Match,
    "defaults": schema.Defaults,
}
_EXPECTED = {
    "string_type": "must be a single value",
    "list_type": "must be a list",
    "model_type": "must be `key: value` pairs",
    "dict_type": "must be `key: value` pairs",
    "int_parsing": "must be a whole number",
    "missing": "is required",
    "too_short": "must list at least one value",
    "string_pattern_mismatch": "may hold only letters, digits, '-', '_' and '.'",
}


def validate(kind: str, path: str, content: bytes) -> tuple[dict[str, Any], dict[str, int]]:
    raw, lines = yaml_nodes.read(path, content)

    def located(trail: tuple[str | int, ...], problem: str) -> str:
        while trail and "/".join(map(str, trail)) not in lines:
            trail = trail[:-1]
        return f"{path}:{lines['/'.join(map(str, trail))]}: {problem}"

    try:
        model = schema.MODELS[kind].model_validate(raw)
    except ValidationError as failure:
        problems = [
            located(e["loc"], _describe(kind, e)) for e in failure.errors()[:_MOST_PROBLEMS]
        ]
        raise UsageError(*problems) from None
    data = model.model_dump(exclude_unset=True, by_alias=True, warnings=False)
    of_rules = (
        located(("rules", index, *trail), problem)
        for index, rule in enumerate(data.get("rules", ()))
        for trail, problem in predicates.check_rule(rule)
    )
    problems = list(islice(of_rules, _MOST_PROBLEMS))
    named = [("family", data["family"])] if "family" in data else []
    named += ((key, name) for key in ("more_backends", "takes") for name in data.get(key, ()))
    for key, name in named:
        if name not in families.names():
            hint = remedy(name, families.names())
            problems.append(located((key,), f"'{name}' is not a family; {hint}"))
    problems = problems or [located(*fault) for fault in _faults_of_takes(data)]
    if problems:
        raise UsageError(*problems)
    return data, lines


def _faults_of_takes(data: dict[str, Any]) -> Iterator[tuple[tuple[str | int, ...], str]]:
    for name, entry in data.get("takes", {}).items():
        family, rows = families.load(name), [row.split() for row in entry.get("rows", ())]
        described = {*family.cpus, *(row[0] for row in rows)}
        for cpu in sorted({*entry.get("cpus", "").split()} - described):
            yield ("takes", name, "cpus"), f"'{cpu}' has no row; probe the compiler again"
        for index, row in enumerate(rows):
            try:
                draft = Draft(family)
                if row[1:2] != [ANY_ARCH]:
                    draft.set_arch("".join(row[1:2]))
                for feature in row[2:]:
                    draft.enable(feature)
            except TargetError as problem:
                yield ("takes", name, "rows", index), str(problem)
        for index, pair in enumerate(entry.get("layouts", ())):
            if len(pair.split()) != 2:
                yield ("takes", name, "layouts", index), "give two data layouts and a space between"


def _describe(kind: str, error: ErrorDetails) -> str:
    *parents, key = [part for part in error["loc"] if isinstance(part, str)]
    if error["type"] == "extra_forbidden":
        members = _model_under(kind, parents).model_fields
        keys = [member.alias or name for name, member in members.items()]
        return f"unknown key '{key}'; {remedy(key, keys, 'see targettuple-config(5)')}"
    if error["type"] == "literal_error":
        return f"{key} cannot be '{error['input']}'; choices: {error['ctx']['expected']}"
    problem = _EXPECTED.get(error["type"]) or error["msg"].removeprefix("Value error, ")
    return f"{key} {problem}"


def _model_under(kind: str, parents: list[str]) -> type[BaseModel]:
    if not parents:
        return schema.MODELS[kind]
    # Under `takes`, the nearest parent is a family's name.
    return schema.TakesEntry if parents[0] == "takes" else _NESTED[parents[-1]]
