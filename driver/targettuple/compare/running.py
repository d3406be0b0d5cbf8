"""Whether each file will run on the target: by its record, its instructions and its libraries."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ..errors import Error
from ..families.compatibility import Clash, shortfalls
from ..model.field import Facts
from ..model.machine import TargetTuple
from .code import Examiner
from .loading import Libraries, Wants, releases
from .remarks import Allowed, Remark, Verdict, unread
from .sources.finding import Evidence, Finding


class Case(NamedTuple):
    name: str
    evidence: Evidence
    is_prebuilt: bool
    remarks: Sequence[Remark] = ()
    notes: Sequence[str] = ()


def cases(
    findings: Iterable[Finding], board: Facts, sysroot: str, allowed: Allowed
) -> Iterator[Case]:
    examiner, libraries = Examiner(board, allowed), Libraries(sysroot)
    waiting: dict[Wants, list[Case]] = {}  # a library may be among the files that are yet to come

    @cache
    def of_the_record(evidence: Evidence) -> tuple[list[Clash], list[Remark]]:
        recorded = list(shortfalls(evidence.facts, board))
        some = Facts({"family": evidence.facts[TargetTuple.family], "features": evidence.sometimes})
        doubts = (Remark(Verdict.DOUBTFUL, c) for c in shortfalls(some, board) if c not in recorded)
        return recorded, [*releases(evidence.facts, board), *doubts]

    for finding in findings:
        name, evidence, binary = finding
        recorded, remarks = of_the_record(evidence)
        case = Case(name, evidence, finding.is_prebuilt)
        if not binary or evidence.facts[TargetTuple.family] != board[TargetTuple.family]:
            needs = [Remark(Verdict.NEEDED, clash) for clash in recorded]
            yield _with(case, [*needs, *remarks], allowed) if needs or remarks else case
            continue
        try:
            case = _with(case, [*examiner.remarks(finding, binary, recorded), *remarks], allowed)
            if binary.dynamic:
                libraries.add(binary.company.file_name, binary.dynamic)
                case = case._replace(notes=tuple(libraries.notes(binary.dynamic, board)))
                waiting.setdefault(Wants.of(binary.dynamic), []).append(case)
                continue
        except (Error, struct.error, LookupError):
            case = _with(case, [Remark(Verdict.DOUBTFUL, unread("it is damaged"))], allowed)
        yield case
    for wants, alike in waiting.items():
        remarks = list(libraries.remarks(wants))
        yield from (_with(case, remarks, allowed) for case in alike)


def _with(case: Case, remarks: list[Remark], allowed: Allowed) -> Case:
    """The user may vouch for a whole file about which there is doubt."""
    if any(remark.verdict is Verdict.DOUBTFUL for remark in remarks) and allowed.file(case.name):
        remarks = [
            remark._replace(verdict=Verdict.ALLOWED)
            if remark.verdict is Verdict.DOUBTFUL
            else remark
            for remark in remarks
        ]
    return case._replace(remarks=[*case.remarks, *remarks]) if remarks else case
