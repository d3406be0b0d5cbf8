"""Whether two targets link, and whether code runs on a target. `diff` and `check` share this.

Both sides are facts: a tuple's fields, of which a file records only some. What is missing on
either side is never held against it. Each family's `linking` module adds its own rules.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

from .. import families
from ..model.target import TargetTuple

Facts: TypeAlias = Mapping[str, Any]


class Clash(NamedTuple):
    field: str
    first: Any
    second: Any
    why: str


def facts_of(machine: TargetTuple) -> dict[str, Any]:
    family = families.load(machine.family)
    sizes = {
        "pointer_bits": family.sizes(machine).pointer,
        "wchar_bits": int(machine.wchar.lstrip("uint")),
    }
    return {**machine.as_dict(), "features": machine.features, **sizes}


def abi_clashes(first: Facts, second: Facts) -> list[Clash]:
    if first["family"] != second["family"]:
        return [Clash("family", first["family"], second["family"], "different processors")]
    family = families.load(first["family"])
    reasons = {name: family.fields[name].doc for name in family.linked}
    reasons["wchar_bits"] = "the size of wchar_t"
    shared = first.keys() & second.keys()
    differing = {name for name in shared if first[name] != second[name]}
    found = {name: why for name, why in reasons.items() if name in differing}
    found |= dict(family.part("linking").clashes(first, second, differing))
    if "pointer_bits" in differing and not found.keys() & {"abi", "ilp32"}:
        found["pointer_bits"] = "the size of a pointer"
    return [Clash(name, first.get(name), second.get(name), why) for name, why in found.items()]


def shortfalls(code: Facts, target: Facts) -> Iterator[Clash]:
    """What `code` needs and `target` lacks."""
    if code["family"] != target["family"]:
        return
    family = families.load(code["family"])
    rules = family.part("linking")
    for name, why in rules.shortfalls(code, target):
        yield Clash(name, code[name], target.get(name), why)
    missing = code.get("features", frozenset()) - rules.available(target)
    for name in family.features.roots(name for name in missing if rules.is_instructions(name)):
        yield Clash("features", f"+{name}", f"-{name}", family.features.rows[name][1])
