"""Arm's target attribute: it may choose the state, and it keeps the module's FPU."""

from __future__ import annotations

from .. import _attribute
from . import tables
from .extensions import OF_THE_FPU
from .fields import FEATURES, FPUS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...model.draft import Draft
    from ...model.target import TargetTuple
    from .._attribute import Reading


def read(machine: TargetTuple, items: Sequence[str]) -> Reading:
    states = [item for item in items if item in ("arm", "thumb")]
    settings, edits = _attribute.read(machine, [item for item in items if item not in states])
    if settings.get("fpu") in FPUS:
        edits[:0] = [(name, True) for name in FPUS[settings.pop("fpu")].split()]
    if states:
        settings["thumb"] = "true" if states[-1] == "thumb" else "false"
    return settings, edits


def start(machine: TargetTuple, draft: Draft) -> frozenset[str]:
    cpu = str(draft.values["cpu"])
    if cpu == machine.cpu:
        return machine.features
    # A module that names its CPU has spelled out every extension, and those stay as they are.
    added = (
        FEATURES.of(tables.CPUS[cpu][1]) - OF_THE_FPU if machine.cpu == "generic" else frozenset()
    )
    return FEATURES.supported(machine.features | added)
