"""Whether a machine can exist. The answer depends on the tuple alone, not on how it was given."""

from __future__ import annotations

from .. import families
from ..model import platforms
from ..model.machine import TargetTuple
from ..model.problem import Problem
from ..model.values import numbers_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_ONLY_64_BIT = ("fuchsia", "ps4", "ps5")
_LAST_32_BIT_IOS = 10


def problems(machine: TargetTuple) -> Iterator[Problem]:
    family = families.load(machine.family)
    system = platforms.group_of(machine.os)
    if system not in ("none", *platforms.PORTABLE_SYSTEMS, *family.systems):
        yield Problem(TargetTuple.os, why=f"it does not run on {family.name}")
        return
    if machine.object_format not in family.object_formats:
        yield Problem(TargetTuple.object_format, why=f"it does not exist for {family.name}")
        return
    if machine.pic != "none" and not machine.pic_level:
        yield Problem(TargetTuple.pic, TargetTuple.pic_level, why="such code has level 1 or 2")
    if own := list(family.validate(machine)):
        yield from own
    elif machine.os in _ONLY_64_BIT and family.is_too_narrow(machine):
        yield Problem(TargetTuple.os, why="it runs only 64-bit code")
    elif machine.os == "ios" and family.is_too_narrow(machine):
        why = f"iOS {_LAST_32_BIT_IOS} was the last to run 32-bit code"
        if numbers_of(machine.os_version)[0] > _LAST_32_BIT_IOS:
            yield Problem(TargetTuple.os_version, why=why)
