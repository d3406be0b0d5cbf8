"""A file's code as functions, and the ways from one instruction or function to another."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from ...model.code import ENDS, TRANSFERS, Flow, Link, Span
from .image import Image

_PADDING, _LONGEST_STUB, _NEAR, _BLOCK = 16, 32, 128, 1 << 14  # bytes


class Function:
    """A function, or else what lies between two that the file lists."""

    __slots__ = ("end", "is_listed", "names", "start", "targets", "whole")

    def __init__(self, start: int, end: int, names: list[str], is_listed: bool) -> None:
        self.start = start
        self.end = end
        self.names = names
        self.is_listed = is_listed
        self.whole = self  # or the gap of which it is a part
        self.targets: list[int] | None = None  # see `Program.targets`

    @property
    def name(self) -> str:
        return self.names[0] if self.names else f"{self.start:#x}"

    def __contains__(self, address: int) -> bool:
        return self.start <= address < self.end


class Walk(NamedTuple):
    """What runs within one function, from some starts and short of some barriers."""

    runs: list[range]  # in order, and apart
    links: list[Link]
    stopped_at: set[int]
    falls_off: bool

    def covers(self, address: int) -> bool:
        index = bisect_right(self.runs, address, key=lambda run: run.start)
        return index > 0 and address in self.runs[index - 1]


def _joined(runs: list[range]) -> list[range]:
    joined: list[range] = []
    for run in sorted(runs, key=lambda run: run.start):
        if joined and run.start <= joined[-1].stop:
            run = range(joined[-1].start, max(joined.pop().stop, run.stop))
        joined.append(run)
    return joined


def closure(
    starts: Iterable[Function], step: Callable[[Function], Iterable[Function]]
) -> set[Function]:
    found = set(starts)
    pending = list(found)
    while pending:
        fresh = set(step(pending.pop())) - found
        found |= fresh
        pending += fresh
    return found


class Program:
    def __init__(self, image: Image) -> None:
        self.image = image
        self.decoder = image.decoder
        self.spans = sorted(image.spans, key=lambda span: span.start)
        self._span_starts = [span.start for span in self.spans]
        self._links: dict[Function, list[Link]] = {}
        self._callees: dict[Function, set[Function]] = {}
        self._calls: dict[int, dict[Function, list[Function]]] = {}
        self._index(list(self._listed_and_gaps()))
        self._split_gaps()

    # Functions

    def _index(self, functions: list[Function]) -> None:
        self.functions = functions
        self._starts = [function.start for function in functions]

    def _listed_and_gaps(self) -> Iterator[Function]:
        sizes: dict[int, int] = {}
        names: dict[int, list[str]] = {}
        for start, size, name in self.image.function_ranges():
            sizes[start] = sizes.get(start) or size
            if name:
                names.setdefault(start, []).append(name)
        starts = sorted(sizes)
        for section in sorted(self.image.sections, key=lambda span: span.start):
            own = starts[bisect_left(starts, section.start) : bisect_left(starts, section.end)]
            position = section.start
            for start, limit in pairwise([*own, section.end]):
                if position < start:
                    yield Function(position, start, [], False)
                position = min(start + sizes[start], limit) if sizes[start] else limit
                yield Function(start, position, names.get(start, []), sizes[start] > 0)
            if position < section.end:
                yield Function(position, section.end, [], False)

    def _split_gaps(self) -> None:
        """What is called or pointed at begins a function."""
        gaps = [f for f in self.functions if not f.is_listed and f.end - f.start >= _PADDING]
        cuts = {self.decoder.place(pointer)[0] for pointer in self.image.entry_points}
        cuts.update(self._entered_from)
        for link in (link for gap in gaps for link in self.links(gap)):
            if link.flow in (Flow.CALL, Flow.ADDRESS) and not self.is_guessed(link.address):
                cuts.add(self.decoder.place(link.target)[0])
        ordered, functions = sorted(cuts), self.functions
        for gap in reversed(gaps):
            inner = ordered[bisect_right(ordered, gap.start) : bisect_left(ordered, gap.end)]
            parts = [Function(*ends, [], False) for ends in pairwise([gap.start, *inner, gap.end])]
            parts[0].names, index = gap.names, bisect_left(self._starts, gap.start)
            for part in parts:
                part.whole = gap
            functions[index : index + 1] = parts
        self._index(functions)

    def at(self, address: int) -> Function | None:
        index = bisect_right(self._starts, address) - 1
        return self.functions[index] if index >= 0 and address in self.functions[index] else None

    def pointed_at(self, pointers: Iterable[int]) -> set[Function]:
        found = (self.at(self.decoder.place(pointer)[0]) for pointer in pointers)
        return {function for function in found if function}

    def spans_of(self, start: int, end: int, *, surely: bool = False) -> Iterator[Span]:
        first = max(bisect_right(self._span_starts, start) - 1, 0)
        for span in self.spans[first : bisect_left(self._span_starts, end)]:
            if span.end > start and not (surely and span.end in self.image.guessed):
                yield span.part(start, end)

    def is_guessed(self, address: int) -> bool:
        return not any(self.spans_of(address, address + 1, surely=True))

    # Between functions

    def links(self, function: Function) -> list[Link]:
        if function not in self._links:
            table = self.image.dynamic.offset_table if self.image.dynamic else 0
            links = self._links[function] = []
            for span in self.spans_of(function.start, function.end):
                links += self.decoder.links(span, table)
                if span.end < function.end:  # data follows, or what it does not run into
                    links.append(Link(span.end - 1, span.end, Flow.TRAP))
        return self._links[function]

    def targets(self, function: Function) -> list[int]:
        """The addresses outside it that it calls or jumps to."""
        if function.targets is None:
            function.targets = self._leaving(function.start, function.end, self.decoder.targets)
        return function.targets

    def _leaving(self, start: int, end: int, finder: Callable[[Span], set[int]]) -> list[int]:
        every = map(finder, self.spans_of(start, end, surely=True))
        return [target for some in every for target in some if not start <= target < end]

    def callees(self, function: Function) -> set[Function]:
        if function not in self._callees:
            found = {callee for target in self.targets(function) if (callee := self.at(target))}
            self._callees[function] = found | self._referred_to(function)
        return self._callees[function]

    def _referred_to(self, function: Function) -> set[Function]:
        """By an object's relocations. One that counts from its own end falls 4 bytes short."""
        places = self.image.unresolved
        own = places[bisect_left(places, (function.start,)) : bisect_left(places, (function.end,))]
        return self.pointed_at(at if self._begins(at) else at + 4 for _, at in own)

    def _begins(self, pointer: int) -> bool:
        address = self.decoder.place(pointer)[0]
        return bool((function := self.at(address)) and function.start == address)

    def parts_of(self, whole: Function) -> list[Function]:
        first, last = (bisect_left(self._starts, at) for at in (whole.start, whole.end))
        return self.functions[first:last]

    def callers(self, function: Function) -> list[Function]:
        if not self.image.elf.is_linked:
            return self._calls_of(0).get(function, [])
        entries, blocks = self._entries, self._blocks
        own = entries[bisect_left(entries, function.start) : bisect_left(entries, function.end)]
        near = {block for entry in own for block in self._entered_from[entry]}
        for address in (function.start - _NEAR, function.start, function.end + _NEAR):
            near.add(max(bisect_right(blocks, address) - 1, 0))
        return [caller for block in near for caller in self._calls_of(block).get(function, ())]

    def _calls_of(self, block: int) -> dict[Function, list[Function]]:
        """By callee, its callers in one block."""
        if block not in self._calls:
            first, last = (bisect_left(self._starts, at) for at in self._blocks[block : block + 2])
            found = self._calls[block] = {}
            for caller in self.functions[first:last]:
                for callee in self.callees(caller):
                    found.setdefault(callee, []).append(caller)
        return self._calls[block]

    @cached_property
    def _blocks(self) -> list[int]:
        """The edges of runs of functions. Decoding a run at once is faster than each function."""
        edges, was_gap = [0], False
        for function in self.functions if self.image.elf.is_linked else ():
            is_gap = not function.is_listed and function.end - function.start >= _PADDING
            if is_gap or was_gap or function.start - edges[-1] > _BLOCK:
                edges.append(function.start)
            was_gap = is_gap
        return [*edges, 1 << 64]

    @cached_property
    def _entered_from(self) -> dict[int, list[int]]:
        """By address, the other blocks that may call it or jump to it."""
        found: dict[int, list[int]] = {}
        for block, (start, end) in enumerate(pairwise(self._blocks)):
            for target in self._leaving(start, end, self.decoder.far_targets):
                found.setdefault(target, []).append(block)
        return found

    @cached_property
    def _entries(self) -> list[int]:
        return sorted(self._entered_from)

    def references(self, function: Function) -> Iterator[tuple[int, int]]:
        """Each instruction that takes an address: with that, and then with what is there."""
        for link in self.links(function):
            if link.flow == Flow.ADDRESS:
                yield link.address, link.target
                if self.image.is_writable(link.target):
                    yield link.address, self.image.pointer_at(link.target)

    def taken_by(self, function: Function) -> set[Function]:
        """The functions whose addresses it takes."""
        pointers = (target for _, target in self.references(function) if self._begins(target))
        return (self.pointed_at(pointers) | self._referred_to(function)) - {function}

    def jumped_to_by(self, function: Function) -> set[Function]:
        jumps = (link.target for link in self.links(function) if link.flow == Flow.JUMP)
        return self.pointed_at(jumps) - {function}

    def imported_by(self, function: Function) -> str:
        """If it is only a stub, the name of the function in another library."""
        if function.is_listed or function.end - function.start > _LONGEST_STUB:
            return ""
        slots = (link.target for link in self.links(function) if link.flow == Flow.ADDRESS)
        return self.image.imports.get(next(slots, 0), "")

    # Within a function

    def walk(
        self, function: Function, starts: Iterable[int], barriers: Collection[int] = ()
    ) -> Walk:
        stops = [Link(address, address, Flow.TRAP) for address in barriers]
        links = sorted([*stops, *self.links(function)], key=lambda link: link.address)
        addresses = [link.address for link in links]
        followed = TRANSFERS if len(self.parts_of(function)) > 1 else (Flow.BRANCH, Flow.JUMP)
        runs, passed, stopped_at, falls_off = [], {}, set(), False
        pending = [start for start in starts if start in function]
        while pending:
            start, end = pending.pop(), function.end
            for index in range(bisect_left(addresses, start), len(links)):
                link = links[index]
                if link.address in barriers:
                    stopped_at.add(link.address)
                if link.address in barriers or index in passed:
                    end = link.address
                    break
                passed[index], target = link, self.decoder.place(link.target)[0]
                if link.flow in followed and target in function:
                    pending.append(target)
                if link.flow in ENDS:
                    end = link.end
                    break
            else:
                falls_off = True
            runs.append(range(start, end))
        return Walk(_joined(runs), list(passed.values()), stopped_at, falls_off)
