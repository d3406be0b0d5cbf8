"""The report of `check` as a config: all that the files record, and the least that runs them."""

from __future__ import annotations

from collections.abc import Sequence

from ...emit.yaml import scalar, sequence
from ...errors import UsageError
from ...model.features import NONE
from ...model.field import Facts
from ...model.machine import CORE, WCHAR_BITS, TargetTuple
from ...model.values import numbers_of
from ..check import Report
from .advice import family_of

_ARCH, _FEATURES = TargetTuple.arch, TargetTuple.features


def merged(records: Sequence[Facts]) -> Facts:
    """Of files that share an ABI. The first has the last word."""
    family = family_of(records[0])
    neutral = {"float_abi": "soft", **{k.name: value for k, value in family.neutral_values.items()}}
    found = Facts()
    for record in reversed(records):
        facts = Facts(dict(record.values))
        if _FEATURES in facts:
            facts[_FEATURES] |= found.get(_FEATURES) or frozenset()
        for name, value in neutral.items():
            if name in found.values and facts.values.get(name) == value:
                del facts.values[name]
        # Of two architectures, keep the one that runs the other's code.
        both = _ARCH in found and _ARCH in facts
        if both and not any(family.linking.shortfalls(Facts({"arch": facts[_ARCH]}), found)):
            facts[_ARCH] = found[_ARCH]
        for release in (TargetTuple.os_version, TargetTuple.libc_version):
            if release in facts:
                facts[release] = max(facts[release], found.get(release), key=numbers_of)
        found.values |= facts.values
    if found.get(CORE) in family.cpus:
        found[TargetTuple.cpu] = found[CORE]
    if found.get(WCHAR_BITS) == 16 and TargetTuple.wchar not in found:
        found[TargetTuple.wchar] = "uint16"
    # Only glibc states the oldest kernel, which is of no use to a compiler.
    if found.get(TargetTuple.os) == "linux" and found.values.pop(TargetTuple.os_version.name, None):
        found.values.setdefault(TargetTuple.libc.name, "gnu")
    return family.as_request(found)


def render(report: Report) -> str:
    if not report.shares_an_abi:
        raise UsageError(
            "these files do not share an ABI, so no one config describes them; see --emit=text"
        )
    facts = merged([group.facts for group in report.groups])
    family = family_of(facts)
    lines = ["# What the files record. The toolchain fills the rest.", f"family: {family.name}"]
    for name, field in family.machine.fields.items():
        if field in facts:
            lines.append(f"{name}: {scalar(facts[field])}")
    if _FEATURES in facts:
        edits = [NONE, *(f"+{name}" for name in family.features.roots(facts[_FEATURES]))]
        lines.append(f"features: {sequence(edits)}")
    return "\n".join(lines)
