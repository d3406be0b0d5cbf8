"""Which AArch64 targets link together, and which code runs where."""

from __future__ import annotations

from ..defaults.linking import available, signature
from . import tables
from .fields import POINTER_SIGNING
from .fields import AArch64Tuple as AArch64

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Set

    from ...model.field import Facts
    from ..defaults.linking import Reasons

__all__ = ["available", "clashes", "is_instructions", "shortfalls", "signature"]

# Less those that come with a version of the architecture, and that LLVM then leaves unsaid.
_HAVE_MODIFIERS = frozenset(tables.MODIFIERS.values()) - {"altnzcv", "fptoint", "rcpc-immo", "xs"}


def _signs_pointers(side: Facts) -> bool | None:
    if POINTER_SIGNING in side:
        return side[POINTER_SIGNING] != "none"
    if AArch64.os_variant not in side:
        return None
    return (side[AArch64.os], side[AArch64.os_variant]) == ("linux", "pauthtest")


def clashes(first: Facts, second: Facts, differing: Set[str]) -> Reasons:
    signs = {_signs_pointers(side) for side in (first, second)} - {None}
    if POINTER_SIGNING.name in differing or (len(signs) > 1 and AArch64.abi.name not in differing):
        yield POINTER_SIGNING, "how pointers are signed"


def shortfalls(code: Facts, target: Facts) -> Reasons:
    if code.get(AArch64.arch) not in (None, "armv8-a"):
        needed, present = (set(tables.ARCHES[s[AArch64.arch]][0].split()) for s in (code, target))
        if not needed <= present:
            yield AArch64.arch, "instruction set"


def is_instructions(feature: str) -> bool:
    """Whether compiled code can use a feature. The rest serve the system or reserve registers."""
    return feature in _HAVE_MODIFIERS and feature not in ("perfmon", "spe", "ras")
