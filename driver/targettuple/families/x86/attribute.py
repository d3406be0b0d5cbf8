"""x86's target attribute: a new CPU is also the one tuned for, and features bring companions."""

from __future__ import annotations

from collections.abc import Sequence

from ...model.draft import Draft
from ..defaults import attribute
from ..defaults.attribute import Reading
from .fields import COMPANIONS, FEATURES, X86Tuple


def start(machine: X86Tuple, draft: Draft) -> frozenset[str]:
    if machine.fpmath == "sse" and draft.is_pinned(X86Tuple.fpmath):
        draft.drop(X86Tuple.fpmath)  # it follows the function's features
    return attribute.start(machine, draft)


def read(machine: X86Tuple, items: Sequence[str]) -> Reading:
    settings, edits = attribute.read(machine, items)
    if "cpu" in settings:
        settings.setdefault("tune", settings["cpu"])
    gained = (
        FEATURES.close(name for name, on in edits if on and name in FEATURES) - machine.features
    )
    companions = [(name, True) for name, leader in COMPANIONS.items() if leader in gained]
    return settings, companions + edits
