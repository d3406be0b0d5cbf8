"""RISC-V's target attribute: `arch=` a whole ISA or `+extension`s, `cpu=` and `tune=`."""

from __future__ import annotations

from . import isa, tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...model.draft import Draft
    from ...model.target import TargetTuple
    from .._attribute import Reading


def read(machine: TargetTuple, items: Sequence[str]) -> Reading:
    settings, edits = {}, []
    for item in (item.replace("arch=+", "+").replace("arch=-", "-") for item in items):
        key, equals, value = item.partition("=")
        if equals:
            settings[key] = value
        else:
            edits.append((item.lstrip("+-"), not item.startswith("-")))
    if edits and "cpu" in settings:
        settings.setdefault("arch", machine.arch)
    return settings, edits


def start(machine: TargetTuple, draft: Draft) -> frozenset[str]:
    others = machine.features - tables.VERSIONS.keys()
    if "arch" in draft.typed:
        return others | isa.extensions_of(str(draft.values["arch"]))
    if "cpu" in draft.typed:
        return others | (
            isa.FEATURES.of(tables.CPUS[str(draft.values["cpu"])][1]) & tables.VERSIONS.keys()
        )
    return machine.features
