"""Tell instructions from data in a code section, where no symbol marks the data."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property

from ...model.code import ENDS, INVALID, Flow, Hit, Link
from .program import Function, Program

_STRAY = 24  # bytes


class Sifter:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.image = program.image
        self.unsure: set[Hit] = set()  # those that only a chance number may lead to

    def instructions(self, hits: Iterable[Hit]) -> Iterator[tuple[Function, Hit]]:
        """The hits that could be run, each with its function."""
        owners = {hit: function for hit in hits if (function := self.program.at(hit.address))}
        by_whole: dict[Function, list[Hit]] = {}
        for hit, function in owners.items():
            by_whole.setdefault(function.whole, []).append(hit)
        for whole, own in by_whole.items():
            yield from ((owners[hit], hit) for hit in self._sifted(whole, own))

    def _sifted(self, function: Function, hits: list[Hit]) -> list[Hit]:
        if self.image.is_mapped:
            return hits
        invalid = {hit.address for hit in hits if hit.need == INVALID}
        if self.program.decoder.mixes_data:
            return self._of_traced(function, hits, sorted(invalid))
        if function.is_listed and not invalid and self._hides_paths(function):
            return hits
        starts = [function.start] if function.names or function.is_listed else []
        walk = self.program.walk(function, starts)
        if not all(walk.covers(hit.address) for hit in hits):
            walk = self.program.walk(function, [*starts, *self._entries(function)])
        missed = {hit for hit in hits if not walk.covers(hit.address)}
        if missed and function.is_listed and not invalid:  # data there would be jumped over
            skipped = [range(x.end, x.target) for x in walk.links if x.flow == Flow.JUMP]
            self.unsure.update(hit for hit in missed if not any(hit.address in r for r in skipped))
        elif missed:
            self.unsure.update(self._by_chance(function, missed, walk.links, invalid))
        return [hit for hit in hits if hit in self.unsure or walk.covers(hit.address)]

    def _of_traced(self, function: Function, hits: list[Hit], invalid: list[int]) -> list[Hit]:
        """Invalid bytes show that tracing strayed into data, or that what it missed is data."""
        guessed = {hit for hit in hits if self.program.is_guessed(hit.address)}
        links = self.program.links(function) if guessed else []
        ends = [link for link in links if link.flow in ENDS]
        edges = sorted(
            [function.start, *(x.end for x in ends), *(x.until for x in links if x.until)]
        )
        kept = []
        for hit in hits:
            start, end = hit.address - _STRAY, hit.address + _STRAY
            if hit in guessed:  # it is code if it lies in a whole run, from one end to the next
                after = bisect_right(ends, hit.address, key=lambda link: link.end)
                if after == len(ends) or ends[after].flow == Flow.TRAP:
                    continue
                start, end = edges[bisect_right(edges, hit.address) - 1], ends[after].end
            if bisect_left(invalid, start) == bisect_left(invalid, end):
                kept.append(hit)
        self.unsure.update(guessed.intersection(kept))
        return kept

    def _hides_paths(self, function: Function) -> bool:
        """A switch or an exception leads to code that no branch does."""
        has_handlers = b".gcc_except_table" in self.image.elf.section_names
        links = self.program.links(function)
        return has_handlers or any(x.flow == Flow.INDIRECT or x.target == x.address for x in links)

    def _entries(self, function: Function) -> list[int]:
        """Where other code calls it or jumps into it."""
        program = self.program
        callers = {
            caller for part in program.parts_of(function) for caller in program.callers(part)
        }
        targets = (
            t for caller in callers if caller.whole is not function for t in program.targets(caller)
        )
        places = (program.decoder.place(pointer)[0] for pointer in self.image.entry_points)
        unresolved = (at + slack for _, at in self.image.unresolved for slack in (0, 4))
        return [address for address in (*targets, *places, *unresolved) if address in function]

    def _by_chance(
        self, function: Function, hits: set[Hit], passed: list[Link], invalid: set[int]
    ) -> Iterator[Hit]:
        """Code may also begin where a pointer leads, unless invalid bytes lie on its way."""
        starts = {address for address in self._pointers if address in function}
        if any(link.flow == Flow.INDIRECT for link in passed):  # its cases may be anywhere
            starts.update(link.end for link in self.program.links(function) if link.flow in ENDS)
        for start in starts:
            walk = self.program.walk(function, [start], invalid)
            # With no sections, constants and text lie among the code, and seldom seem to return.
            returns = self.image.elf.has_sections or any(x.flow == Flow.RETURN for x in walk.links)
            if returns and not walk.stopped_at and not walk.falls_off:
                yield from (hit for hit in hits if walk.covers(hit.address))

    @cached_property
    def _pointers(self) -> set[int]:
        program = self.program
        taken = {target for f in program.functions for _, target in program.references(f)}
        return {program.decoder.place(pointer)[0] for pointer in taken | self.image.numbers()}
