"""The way from a tuple back to its small family, for the parts that serve them all."""

from __future__ import annotations

from .. import load
from . import Small

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .fields import SmallTuple


def family_of(machine: SmallTuple) -> Small[SmallTuple]:
    family: object = load(machine.family)
    assert isinstance(family, Small)
    return family
