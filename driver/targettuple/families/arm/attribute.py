"""Arm's target attribute: it may choose the state, and it keeps the module's FPU."""

from __future__ import annotations

from collections.abc import Sequence

from ...model.draft import Draft
from ..defaults import attribute
from ..defaults.attribute import Reading
from . import tables
from .fields import FEATURES, FPU_FEATURES, FPUS, ArmTuple


def read(machine: ArmTuple, items: Sequence[str]) -> Reading:
    states = [item for item in items if item in ("arm", "thumb")]
    settings, edits = attribute.read(machine, [item for item in items if item not in states])
    if settings.get("fpu") in FPUS:
        edits[:0] = [(name, True) for name in FPUS[settings.pop("fpu")].split()]
    if states:
        settings["thumb"] = "true" if states[-1] == "thumb" else "false"
    return settings, edits


def start(machine: ArmTuple, draft: Draft) -> frozenset[str]:
    cpu = draft[ArmTuple.cpu]
    features = machine.features
    if cpu == machine.cpu:
        return features
    # A module that names its CPU has spelled out every extension, and those stay as they are.
    if machine.cpu == "generic":
        features |= FEATURES.of(tables.CPUS[cpu][1]) - FPU_FEATURES
    return FEATURES.supported(features)
