"""The usual reading of a target attribute: `arch=CPU`, `tune=CPU`, `FEATURE` and `no-FEATURE`."""

from __future__ import annotations

from ..model.features import split_edit
from . import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeAlias

    from ..model.draft import Draft
    from ..model.target import TargetTuple

    # The fields to set, and the features to turn on and off.
    Reading: TypeAlias = tuple[dict[str, str], list[tuple[str, bool]]]


def read(machine: TargetTuple, items: Sequence[str]) -> Reading:
    settings: dict[str, str] = {}
    edits: list[tuple[str, bool]] = []
    for item in items:
        key, equals, value = item.partition("=")
        if equals:
            settings[{"arch": "cpu"}.get(key, key.replace("-", "_"))] = value
        elif item != "default":
            # An item reads as the flag of that name would, and some of those stand for several.
            usual = f"-{item[3:]}" if item.startswith("no-") else f"+{item}"
            edits += map(
                split_edit, load(machine.family).feature_flags.get(f"-m{item}", usual).split()
            )
    return settings, edits


def start(machine: TargetTuple, draft: Draft) -> frozenset[str]:
    """A new CPU brings its own features, and what the module changed of its CPU's stays changed."""
    family = load(machine.family)
    old, new = (
        family.features.of((draft.cpus.get(cpu) or family.cpu(cpu)).features)
        for cpu in (machine.cpu, str(draft.values["cpu"]))
    )
    if draft.values["cpu"] == machine.cpu:
        return machine.features
    for name in old - machine.features:
        new = family.features.turn(new, name, False)
    return family.features.close(new | (machine.features - old))
