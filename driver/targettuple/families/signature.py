"""The part of a tuple that must be equal for two modules to link."""

from __future__ import annotations

from ..model.field import Facts
from ..model.machine import WCHAR_BITS
from . import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.machine import TargetTuple
    from ..model.values import Value


def signature(machine: TargetTuple) -> dict[str, Value]:
    """A key is left out where this tuple goes with any value of it."""
    family, fields = load(machine.family), vars(machine)
    found: dict[str, Value] = {name: fields[name] for name in ("family", *family.linked)}
    found[WCHAR_BITS.name] = machine.wchar_bits
    return found | family.linking.signature(Facts(fields))
