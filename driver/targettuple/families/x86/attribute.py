"""x86's target attribute: a new CPU is also the one tuned for, and features bring companions."""

from __future__ import annotations

from .. import _attribute
from .._attribute import start
from .fields import COMPANIONS, FEATURES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...model.target import TargetTuple
    from .._attribute import Reading

__all__ = ["read", "start"]


def read(machine: TargetTuple, items: Sequence[str]) -> Reading:
    settings, edits = _attribute.read(machine, items)
    if "cpu" in settings:
        settings.setdefault("tune", settings["cpu"])
    gained = (
        FEATURES.close(name for name, on in edits if on and name in FEATURES) - machine.features
    )
    companions = [(name, True) for name, leader in COMPANIONS.items() if leader in gained]
    return settings, companions + edits
