"""Linux's /proc/cpuinfo, and what a family makes of it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from .values import Value


class CpuInfo:
    """The `key: value` lines of every core, of one machine or of several."""

    def __init__(self, text: str) -> None:
        self._values: dict[str, list[str]] = {}
        for line in text.splitlines():
            key, colon, value = line.partition(":")
            if colon:
                self._values.setdefault(" ".join(key.lower().split()), []).append(value.strip())

    def values(self, *keys: str) -> list[str]:
        return [value for key in keys for value in self._values.get(key, ())]

    def shared(self, *keys: str) -> set[str]:
        """The words that every core has under one of the keys."""
        listed = [set(value.lower().split()) for value in self.values(*keys)]
        return set.intersection(*listed) if listed else set()


class Processor(NamedTuple):
    """All that every core is known to have."""

    fields: Mapping[str, Value]
    features: Sequence[str] = ()  # edits, such as `+crc`
    usual: Mapping[str, Value] = {}  # the ABI to assume, if no program shows it
    remarks: Sequence[str] = ()
