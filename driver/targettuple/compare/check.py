"""`check`: group files by target, and ask whether they share an ABI and whether they will run."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ..families import load
from ..families.compatibility import Clash, abi_clashes, facts_of, shortfalls
from ..model.field import Facts
from ..model.machine import WCHAR_BITS, TargetTuple
from ..model.target import Target
from .sources.finding import Evidence, Finding, Unreadable

# These differ from file to file in most builds, and no rule of linking reads them.
_INCIDENTAL = ("cpu", "tune", "pic", "pic_level", "vendor")
# A linked file records only the most that any of its code needs. A few IFUNCs, as in libc, explain
# an extension. It takes a library of them, such as libatomic, to explain a later architecture.
_MOSTLY = 0.25


class Mismatch(NamedTuple):
    clash: Clash  # this group's value comes first
    other: str | None  # a file that has the second value, or None for the target


class Group:
    """The files that record the same, and the verdict on them."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.files: list[str] = []
        self.notes: dict[str, None] = {}
        self.mismatches: list[Mismatch] = []
        self.needs: list[Clash] = []
        self.optional_needs: list[Clash] = []  # of code that is chosen at run time

    @property
    def is_odd(self) -> bool:
        return bool(self.mismatches or self.needs)


class Report(NamedTuple):
    target: Target | None
    groups: list[Group]  # the odd ones first
    unreadable: list[Unreadable]

    @property
    def shares_an_abi(self) -> bool:
        return not any(group.mismatches for group in self.groups)

    @property
    def runs(self) -> bool | None:
        return not any(group.needs for group in self.groups) if self.target else None


def check(findings: Iterable[Finding | Unreadable], target: Target | None) -> Report:
    board = _demands_of(target) if target else None
    needs: dict[Evidence, list[Clash]] = {}
    groups: dict[object, Group] = {}
    unreadable = []
    demanding: list[Finding] = []
    for finding in findings:
        if isinstance(finding, Unreadable):
            unreadable.append(finding)
            continue
        evidence = finding.evidence
        if evidence not in needs:
            needs[evidence] = list(shortfalls(evidence.facts, board)) if board else []
        if needs[evidence]:
            demanding.append(finding)  # an archive must be read whole before this is judged
        else:
            _add(groups, finding, [], [])
    for finding in demanding:
        wanted = needs[finding.evidence]
        share = finding.dispatched()
        optional = [c for c in wanted if share > (0 if c.feature else _MOSTLY)]
        _add(groups, finding, [clash for clash in wanted if clash not in optional], optional)
    largest_first = sorted(groups.values(), key=lambda group: -len(group.files))
    _find_mismatches(largest_first, board)
    return Report(target, sorted(largest_first, key=lambda group: not group.is_odd), unreadable)


def _demands_of(target: Target) -> Facts:
    """A convention that nobody chose is not held against a file."""
    facts = facts_of(target.tuple)
    for key in filter(target.leaves_open, load(target.tuple.family).conventions(target.tuple)):
        del facts.values[key.name]
        if key is TargetTuple.wchar:
            del facts.values[WCHAR_BITS.name]
    return facts


def _add(
    groups: dict[object, Group], finding: Finding, needs: list[Clash], optional: list[Clash]
) -> None:
    key = finding.evidence.key, len(optional)
    if key not in groups:
        groups[key] = Group(finding.evidence.facts)
        groups[key].needs, groups[key].optional_needs = needs, optional
    groups[key].files.append(finding.name)
    if finding.evidence.notes:
        groups[key].notes |= dict.fromkeys(finding.evidence.notes)


def _find_mismatches(groups: list[Group], board: Facts | None) -> None:
    """Each group must suit the target, and every group before it that does."""
    sound: dict[object, tuple[Facts, str | None]] = {None: (board, None)} if board else {}
    verdicts: dict[object, list[Mismatch]] = {}
    for group in groups if board else _by_weight(groups):
        key = frozenset(item for item in group.facts.values.items() if item[0] not in _INCIDENTAL)
        if key not in verdicts:
            found = (
                [Mismatch(clash, name) for clash in abi_clashes(group.facts, facts)]
                for facts, name in sound.values()
            )
            verdicts[key] = next(filter(None, found), [])
            if not verdicts[key]:
                sound[key] = group.facts, group.files[0]
        group.mismatches = verdicts[key]


def _by_weight(groups: list[Group]) -> list[Group]:
    """With no target the majority is right, and it may be spread over several groups."""
    largest = groups[:50]

    def allies(group: Group) -> int:
        return sum(
            len(other.files) for other in largest if not abi_clashes(group.facts, other.facts)
        )

    return sorted(largest, key=allies, reverse=True) + groups[50:]
