"""The report of `check` for people. It leads with each verdict and its culprit."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ...emit.text import row
from ...families.compatibility import Clash
from ...model.machine import TargetTuple
from ...model.target import Target
from ...model.values import show
from ..check import Group, Mismatch, Report
from ..remarks import Remark, Verdict
from . import advice

_MOST_NAMED, _MOST_FUNCTIONS = 5, 12
_HEADLINE = "family endian arch cpu abi float_abi".split()
_MARKS = {Verdict.NEEDED: "! ", Verdict.DOUBTFUL: "? "}
_EXCUSES = {Verdict.CHOSEN: "is chosen at run time", Verdict.ALLOWED: "--allow vouches for"}


def render(report: Report) -> str:
    is_alone = len(report.groups) == 1 and not report.target
    lines: list[str] = []
    if report.target:
        lines += row("Runs", _running(report, report.target).split(), " ", indent="")
    if not (is_alone and report.is_whole and len(report.groups[0].files) == 1):
        lines += row("Links", _linking(report).split(), " ", indent="")
    lines += (line for group in report.groups for line in _group(report, group, is_alone))
    return "\n".join(line if line.isprintable() else repr(line)[1:-1] for line in lines)


def notes(group: Group) -> Iterator[str]:
    for verdict, excuse in _EXCUSES.items():
        if needs := [_need(remark.clash) for remark in group.remarks(verdict)]:
            yield f"needs {', '.join(needs)} only in code that {excuse}"
    yield from group.notes


def _running(report: Report, target: Target) -> str:
    name = f"{target.llvm_name} ({target.tuple.cpu})"
    if report.runs:
        return f"yes, on {name}"
    answer = "could not tell" if report.runs is None else "NO"
    if not report.groups or report.groups[0].verdict > Verdict.DOUBTFUL:
        return f"{answer}: {_unread(report)}"
    group = report.groups[0]
    if group.mismatches:
        return f"NO, not on {name}: {group.files[0]} has another ABI"
    _, clash, places = group.remarks(group.verdict)[0]
    if clash.first is None:
        return f"{answer}: {places[0].file if places else group.files[0]}: {clash.why}"
    verb = "needs" if report.runs is False else "may need"
    if not places:
        return f"{answer}: {group.files[0]} {verb} {_need(clash)}, which {name} lacks"
    file, function, *_ = places[0]
    return f"{answer}: {file} {verb} {_need(clash)} in {function}, and {name} lacks it"


def _linking(report: Report) -> str:
    for group in report.groups:
        if group.mismatches:
            return f"NO: in {group.files[0]}, {_mismatch(group.mismatches[0], here='')}"
    return "yes" if report.shares_an_abi else f"could not tell: {_unread(report)}"


def _unread(report: Report) -> str:
    names = [file.name for file in report.unreadable if file.is_fault]
    more = f", nor were {len(names) - 1:,} more" if names[1:] else ""
    return f"{names[0]} was not read{more}" if names else "there is no code"


def _group(report: Report, group: Group, in_full: bool) -> Iterator[str]:
    family, known, count = advice.family_of(group.facts), group.facts.values, len(group.files)
    label = _MARKS.get(group.verdict, "") + ("1 file" if count == 1 else f"{count} files")
    wanted = known if in_full else [*_HEADLINE, *(key.name for key in family.headline), "os"]
    shown = [name for name in wanted if known.get(name) and name != "features"]
    yield from row(label, (f"{name}={show(known[name])}" for name in shown), " ", indent="")
    if not (family.arch_lists_features and TargetTuple.arch in group.facts):
        features = group.facts.get(TargetTuple.features) or ()
        yield from row("features", family.features.roots(features), " ")
    yield from row("files", _some(group.files, _MOST_NAMED if group.verdict in _MARKS else 1))
    for mismatch in group.mismatches:
        yield from row("abi", [_mismatch(mismatch), f"({mismatch.clash.why})"], " ")
        yield from _advice(advice.for_mismatch(group, mismatch))
    given: set[str] = set()
    for remark in group.remarks(Verdict.NEEDED):
        assert report.target, "only a target can lack something"
        yield from _remark("needs", remark, count > 1)
        fresh = [t for t in advice.for_need(report.target, group, remark) if t not in given]
        given.update(fresh)
        yield from _advice(fresh)
    for remark in (doubts := group.remarks(Verdict.DOUBTFUL)):
        yield from _remark("may need" if remark.clash.first else "not read", remark, count > 1)
    if any(remark.places for remark in doubts):
        yield from _advice(["if these run only after a test of the CPU, name them with --allow"])
    for note in notes(group):
        yield from row("note", note.split(), " ")


def _remark(label: str, remark: Remark, names_files: bool) -> Iterator[str]:
    _, clash, places = remark
    words = [_need(clash), clash.first and clash.why and f"({clash.why})"]
    if clash.second and not clash.feature:
        words[0] = f"{words[0]}, and the target has {_cell(clash.second)}"
    yield from row(label, words, " ")
    if not places:
        return
    file, function, instruction, _ = places[0]
    yield from row("", [f"`{instruction}`", f"in {function}", names_files and f"of {file}"], " ")
    if others := list(dict.fromkeys(p.function for p in places if p.function != function)):
        first, *rest = _some(others, _MOST_FUNCTIONS)
        yield from row("", [f"also in {first}", *rest])


def _need(clash: Clash) -> str:
    if clash.first is None:
        return clash.why
    is_plain = clash.feature or clash.second is None
    return _cell(clash.first) if is_plain else f"{clash.field} {_cell(clash.first)}"


def _mismatch(mismatch: Mismatch, here: str = " here") -> str:
    clash, other = mismatch.clash, mismatch.other or "the target"
    return f"{clash.field} is {_cell(clash.first)}{here} and {_cell(clash.second)} in {other}"


def _advice(texts: Iterable[str]) -> Iterator[str]:
    return (line for text in texts for line in row("", ["->", *text.split()], " "))


def _some(names: list[str], most: int) -> list[str]:
    return [*names[:most], f"and {len(names) - most} more"] if names[most:] else names


def _cell(value: object) -> str:
    if isinstance(value, frozenset):
        return " ".join(sorted(value)) or "none"
    return show(value)
