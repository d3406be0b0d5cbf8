"""`check`: group files by target, and ask whether they share an ABI and whether they will run."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ..families import load
from ..families.compatibility import Clash, abi_clashes, facts_of
from ..model.field import Facts
from ..model.machine import WCHAR_BITS, TargetTuple
from ..model.target import Target
from .remarks import Allowed, Case, Place, Remark, Verdict
from .sources.finding import Finding, Unreadable

# These differ from file to file in most builds, and no rule of linking reads them.
_INCIDENTAL = ("cpu", "tune", "pic", "pic_level", "vendor", "os_version", "libc_version")
_MOST_PLACES = 1000  # that are kept for each need
_MOST_WEIGHED = 50  # groups, since each is compared with all the others


class Mismatch(NamedTuple):
    clash: Clash  # this group's value comes first
    other: str | None  # a file that has the second value, or None for the target


class Group:
    """The files that record the same and draw the same remarks."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.files: list[str] = []
        self.is_prebuilt = False
        self.notes: dict[str, None] = {}
        self.mismatches: list[Mismatch] = []
        self.places: dict[tuple[Verdict, Clash], list[Place]] = {}

    def remarks(self, verdict: Verdict) -> list[Remark]:
        return [Remark(*key, places) for key, places in self.places.items() if key[0] is verdict]

    @property
    def verdict(self) -> Verdict:
        """The worst."""
        if self.mismatches:
            return Verdict.NEEDED
        return min((verdict for verdict, _ in self.places), default=Verdict.CHOSEN)


class Report(NamedTuple):
    target: Target | None
    groups: list[Group]  # the worst first
    unreadable: list[Unreadable]

    @property
    def is_whole(self) -> bool:
        """Whether there was code, and all of it was read."""
        return bool(self.groups) and not any(file.is_fault for file in self.unreadable)

    @property
    def shares_an_abi(self) -> bool | None:
        """Here and in `runs`, None is for "could not tell"."""
        if any(group.mismatches for group in self.groups):
            return False
        return True if self.is_whole else None

    @property
    def runs(self) -> bool | None:
        if not self.target:
            return None
        verdicts = {group.verdict for group in self.groups}
        if Verdict.NEEDED in verdicts:
            return False
        return True if self.is_whole and Verdict.DOUBTFUL not in verdicts else None


def check(
    findings: Iterable[Finding | Unreadable], target: Target | None, allowed: Allowed | None = None
) -> Report:
    allowed = allowed or Allowed()
    board = _demands_of(target) if target else None
    groups: dict[object, Group] = {}
    unreadable: list[Unreadable] = []

    def readable() -> Iterable[Finding]:
        for finding in findings:
            if isinstance(finding, Finding):
                yield finding
            elif finding.is_fault and allowed.file(finding.name):
                unreadable.append(finding._replace(is_fault=False))
            else:
                unreadable.append(finding)

    if target and board:
        from .running import cases

        for case in cases(readable(), board, "".join(target.tools.get("sysroot", ())), allowed):
            _add(groups, case)
    else:
        for finding in readable():
            _add(groups, Case(finding.name, finding.evidence, finding.is_prebuilt))
    largest_first = sorted(groups.values(), key=lambda group: -len(group.files))
    _find_mismatches(largest_first, board)
    # The verdicts that are no fault rank alike.
    worst_first = sorted(largest_first, key=lambda group: min(group.verdict, Verdict.CHOSEN))
    return Report(target, worst_first, unreadable)


def _demands_of(target: Target) -> Facts:
    """A convention that nobody chose is not held against a file."""
    facts = facts_of(target.tuple, target.unmodelled)
    for key in filter(target.leaves_open, load(target.tuple.family).conventions(target.tuple)):
        del facts.values[key.name]
        if key is TargetTuple.wchar:
            del facts.values[WCHAR_BITS.name]
    return facts


def _add(groups: dict[object, Group], case: Case) -> None:
    name, evidence, is_prebuilt, remarks, notes = case
    key = evidence.key, frozenset((remark.verdict, remark.clash) for remark in remarks)
    if key not in groups:
        groups[key] = Group(evidence.facts)
    group = groups[key]
    group.files.append(name)
    group.is_prebuilt |= is_prebuilt
    for verdict, clash, places in remarks:
        kept = group.places.setdefault((verdict, clash), [])
        kept += places[: _MOST_PLACES - len(kept)]
    if evidence.notes or notes:
        group.notes |= dict.fromkeys((*evidence.notes, *notes))


def _find_mismatches(groups: list[Group], board: Facts | None) -> None:
    """Each group must suit the target, and every group before it that does."""
    accepted: list[tuple[Facts, str | None]] = [(board, None)] if board else []
    known: dict[object, list[Mismatch]] = {}
    for group in groups if board else _by_weight(groups):
        key = frozenset(item for item in group.facts.values.items() if item[0] not in _INCIDENTAL)
        if key not in known:
            known[key] = _first_mismatches(group.facts, accepted)
            if not known[key]:
                accepted.append((group.facts, group.files[0]))
        group.mismatches = known[key]


def _first_mismatches(facts: Facts, others: Iterable[tuple[Facts, str | None]]) -> list[Mismatch]:
    for theirs, file in others:
        if clashes := abi_clashes(facts, theirs):
            return [Mismatch(clash, file) for clash in clashes]
    return []


def _by_weight(groups: list[Group]) -> list[Group]:
    """With no target the majority is right, and it may be spread over several groups."""
    largest = groups[:_MOST_WEIGHED]

    def allies(group: Group) -> int:
        return sum(
            len(other.files) for other in largest if not abi_clashes(group.facts, other.facts)
        )

    return sorted(largest, key=allies, reverse=True) + groups[_MOST_WEIGHED:]
