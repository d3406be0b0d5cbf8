"""Whether each file will run on the target: by its record, its instructions and its libraries."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator
from functools import cache

from ..errors import Error
from ..families.compatibility import Clash, shortfalls
from ..model.field import Facts
from ..model.machine import TargetTuple
from .code import Examiner
from .loading import Libraries, Wants, releases
from .remarks import Allowed, Case, Remark, Verdict, unread
from .sources.finding import Evidence, Finding


def cases(
    findings: Iterable[Finding], board: Facts, sysroot: str, allowed: Allowed
) -> Iterator[Case]:
    examiner, libraries = Examiner(board, allowed), Libraries(sysroot)
    waiting: dict[Wants, list[Case]] = {}  # a library may be among the files that are yet to come

    @cache
    def of_the_record(evidence: Evidence) -> tuple[list[Clash], list[Remark]]:
        """What its record says that it needs and the target lacks, and the other remarks."""
        recorded = list(shortfalls(evidence.facts, board))
        remarks = list(releases(evidence.facts, board))
        of_some_functions = Facts()
        of_some_functions[TargetTuple.family] = evidence.facts[TargetTuple.family]
        of_some_functions[TargetTuple.features] = evidence.sometimes
        for clash in shortfalls(of_some_functions, board):
            if clash not in recorded:
                remarks.append(Remark(Verdict.DOUBTFUL, clash))
        return recorded, remarks

    for finding in findings:
        name, evidence, binary = finding
        recorded, remarks = of_the_record(evidence)
        case = Case(name, evidence, finding.is_prebuilt)
        if not binary or evidence.facts[TargetTuple.family] != board[TargetTuple.family]:
            needs = [Remark(Verdict.NEEDED, clash) for clash in recorded]
            yield _with(case, [*needs, *remarks], allowed)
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
    """The case with more remarks. The user may vouch for a whole file that is in doubt."""
    if not remarks:
        return case
    if any(remark.verdict is Verdict.DOUBTFUL for remark in remarks) and allowed.file(case.name):
        remarks = [_vouched_for(remark) for remark in remarks]
    return case._replace(remarks=[*case.remarks, *remarks])


def _vouched_for(remark: Remark) -> Remark:
    is_a_doubt = remark.verdict is Verdict.DOUBTFUL
    return remark._replace(verdict=Verdict.ALLOWED) if is_a_doubt else remark
