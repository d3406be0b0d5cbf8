"""AArch64's target attribute, which only ever adds to the module's features unless it says `no`."""

from __future__ import annotations

from collections.abc import Sequence

from ...model.draft import Draft
from ..defaults.attribute import Reading
from . import tables
from .fields import FEATURES, AArch64Tuple, features_of_arch


def read(machine: AArch64Tuple, items: Sequence[str]) -> Reading:
    settings, modifiers = {}, []
    for item in items:
        key, equals, value = item.partition("=")
        if key == "branch-protection":
            settings["branch_protection"] = value
        elif equals:
            settings[key], *more = value.split("+")
            modifiers += more
        else:
            text = item.replace("general-regs-only", "nofp").replace("no-", "no")
            modifiers += text.strip("+").split("+")
    edits = []
    for modifier in modifiers:
        name, on = modifier.removeprefix("no"), not modifier.startswith("no")
        if name == "strict-align":
            settings["strict_align"] = "true" if on else "false"
        else:
            features = ("aes", "sha2") if name == "crypto" else (tables.MODIFIERS.get(name, name),)
            edits += [(feature, on) for feature in features]
    return settings, edits


def start(machine: AArch64Tuple, draft: Draft) -> frozenset[str]:
    arch, cpu = draft[AArch64Tuple.arch], draft[AArch64Tuple.cpu]
    features = machine.features
    if arch != machine.arch:
        features |= features_of_arch(arch)
    if cpu != machine.cpu:
        features |= FEATURES.of(tables.CPUS[cpu][1])
    return features
