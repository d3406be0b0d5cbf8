"""Which RISC-V targets link together, and which code runs where."""

from __future__ import annotations

from ...model.machine import POINTER_BITS
from ..defaults.linking import signature
from . import isa, tables
from .fields import ATOMIC_ABI, OTHER_EXTENSIONS, STACK_ALIGNMENT, USE_OF_X3
from .fields import RiscVTuple as RiscV

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Set

    from ...model.field import Facts
    from ..defaults.linking import Reasons

__all__ = ["available", "clashes", "is_instructions", "shortfalls", "signature"]

_CONVENTIONS = {
    STACK_ALIGNMENT: "the alignment of the stack",
    ATOMIC_ABI: "the instructions that atomic operations become",
    USE_OF_X3: "what the register gp holds",
}


def clashes(first: Facts, second: Facts, differing: Set[str]) -> Reasons:
    if RiscV.abi.name in differing:  # that is reason enough
        return
    yield from ((key, what) for key, what in _CONVENTIONS.items() if key.name in differing)
    if RiscV.features.name in differing:
        both = first[RiscV.features] | second[RiscV.features]
        for problem in isa.problems(first[POINTER_BITS], both):
            yield RiscV.features, problem


def shortfalls(code: Facts, target: Facts) -> Reasons:
    if OTHER_EXTENSIONS in code:
        yield OTHER_EXTENSIONS, "extensions that neither clang nor GCC knows"


def available(target: Facts) -> frozenset[str]:
    """The base e is part of i, and until 2019 so were the CSR and fence instructions."""
    features = target[RiscV.features]
    # A machine-level extension includes its supervisor's view, and GNU as records both.
    views = {f"ss{name}" for name in ("aia", "stateen") if f"sm{name}" in features}
    return features | views | {"e", "zicsr", "zifencei"}


def is_instructions(feature: str) -> bool:
    return feature in tables.VERSIONS
