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

_ON_ANY_FAMILY = frozenset(("none", *platforms.PORTABLE_SYSTEMS))
_ONLY_64_BIT = ("fuchsia", "ps4", "ps5")
_LAST_32_BIT_IOS = 10
_FIRST_RELEASES = {"macos": [10], "macabi": [13, 1], "driverkit": [19]}


def problems(machine: TargetTuple) -> Iterator[Problem]:
    family = families.load(machine.family)
    system = platforms.group_of(machine.os)
    if system not in _ON_ANY_FAMILY and system not in family.systems:
        yield Problem(TargetTuple.os, why=f"it does not run on {family.name}")
        return
    if machine.object_format not in family.object_formats:
        yield Problem(TargetTuple.object_format, why=f"it does not exist for {family.name}")
        return
    if machine.pic != "none" and not machine.pic_level:
        yield Problem(TargetTuple.pic, TargetTuple.pic_level, why="such code has level 1 or 2")
    if system == "apple":
        yield from _of_apple(machine)
    elif machine.linkage != "dynamic" and (machine.object_format != "macho"):
        yield Problem(
            TargetTuple.linkage, TargetTuple.os, why="only Apple's Mach-O has that choice"
        )
    if own := list(family.validate(machine)):
        yield from own
    elif machine.os in _ONLY_64_BIT and family.is_too_narrow(machine):
        yield Problem(TargetTuple.os, why="it runs only 64-bit code")
    elif machine.os == "ios" and family.is_too_narrow(machine):
        why = f"iOS {_LAST_32_BIT_IOS} was the last to run 32-bit code"
        if numbers_of(machine.os_version)[0] > _LAST_32_BIT_IOS:
            yield Problem(TargetTuple.os_version, why=why)


def _of_apple(machine: TargetTuple) -> Iterator[Problem]:
    numbers = numbers_of(machine.os_version)
    first = _FIRST_RELEASES.get("macabi" if machine.os_variant == "macabi" else machine.os, [0])
    was_skipped = platforms.RENUMBERED.get(machine.os, 26) < numbers[0] < 26
    if was_skipped or numbers < first or numbers[0] > 999 or max(numbers[1:3]) > 99 or numbers[3]:
        yield Problem(TargetTuple.os_version, why=f"{machine.os} has no such release")
