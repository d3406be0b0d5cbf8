"""Carry the flags that only a vendor's compiler, or a later one, can know."""

from __future__ import annotations

from ..errors import nearest
from ..model.field import GIVEN, split_flag
from ..read.line import RAW_OPTION
from .vetting import known_flags, known_values, owners_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection
    from typing import Any

    from ..model.compiler import Compiler
    from ..model.draft import Draft
    from ..model.family import AnyFamily
    from ..model.field import Field

_SLIP = 0.8  # a word this much like a known one is a typo
_DECISIVE = ("arch", "cpu", "fpu", "abi", "float_abi")


def carry(draft: Draft, own: Compiler, flag: str) -> bool:
    """Whether `flag` was taken for the named GCC's own, and set aside for it."""
    if draft.named_dialect != "gcc" or not flag.startswith("-m") or flag.startswith(RAW_OPTION):
        return False
    if not _is_new(draft.family, own, flag):
        return False
    draft.carry_for_its_compiler(own, flag, flag)
    return True


def _is_new(family: AnyFamily, own: Compiler, flag: str) -> bool:
    key, given = split_flag(flag)
    if rows := family.flags.get(key):
        if given in own.takes.cpus:
            return False
        return all(row.flags[key] is GIVEN and _is_new_value(row, given) for row in rows)
    if flag in family.flags or flag in family.feature_flags or key in family.feature_list_flags:
        return False
    if values := known_values(family, own, flag):
        return _is_unlike(given, values)
    return _is_unlike(key, known_flags(family, own)) and not owners_of(flag)


def _is_new_value(row: Field[Any], given: str) -> bool:
    """Without its processor or its ABI, the rest of a tuple would be a guess."""
    if row.links or row.name in _DECISIVE or callable(row.values):
        return False
    return _is_unlike(given.partition("+")[0], {*row.values, *row.aliases, "native"})


def _is_unlike(word: str, known: Collection[str]) -> bool:
    return bool(word) and word not in known and not nearest(word, known, _SLIP)
