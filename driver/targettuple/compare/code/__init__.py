"""Hold an ELF file's instructions against a target, and weigh them with what the file records."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ... import families
from ...families.compatibility import Clash, lacking_feature
from ...model.code import ASKS, INVALID, TESTED, Decoder, Hit
from ...model.field import Facts
from ...model.machine import TargetTuple
from ..remarks import Allowed, Place, Remark, Verdict, unread
from ..sources.finding import Binary, Evidence, Finding
from .image import Image
from .spans import code_sections

if TYPE_CHECKING:
    from .judge import Judge, Judged

_ARCH = TargetTuple.arch
_ONLY_LTO = "it holds only GCC's code for link-time optimisation; check what is linked from it"


class Examiner:
    def __init__(self, board: Facts, allowed: Allowed) -> None:
        self.board = board
        self.allowed = allowed
        self.family = family = families.load(board[TargetTuple.family])
        listed, rules = family.fields[_ARCH.name].values, family.linking
        self._arches = () if callable(listed) else listed
        runs = (a for a in self._arches if not any(rules.shortfalls(Facts({"arch": a}), board)))
        self._has = rules.available(board).union(runs)
        self._decoders: dict[tuple[Evidence, int], Decoder] = {}
        self._judge: Judge | None = None

    def remarks(self, finding: Finding, binary: Binary, recorded: Sequence[Clash]) -> list[Remark]:
        """`recorded` is what the file itself says that it needs, and that the target lacks."""
        kind, sections = self.family.instructions.Decoder, code_sections(binary.elf)
        if not (kind and sections):
            why = self._why_unread(binary, has_code=bool(sections))
            doubts = [Remark(Verdict.DOUBTFUL, unread(why))] if why else []
            return [*(Remark(Verdict.NEEDED, clash) for clash in recorded), *doubts]
        if (key := (finding.evidence, binary.elf.bits)) not in self._decoders:
            self._decoders[key] = kind(binary.header, finding.evidence.facts, self.board, self._has)
        image = Image(binary, self._decoders[key], sections)
        hits = _hits(image)
        if not recorded and not _offend(hits):
            return []
        if not self._judge:
            from .judge import Judge

            self._judge = Judge(self.allowed)
        judged, chooses = self._judge.judge(finding.name, image, hits)
        # A record is the most that any part needs, so where parts are chosen the code decides.
        yields = chooses and not (binary.header.go or image.decoder.record_binds)
        if not yields:
            return self._merged(recorded, judged)
        # Bytes that tracing did not reach may have been misread, so they cannot refute a record.
        unrefuted = recorded if image.guessed and not image.is_runtime else ()
        unseen = (c for c in unrefuted if not any(self._explains(c, j.need) for j in judged))
        return [*self._merged((), judged), *(Remark(Verdict.DOUBTFUL, c) for c in unseen)]

    def _why_unread(self, binary: Binary, has_code: bool) -> str | None:
        if not has_code:
            return _ONLY_LTO if b".gnu.lto_" in binary.elf.section_names else None
        if self.family.objects_record_all:
            return None
        return f"{self.family.name} instructions are not decoded; check the compile database"

    def _merged(self, binding: Sequence[Clash], judged: Sequence[Judged]) -> list[Remark]:
        """An instruction serves as the example for the record that explains it."""
        places: dict[tuple[Verdict, Clash], list[Place]] = {
            (Verdict.NEEDED, c): [] for c in binding
        }
        for verdict, need, place in judged:
            record = next((clash for clash in binding if self._explains(clash, need)), None)
            if record and verdict is not Verdict.CHOSEN:
                key = Verdict.NEEDED, record
            elif need in self._arches:
                key = verdict, Clash(_ARCH.name, need, self.board[_ARCH], "instruction set")
            elif need in self.family.features:
                key = verdict, lacking_feature(self.family, need)
            else:
                why = need if need == INVALID else f"{need}, of which the target says nothing"
                key = max(verdict, Verdict.DOUBTFUL), unread(why)
            places.setdefault(key, []).append(place)
        return [Remark(*key, found) for key, found in places.items()]

    def _explains(self, record: Clash, need: str) -> bool:
        if record.feature:
            return need in self.family.features.needs(record.feature)
        return record.field == _ARCH.name and need in self._arches


def _offend(hits: Sequence[Hit]) -> bool:
    return any(hit.need not in (ASKS, TESTED) for hit in hits)


def _hits(image: Image) -> list[Hit]:
    """Most files need nothing, and a look at whole sections shows it without reading a symbol."""
    decoder = image.decoder
    hits = [hit for span in image.sections if not decoder.mixes_data for hit in decoder.hits(span)]
    if decoder.mixes_data or (_offend(hits) and image.spans != image.sections):
        hits = [hit for span in image.spans for hit in decoder.hits(span)]
    return [hit for hit in hits if hit.need != INVALID or not decoder.defers_to_record]
