"""RISC-V's target attribute: `arch=` a whole ISA or `+extension`s, `cpu=` and `tune=`."""

from __future__ import annotations

from collections.abc import Sequence

from ...model.draft import Draft
from ..defaults.attribute import Reading
from . import isa, tables
from .fields import RiscVTuple


def read(machine: RiscVTuple, items: Sequence[str]) -> Reading:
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


def start(machine: RiscVTuple, draft: Draft) -> frozenset[str]:
    others = machine.features - tables.VERSIONS.keys()
    if draft.layer(RiscVTuple.arch) > draft.pinned_at():
        return others | isa.extensions_of(draft[RiscVTuple.arch])
    if draft.layer(RiscVTuple.cpu) > draft.pinned_at():
        of_cpu = isa.FEATURES.of(tables.CPUS[draft[RiscVTuple.cpu]][1])
        return others | (of_cpu & tables.VERSIONS.keys())
    return machine.features
