"""What `probe` learned that one compiler takes, as a profile stores it."""

from __future__ import annotations

from .compiler import Compiler

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

ANY_ARCH = "any"


def learned_compiler(bundled: Compiler, release: int, stored: Mapping[str, Any]) -> Compiler:
    """`bundled` with each list that the profile gives in place of its own."""
    takes = bundled.takes
    lists = {
        key: frozenset(stored[key].split())
        for key in ("flags", "cpus", "extensions")
        if key in stored
    }
    values = {flag: frozenset(rest) for flag, *rest in map(str.split, stored.get("values", ()))}
    rows = {
        name: ("" if arch == ANY_ARCH else arch, " ".join(features))
        for name, arch, *features in map(str.split, stored.get("rows", ()))
    }
    takes = takes.replace(
        **lists,
        values={**takes.values, **values},
        cpu_rows={**takes.cpu_rows, **rows},
        layouts=dict(map(str.split, stored.get("layouts", ()))),
    )
    return Compiler(bundled.dialect, bundled.release, {(bundled.release,): takes}, release)
