"""`diff`: the fields in which two targets differ."""

from __future__ import annotations

from .. import families
from ..emit.explain import describe
from ..families.compatibility import abi_clashes, facts_of
from ..model.origin import UNASKED
from ..model.record import Record
from ..model.values import show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from ..model.compiler import Compiler
    from ..model.target import Target

FORMAT = 1
# For each fact that is no field, the field that it comes from.
_SOURCES = {
    "wchar_bits": "wchar",
    "layout.wchar_bits": "wchar",
    "layout.enum_bits": "short_enums",
    "abi_flags": "unmodelled",
    "core": "cpu",
}
_VERDICTS = {
    True: "They link together.",
    False: "! breaks linking",
    None: "Whether they link depends on the unmodelled flags.",
}


class Difference(Record):
    field: str
    values: tuple[Any, Any]
    origins: tuple[str, str]
    breaks_linking: bool


def differences(first: Target, second: Target) -> list[Difference]:
    clashes = abi_clashes(*(facts_of(each.tuple, each.unmodelled) for each in (first, second)))
    breaking = {_SOURCES.get(clash.field, clash.field) for clash in clashes}
    ours, theirs = _fields(first), _fields(second)
    same_family = first.tuple.family == second.tuple.family
    found = []
    for name in ours:
        if name not in theirs or ours[name] == theirs[name]:
            continue
        values = ours[name], theirs[name]
        if name == "features":
            if not same_family:
                continue
            graph = families.load(first.tuple.family).features
            left, right = set(ours[name]), set(theirs[name])
            values = graph.roots(left - right), graph.roots(right - left)
        source = _SOURCES.get(name, name)
        origins = _origin(first, source), _origin(second, source)
        sizes_differ = name.startswith("layout.") and name.endswith(("_bits", "_format"))
        found.append(Difference(name, values, origins, name in breaking or sizes_differ))
    if same_family and _release(first) != _release(second):
        found += _of_releases(first, second, are_equal=first.tuple == second.tuple)
    return found


def _release(target: Target) -> Compiler:
    return target.toolchain.compiler(families.load(target.tuple.family))


def _of_releases(first: Target, second: Target, are_equal: bool) -> Iterator[Difference]:
    """What an upgrade changes outside the tuple."""
    compilers = _release(first), _release(second)
    origins = compilers[0].title_of_lists, compilers[1].title_of_lists
    if compilers[0].dialect != compilers[1].dialect:
        return
    if compilers[0].dialect == "clang" and first.backend and second.backend:
        ours, theirs = first.backend.as_dict(), second.backend.as_dict()
        for name in ("triple", "cpu", "data_layout") if are_equal else ("data_layout",):
            if ours[name] != theirs[name]:
                yield Difference(f"backend.{name}", (ours[name], theirs[name]), origins, False)
    left, right = _macros(first), _macros(second)
    if left != right:
        yield Difference("macros", (sorted(left - right), sorted(right - left)), origins, False)


def _macros(target: Target) -> set[str]:
    from ..emit import macros

    return {f"{name}={value}".removesuffix("=1") for name, value in macros.define(target).items()}


def _fields(target: Target) -> dict[str, Any]:
    layout = {f"layout.{name}": value for name, value in target.layout.as_dict().items()}
    del layout["layout.char_signed"], layout["layout.wchar_signed"]
    return {**target.tuple.as_dict(), **layout, "unmodelled": sorted(target.unmodelled)}


def _origin(target: Target, field: str) -> str:
    if field.startswith("layout."):
        return "follows from the ABI"
    if field == "unmodelled":
        return "flags that the tuple does not hold"
    edits = [step.origin for step in target.steps(field)] if field == "features" else []
    origins = [target.origins.get(field, UNASKED), *edits]
    return "; ".join(dict.fromkeys(map(describe, origins)))


def document(targets: Sequence[Target], found: Sequence[Difference]) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "targets": [{"name": t.llvm_name, "toolchain": t.toolchain.name} for t in targets],
        "same": not found,
        "links": _links(found),
        "differences": [difference.as_dict() for difference in found],
    }


def table(targets: Sequence[Target], found: Sequence[Difference]) -> str:
    rows = [("", *(f"{t.llvm_name} [{t.toolchain.name}]" for t in targets))]
    for difference in found:
        mark = "! " if difference.breaks_linking else "  "
        rows.append((mark + difference.field, *map(_cell, difference.values)))
        rows.append(("", *(f"  {origin}" for origin in difference.origins)))
    names, left = (max(len(row[column]) for row in rows) for column in (0, 1))
    lines = [f"{row[0]:<{names}}  {row[1]:<{left}}  {row[2]}" for row in rows]
    return "\n".join([*lines, _VERDICTS[_links(found)]])


def _links(found: Sequence[Difference]) -> bool | None:
    if any(difference.breaks_linking for difference in found):
        return False
    return None if any(difference.field == "unmodelled" for difference in found) else True


def _cell(value: object) -> str:
    if isinstance(value, list):
        return " ".join(value) or "(none)"
    return show(value)
