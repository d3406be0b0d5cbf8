"""Which bytes of a file are instructions, and in which instruction set."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import groupby

from ...model.code import ENDS, TRANSFERS, Decoder, Flow, Link, Span
from ..elf import CODE, EMPTY, OBJECT, Elf, Symbol

_DATA = "d"
_IS_DATA = 1  # a traced byte is 0 until it is read, and then this or its mode's letter


def code_sections(elf: Elf) -> list[Span]:
    return [
        Span(elf.bytes_of(section), address, address, address + section.size)
        for section, address in zip(elf.sections, elf.addresses, strict=True)
        if section.flags & CODE and section.size and section.kind != EMPTY
    ]


def is_mapping(symbol: Symbol) -> bool:
    """An assembler marks where data and each instruction set begin with `$d`, `$t` and the like."""
    return symbol.name[:1] == "$" and symbol.name[1:2] in ("a", "d", "t", "x")


def by_symbols(sections: Iterable[Span], symbols: Iterable[Symbol], modes: bool) -> Iterator[Span]:
    """Without what the symbols call data, and with `modes`, cut where the mode changes."""
    marks = sorted((symbol.address, symbol.name[1]) for symbol in symbols if is_mapping(symbol))
    objects = [
        (s.address, s.address + s.size) for s in symbols if s.kind == OBJECT and s.is_defined
    ]
    addresses, spans = [address for address, _ in marks], []
    for section in sections:
        own = marks[
            bisect_right(addresses, section.start - 1) : bisect_right(addresses, section.end - 1)
        ]
        changes = [next(same) for _, same in groupby([(section.start, "x"), *own], lambda m: m[1])]
        ends = [*(address for address, _ in changes[1:]), section.end]
        for (start, letter), end in zip(changes, ends, strict=True):
            if letter != _DATA and start < end:
                spans.append(section.part(start, end)._replace(mode=letter if modes else ""))
    return without(spans, objects)


def without(spans: Iterable[Span], holes: Iterable[tuple[int, int]]) -> Iterator[Span]:
    ordered = sorted(holes)
    starts = [start for start, _ in ordered]
    for span in spans:
        position = span.start
        first = max(bisect_right(starts, span.start) - 1, 0)
        for start, end in ordered[first : bisect_right(starts, span.end - 1)]:
            if position < start < end:
                yield span.part(position, start)
            position = max(position, end) if start < end else position
        if position < span.end:
            yield span.part(position, span.end)


def _leads(links: list[Link]) -> Iterator[tuple[int, bool]]:
    """Each pointer, and whether the code surely goes there."""
    for link in links:
        if link.flow in TRANSFERS or link.flow == Flow.ADDRESS:
            yield link.target, link.flow != Flow.ADDRESS


class Tracer:
    """Follows the code of a file that has no mapping symbols, from the places known to be code."""

    def __init__(self, decoder: Decoder, sections: list[Span]) -> None:
        self.decoder = decoder
        # Each with the state of its bytes.
        self.sections = [(each, bytearray(each.end - each.start)) for each in sections]

    def _find(self, address: int) -> tuple[Span, bytearray] | None:
        for section, states in self.sections:
            if section.start <= address < section.end:
                return section, states
        return None

    def follow(self, pointers: Iterable[int]) -> None:
        # Lowest first: a constant is loaded before it is reached, and is then known to be data.
        pending, taken = sorted(pointers), set()
        while pending:
            while pending:
                for pointer, is_transfer in self._run(*self.decoder.place(heappop(pending))):
                    if is_transfer:
                        heappush(pending, pointer)
                    elif pointer & 1:  # data is aligned, so this leads to code
                        taken.add(pointer)
            pending, taken = sorted(taken), set()

    def _run(self, start: int, mode: str) -> Iterator[tuple[int, bool]]:
        """Read on to the end of the flow, or to what has been read."""
        if not (found := self._find(start)) or found[1][start - found[0].start]:
            return
        section, states = found
        done = sure = start
        letter = mode.encode()
        since_call: list[Link] = []
        for link in self.decoder.links(section.part(start, section.end)._replace(mode=mode), 0):
            fresh = states[done - section.start : link.end - section.start]
            known = fresh.lstrip(b"\0")
            if known and known[0] == _IS_DATA and sure > start:
                self._mark(sure, done, 0)  # code never runs into data, so that call did not return
                return
            size = len(fresh) - len(known)
            states[done - section.start : done - section.start + size] = letter * size
            if known:
                break
            done = link.end
            since_call.append(link)
            if link.flow == Flow.DATA:
                self._mark(link.target, link.until, _IS_DATA)
            elif link.flow == Flow.CALL:
                yield from _leads(since_call)
                sure, since_call = done, []
            elif link.flow in ENDS:
                break
        yield from _leads(since_call)

    def _mark(self, start: int, end: int, state: int) -> None:
        if found := self._find(start):
            section, states = found
            size = min(end, section.end) - start
            states[start - section.start : start - section.start + size] = bytes([state]) * size

    def spans(self) -> Iterator[tuple[Span, bool]]:
        """Each with whether it was reached. One that was not has the mode of the code before it."""
        for section, states in self.sections:
            mode = ""
            for run in re.finditer(rb"(.)\1*", states, re.S):
                state = run[1][0]
                mode = chr(state) if state > _IS_DATA else mode
                if state != _IS_DATA:
                    part = section.part(section.start + run.start(), section.start + run.end())
                    yield part._replace(mode=mode), state != 0
