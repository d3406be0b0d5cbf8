"""Which AVR cores link together, and which code runs where."""

from __future__ import annotations

from ...model.machine import CORE
from ..defaults.linking import available, is_instructions, signature

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Set

    from ...model.field import Facts
    from ..defaults.linking import Reasons

__all__ = ["available", "clashes", "is_instructions", "shortfalls", "signature"]

# Each kind runs the code of those listed. The others differ in the size of a return address, or in
# where their registers are.
_INCLUDES = {
    "avr25": "avr2",
    "avr3": "avr2",
    "avr31": "avr2 avr3",
    "avr35": "avr2 avr25 avr3",
    "avr4": "avr2 avr25",
    "avr5": "avr2 avr25 avr3 avr35 avr4",
    "avr51": "avr2 avr25 avr3 avr31 avr35 avr4 avr5",
}


def _runs(core: str, code: str) -> bool:
    return code == core or code in _INCLUDES.get(core, "").split()


def clashes(first: Facts, second: Facts, differing: Set[str]) -> Reasons:
    if CORE.name in differing and not (
        _runs(first[CORE], second[CORE]) or _runs(second[CORE], first[CORE])
    ):
        yield CORE, "neither kind of core runs the other's code"


def shortfalls(code: Facts, target: Facts) -> Reasons:
    if CORE in code and CORE in target and not _runs(target[CORE], code[CORE]):
        yield CORE, "instruction set"
