"""Give a verdict on each function that has an instruction which the target lacks."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...model.code import ASKS, INVALID, TESTED, Hit
from ..remarks import Allowed, Place, Verdict
from .archives import Archive
from .asking import Asking
from .dispatch import Dispatch
from .image import Image
from .program import Function, Program
from .sifting import Sifter

_START_UP = re.compile(
    r"_start|_init|_fini|call_weak_fn|frame_dummy|(de)?register_tm_clones|__do_global_.tors_aux"
    r"|[Sgr]?crt\w+\.o"
)


class Judged(NamedTuple):
    verdict: Verdict
    need: str
    place: Place


class Judge:
    def __init__(self, allowed: Allowed) -> None:
        self.allowed = allowed
        self._archive: Archive | None = None  # the last, as its members come in a row

    def judge(self, name: str, image: Image, hits: Sequence[Hit]) -> tuple[list[Judged], bool]:
        """One example for each function and need, and whether any code is chosen at run time."""
        members = image.company.members
        if not members or not self._archive or self._archive.members is not members:
            self._archive = members and Archive(members, image.decoder)
        case = _Case(name, image, hits, self._archive)
        judged = [self._allowing(case, *each) for each in case.verdicts()]
        return judged, any(each.verdict is Verdict.ALLOWED for each in judged) or case.chooses()

    def _allowing(self, case: _Case, function: Function, hit: Hit, verdict: Verdict) -> Judged:
        """Nobody can vouch for what a program runs whatever the CPU."""
        may_allow = verdict <= Verdict.DOUBTFUL and self.allowed.patterns
        if may_allow and (
            self.allowed.function(function.name, *function.names) or self.allowed.file(case.name)
        ):
            verdict = verdict if case.dispatch.is_certain(function, hit) else Verdict.ALLOWED
        return Judged(verdict, hit.need, case.place(function, hit))


class _Case:
    """One file under judgement."""

    def __init__(self, name: str, image: Image, hits: Sequence[Hit], archive: Archive | None):
        self.name = name
        self.image = image
        self.archive = archive
        self.program = program = Program(image)
        self.sifter = Sifter(program)
        real: dict[Function, list[Hit]] = {}
        for function, hit in self.sifter.instructions(hits):
            real.setdefault(function, []).append(hit)
        self.asking = Asking(program, [hit for own in real.values() for hit in own])
        offending = {f: [h for h in own if self._offends(f, h)] for f, own in real.items()}
        self.offenders = {function: own for function, own in offending.items() if own}
        self.dispatch = Dispatch(self.asking, self.offenders)

    def _offends(self, function: Function, hit: Hit) -> bool:
        if hit.need in (ASKS, TESTED):
            return False
        if not self.asking.is_of_the_runtime(function):
            return True
        tested = self.image.decoder.tested_by_libraries
        if hit.need in tested or (self.asking.is_runtime and hit in self.sifter.unsure):
            return False
        return self._text(hit).partition(" ")[0] not in tested

    def _text(self, hit: Hit) -> str:
        return self.image.decoder.text(next(self.program.spans_of(hit.address, hit.address + 16)))

    def chooses(self) -> bool:
        asking = self.asking
        if asking.is_runtime or asking.resolvers or asking.askers or asking.asks_unseen:
            return True
        return bool(self.archive and self.archive.asks)

    def verdicts(self) -> Iterator[tuple[Function, Hit, Verdict]]:
        for function, hits in self.offenders.items():
            worst: dict[str, tuple[Verdict, Hit]] = {}
            for hit in hits:
                if hit.need not in worst or self.dispatch.is_certain(function, hit):
                    found = self._verdict(function, hit), hit
                    worst[hit.need] = min(found, worst.get(hit.need, found))
            yield from ((function, hit, verdict) for verdict, hit in worst.values())

    def _verdict(self, function: Function, hit: Hit) -> Verdict:
        if self.archive and self.archive.chooses(self.image.elf):
            return Verdict.CHOSEN
        verdict = self.dispatch.verdict(function, hit)
        is_go = any(each.start == function.start for each in self.image.go_assembly)
        if hit.need == INVALID or hit in self.sifter.unsure or is_go:
            return max(verdict, Verdict.DOUBTFUL)
        if self.archive and not self.asking.is_runtime and self.archive.asks:
            return max(verdict, Verdict.DOUBTFUL)
        return verdict

    def place(self, function: Function, hit: Hit) -> Place:
        asking, names = self.asking, (*function.names, self.image.company.file_name)
        is_entry = not function.names and function in self.program.pointed_at(
            [self.image.elf.entry]
        )
        is_toolchains = any(map(_START_UP.fullmatch, names)) or asking.is_of_the_runtime(function)
        name = "main" if function in asking.mains and not function.names else function.name
        return Place(self.name, name, self._text(hit), is_toolchains or is_entry)
