"""The report of `check`: for people, for CI, or as a config."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .. import families
from ..emit.text import row
from ..emit.yaml import scalar, sequence
from ..errors import UsageError
from ..families._spelling import flags_for
from ..families.compatibility import Clash
from ..model.family import AnyFamily
from ..model.features import NONE
from ..model.field import Facts
from ..model.machine import CORE, WCHAR_BITS, TargetTuple
from ..model.values import show
from .check import Group, Report

FORMAT = 1
_MOST_NAMED = 5
_ARCH, _FEATURES = TargetTuple.arch, TargetTuple.features
_HEADLINE = "family endian arch cpu abi float_abi".split()


def _family(facts: Facts) -> AnyFamily:
    return families.load(facts[TargetTuple.family])


def mend(facts: Facts, clash: Clash) -> str | None:
    """The flag that would give this group the other side's value."""
    family = _family(facts)
    if clash.field == WCHAR_BITS.name:
        return "-fshort-wchar" if clash.second == 16 else "-fno-short-wchar"
    if clash.feature:
        return next(
            iter(flags_for(family, family.compiler("gcc"), {clash.feature: False})[0]), None
        )
    if clash.field not in family.fields or not isinstance(clash.second, str | int):
        return None
    field, compilers = family.fields[clash.field], reversed(family.compilers())
    return next(filter(None, (family.flag_for(field, clash.second, c) for c in compilers)), None)


def _mend_need(report: Report, group: Group, clash: Clash) -> str | None:
    """Failing a flag for one feature, the target's own processor."""
    if (flag := mend(group.facts, clash)) or not report.target:
        return flag
    return _family(group.facts).flag_that_limits(report.target.tuple, clash.feature)


def plain(facts: Facts) -> dict[str, Any]:
    return {name: _plain(value) for name, value in facts.values.items()}


def _plain(value: object) -> object:
    return sorted(value) if isinstance(value, frozenset) else value


def document(report: Report) -> dict[str, Any]:
    def entry(clash: Clash, flag: str | None) -> dict[str, Any]:
        values = {"value": _plain(clash.first), "expected": _plain(clash.second)}
        return {"field": clash.field, **values, "why": clash.why, "flag": flag}

    return {
        "format": FORMAT,
        "against": report.target and report.target.llvm_name,
        "shares_an_abi": report.shares_an_abi,
        "runs": report.runs,
        "groups": [
            {
                "target": plain(group.facts),
                "files": group.files,
                "abi": [
                    entry(c, mend(group.facts, c)) | {"other": other}
                    for c, other in group.mismatches
                ],
                "needs": [entry(c, _mend_need(report, group, c)) for c in group.needs],
                "notes": list(_notes(group)),
            }
            for group in report.groups
        ],
        **{
            key: [
                {"file": name, "why": why} for name, why, fault in report.unreadable if fault is bad
            ]
            for key, bad in (("unreadable", True), ("passed_over", False))
        },
    }


def _notes(group: Group) -> Iterator[str]:
    if group.optional_needs:
        extra = ", ".join(
            f"{c.field} {show(c.first)}".removeprefix("features ") for c in group.optional_needs
        )
        yield f"needs {extra} only in code that is chosen at run time (IFUNC)"
    yield from group.notes


def text(report: Report) -> str:
    alone = len(report.groups) == 1 and not report.target
    lines = [line for group in report.groups for line in _group(report, group, alone)]
    if not alone or len(report.groups[0].files) > 1:
        lines += row("ABI", ["shared" if report.shares_an_abi else "MISMATCH"], indent="")
    if report.target:
        verdict = "needs no more than" if report.runs else "NEEDS MORE than"
        lines += row(
            "Code", [f"{verdict} {report.target.llvm_name} ({report.target.tuple.cpu})"], indent=""
        )
    return "\n".join(line if line.isprintable() else repr(line)[1:-1] for line in lines)


def _group(report: Report, group: Group, in_full: bool) -> Iterator[str]:
    family, known, count = _family(group.facts), group.facts.values, len(group.files)
    label = "1 file" if count == 1 else f"{count} files"
    wanted = known if in_full else [*_HEADLINE, *(key.name for key in family.headline), "os"]
    shown = [name for name in wanted if known.get(name) is not None and name != "features"]
    pairs = (f"{name}={show(known[name])}" for name in shown)
    yield from row(f"! {label}" if group.is_odd else label, pairs, " ", indent="")
    if not (family.arch_lists_features and _ARCH in group.facts):
        yield from row("features", family.features.roots(group.facts.get(_FEATURES) or ()), " ")
    named = _MOST_NAMED if group.is_odd else 1
    yield from row("files", [*group.files[:named], count > named and f"and {count - named} more"])
    for clash, other in group.mismatches:
        values = f"{_cell(clash.first)} here and {_cell(clash.second)} in {other or 'the target'}"
        yield from row(
            "abi",
            [f"{clash.field} is {values}", f"({clash.why})", _advice(mend(group.facts, clash))],
            " ",
        )
    for clash in group.needs:
        needed = (
            _cell(clash.first)
            if clash.feature
            else f"{clash.field} {_cell(clash.first)}, and the target has {_cell(clash.second)}"
        )
        yield from row(
            "needs",
            [needed, clash.why and f"({clash.why})", _advice(_mend_need(report, group, clash))],
            " ",
        )
    for note in _notes(group):
        yield from row("note", note.split(), " ")


def _cell(value: object) -> str:
    return " ".join(sorted(value)) if isinstance(value, frozenset) else show(value)


def _advice(flag: str | None) -> str | None:
    return flag and f"-> rebuild with {flag}"


def config(report: Report) -> str:
    """A config with all that the files record, and the least that runs them all."""
    if not report.shares_an_abi:
        raise UsageError(
            "these files do not share an ABI, so no one config describes them; see --emit=text"
        )
    family = _family(report.groups[0].facts)
    neutral = {"float_abi": "soft", **{k.name: value for k, value in family.neutral_values.items()}}
    merged = Facts()
    features: frozenset[str] = frozenset()
    for group in reversed(report.groups):
        facts = Facts(dict(group.facts.values))
        features |= facts.values.pop("features", frozenset())
        for name, value in neutral.items():
            if name in merged.values and facts.values.get(name) == value:
                del facts.values[name]
        both = _ARCH in merged and _ARCH in facts
        if both and not any(family.linking.shortfalls(Facts({"arch": facts[_ARCH]}), merged)):
            facts[_ARCH] = merged[_ARCH]
        merged.values |= facts.values
    if merged.get(CORE) in family.cpus:
        merged[TargetTuple.cpu] = merged[CORE]
    if merged.get(WCHAR_BITS) == 16 and TargetTuple.wchar not in merged:
        merged[TargetTuple.wchar] = "uint16"
    lines = [
        "# What the files record. The toolchain fills the rest, such as the system.",
        f"family: {family.name}",
    ]
    lines += [
        f"{name}: {scalar(merged[r])}" for name, r in family.machine.fields.items() if r in merged
    ]
    if any(_FEATURES in group.facts for group in report.groups):
        edits = [NONE, *(f"+{name}" for name in family.features.roots(features))]
        lines.append(f"features: {sequence(edits)}")
    return "\n".join(lines)
