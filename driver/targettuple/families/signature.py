"""The part of a tuple that must be equal for two modules to link."""

from __future__ import annotations

from ..model.field import show
from . import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import TargetTuple


def signature(machine: TargetTuple) -> dict[str, str]:
    """A key is left out where this tuple goes with any value of it."""
    family, fields = load(machine.family), vars(machine)
    found = {name: fields[name] for name in ("family", *family.linked)}
    found["wchar_bits"] = machine.wchar.lstrip("uint")
    found |= family.part("linking").signature(fields)
    return {name: value if type(value) is str else show(value) for name, value in found.items()}
