"""The report of `check`: for people, for CI, or as a config."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .. import families
from ..emit.text import row
from ..emit.yaml import scalar, sequence
from ..errors import UsageError
from ..families._spelling import flags_for_edits
from ..model.features import NONE
from ..model.field import show
from .check import Group, Report
from .linking import Clash, Facts

FORMAT = 1
_MOST_NAMED = 5
_HEADLINE = "family endian arch cpu core abi float_abi fp_mode nan ilp32 os".split()


def mend(facts: Facts, clash: Clash) -> str | None:
    """The flag that would give this group the other side's value."""
    family = families.load(facts["family"])
    if clash.field == "wchar_bits":
        return "-fshort-wchar" if clash.second == 16 else "-fno-short-wchar"
    if clash.field == "features" and isinstance(clash.second, str):
        flags = flags_for_edits(family, "gcc", [clash.second])[0]
        return flags[0] if flags else None
    if (family.name, clash.field) == ("aarch64", "ilp32"):
        return "-mabi=ilp32" if clash.second else "-mabi=lp64"
    if (family.name, clash.field) == ("x86", "abi"):
        return {"i386": "-m32", "x32": "-mx32", "x86-64": "-m64"}.get(clash.second)
    if clash.field not in family.fields or clash.second is None:
        return None
    spelled = (family.flag_for(clash.field, clash.second, dialect) for dialect in ("gcc", "clang"))
    return next(filter(None, spelled), None)


def _mend_need(report: Report, group: Group, clash: Clash) -> str | None:
    """Failing a flag for one feature, the target's own processor."""
    if (flag := mend(group.facts, clash)) or not report.target:
        return flag
    machine = report.target.tuple
    if (
        machine.family == "arm"
        and clash.field == "features"
        and "fpregs" in families.load("arm").features.needs(clash.first[1:])
    ):
        return f"-mfpu={machine.fpu}"
    field = "arch" if machine.cpu.startswith("generic") or machine.family == "riscv" else "cpu"
    return mend(group.facts, Clash(field, None, getattr(machine, field), ""))


def plain(facts: Facts) -> dict[str, Any]:
    return {name: _plain(value) for name, value in facts.items()}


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
    facts, count = group.facts, len(group.files)
    label = f"{'! ' * group.is_odd}{count} file{'s' * (count != 1)}"
    shown = [
        n
        for n in (facts if in_full else _HEADLINE)
        if n in facts and n != "features" and facts[n] is not None
    ]
    yield from row(label, (f"{name}={show(facts[name])}" for name in shown), " ", indent="")
    if facts["family"] != "riscv" or "arch" not in facts:
        yield from row(
            "features",
            families.load(facts["family"]).features.roots(facts.get("features", ())),
            " ",
        )
    named = _MOST_NAMED if group.is_odd else 1
    yield from row("files", [*group.files[:named], count > named and f"and {count - named} more"])
    for clash, other in group.mismatches:
        values = f"{_cell(clash.first)} here and {_cell(clash.second)} in {other or 'the target'}"
        yield from row(
            "abi",
            [f"{clash.field} is {values}", f"({clash.why})", _advice(mend(facts, clash))],
            " ",
        )
    for clash in group.needs:
        needed = (
            _cell(clash.first)
            if clash.field == "features"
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
    family = families.load(report.groups[0].facts["family"])
    merged: dict[str, Any] = {}
    features: frozenset[str] = frozenset()
    for group in reversed(report.groups):
        facts = dict(group.facts)
        features |= facts.pop("features", frozenset())
        for name, weak in (("fp_mode", "xx"), ("float_abi", "soft")):
            if name in merged and facts.get(name) == weak:
                del facts[name]
        if "arch" in merged and "arch" in facts:
            beyond = family.part("linking").shortfalls(
                {"arch": facts["arch"]}, merged | {"strict_align": False}
            )
            facts["arch"] = facts["arch"] if any(beyond) else merged["arch"]
        merged |= facts
    merged |= {"cpu": merged["core"]} if merged.get("core") in family.cpus else {}
    if merged.get("wchar_bits") == 16 and "wchar" not in merged:
        merged["wchar"] = "uint16"
    lines = [
        "# What the files record. The toolchain fills the rest, such as the system.",
        f"family: {family.name}",
    ]
    lines += [f"{name}: {scalar(merged[name])}" for name in family.defaults if name in merged]
    if any("features" in group.facts for group in report.groups):
        edits = [NONE, *(f"+{name}" for name in family.features.roots(features))]
        lines.append(f"features: {sequence(edits)}")
    return "\n".join(lines)
