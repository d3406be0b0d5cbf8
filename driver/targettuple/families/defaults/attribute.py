"""The usual reading of a target attribute: `arch=CPU`, `tune=CPU`, `FEATURE` and `no-FEATURE`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from ...model.draft import Draft
from ...model.machine import TargetTuple
from .. import load

# The fields to set, and the features to turn on and off.
Reading: TypeAlias = tuple[dict[str, str], list[tuple[str, bool]]]


def read(machine: TargetTuple, items: Sequence[str]) -> Reading:
    settings: dict[str, str] = {}
    edits: list[tuple[str, bool]] = []
    for item in items:
        key, equals, value = item.partition("=")
        if equals:
            settings["cpu" if key == "arch" else key.replace("-", "_")] = value
        elif item != "default":
            # An item reads as the flag of that name would, and some of those stand for several.
            usual = {item.removeprefix("no-"): not item.startswith("no-")}
            edits += load(machine.family).feature_flags.get(f"-m{item}", usual).items()
    return settings, edits


def start(machine: TargetTuple, draft: Draft) -> frozenset[str]:
    """A new CPU brings its own features, and what the module changed of its CPU's stays changed."""
    family, cpu = load(machine.family), draft[TargetTuple.cpu]
    if cpu == machine.cpu:
        return machine.features
    old, new = ((draft.cpus.get(name) or family.cpu(name)).features for name in (machine.cpu, cpu))
    for name in old - machine.features:
        new = family.features.turn(new, name, False)
    return family.features.close(new | (machine.features - old))
