"""The rules of linking for a family whose fields say it all."""

from __future__ import annotations

from ...model.machine import TargetTuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Set
    from typing import TypeAlias

    from ...model.field import Facts, Key
    from ...model.values import Value

    Reasons: TypeAlias = Iterator[tuple[Key[object], str]]


def clashes(first: Facts, second: Facts, differing: Set[str]) -> Reasons:
    return iter(())


def shortfalls(code: Facts, target: Facts) -> Reasons:
    return iter(())


def available(target: Facts) -> frozenset[str]:
    return target[TargetTuple.features]


def is_instructions(feature: str) -> bool:
    return True


def signature(machine: Facts) -> dict[str, Value]:
    return {}
