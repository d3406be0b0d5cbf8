"""Tell a real need from a choice that is made at run time. docs/checking.md gives the rules."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import cached_property

from ...model.code import Flow, Hit, Link
from ..remarks import Verdict
from .asking import OF_FENV, Asking
from .program import Function, Program, closure

_NEVER_RETURNS = re.compile(
    r"_*(quick_)?[eE]xit|abort|v?errx?|error|.*(_fail|_throw|longjmp\w*|_Resume)|exec[lv]\w*"
)
# In the toolchain's libraries, a function whose name gives an extension is one of several versions.
# Its caller has chosen it, as with `_ZGV…` in the vector function ABI.
_VERSION = re.compile(
    r"_ZGV|_ITM_\w+M(64|128|256)|_(s?sse|avx|evex|fma|neon|vfp|sve)"
    rf"|^_*{OF_FENV}$|^libat_\w+_i\d|^__\w+h[fc]\w*\d"
)
_DEEPEST = 100  # calls


class Dispatch:
    def __init__(self, asking: Asking, offenders: Mapping[Function, list[Hit]]) -> None:
        self.asking = asking
        self.program: Program = asking.program
        self.offenders = offenders
        self._unavoidable: dict[Function, set[int]] = {}

    def verdict(self, function: Function, hit: Hit) -> Verdict:
        asking = self.asking
        if function in self._chosen:
            return Verdict.CHOSEN
        if self.is_certain(function, hit):
            return Verdict.NEEDED
        is_linked_runtime = asking.is_runtime and self.program.image.elf.is_linked
        has_c_library = is_linked_runtime or (asking.is_static and asking.resolvers)
        if has_c_library and asking.is_of_the_runtime(function):
            if function in self._plainly_reached:
                return Verdict.NEEDED
            return Verdict.CHOSEN if asking.is_surely_of_the_runtime(function) else Verdict.DOUBTFUL
        if self._asks:
            return Verdict.DOUBTFUL
        is_plain = function in self._plainly_reached or (asking.is_static and function.names)
        return Verdict.DOUBTFUL if asking.resolvers and not is_plain else Verdict.NEEDED

    def is_certain(self, function: Function, hit: Hit) -> bool:
        """Whether a program's own start leads there with no test of the CPU on the way."""
        if not (self.asking.mains or self.asking.start_up) or not self.program.image.elf.is_linked:
            return False
        if not self._asks:
            return function in self._from_the_start
        return hit.address in self._untested

    @cached_property
    def _asks(self) -> bool:
        return bool(self.asking.asks_unseen or self.asking.askers)

    @cached_property
    def _leading(self) -> set[Function]:
        """The functions from which calls lead to an offender."""
        return closure(self.offenders, self.program.callers)

    def _reached(self, starts: set[Function]) -> set[Function]:
        """Of those, the ones that `starts` lead to. What a resolver refers to it only chooses."""
        leading = self._leading - self.asking.resolvers
        return closure(starts & leading, lambda function: self.program.callees(function) & leading)

    @cached_property
    def _from_the_start(self) -> set[Function]:
        return self._reached(self.asking.mains | self.asking.start_up)

    @cached_property
    def _plainly_reached(self) -> set[Function]:
        return self._from_the_start | self._reached(self.asking.exported - self._versions)

    # Behind an IFUNC

    @cached_property
    def _versions(self) -> set[Function]:
        named = (f for f in self._leading if any(map(_VERSION.search, f.names)))
        return {f for f in named if self.asking.is_runtime or self._is_reserved(f)}

    def _is_reserved(self, function: Function) -> bool:
        """Whether a standard gives its name to such a version, in whatever file it is linked."""
        is_fenv = self.asking.is_static and any(re.fullmatch(OF_FENV, n) for n in function.names)
        return is_fenv or function.name.startswith("_ZGV")

    @cached_property
    def _chosen(self) -> set[Function]:
        """An IFUNC is no excuse unless one of its choices suits the target."""
        program, choices = self.program, set(self._versions)
        fallbacks = {f for f in self._leading if f.name.endswith(".default")}
        for resolver in self.asking.resolvers:
            helpers = {resolver} | (program.callees(resolver) - self.asking.askers)
            own = {choice for helper in helpers for choice in program.taken_by(helper)}
            own -= self.asking.askers
            if own - self._leading:
                choices |= own
        if not choices:
            return set()
        return self._versions | self._reached(choices) - self._plainly_reached - self._reached(
            fallbacks
        )

    # In a program that tests the CPU

    @cached_property
    def _untested(self) -> set[int]:
        asking = self.asking
        starts = (asking.mains | asking.start_up) & self._leading
        found = {address for start in starts for address in self._must_run(start, 0)}
        if not starts & asking.mains or asking.answers is None:
            return found

        def step(function: Function) -> set[Function]:
            if function not in asking.testers:
                found.update(hit.address for hit in self.offenders.get(function, ()))
                return self.program.callees(function) & self._leading
            sites = self._sites(function)
            early = self._before_the_test(function, sites.keys())
            found.update(early)
            return {callee for address in early if (callee := sites[address])}

        closure(starts & asking.mains, step)
        return found

    def _sites(self, function: Function) -> dict[int, Function | None]:
        """By address: its own offending instructions, and its calls that lead to others."""
        sites: dict[int, Function | None] = {}
        for link in self.program.links(function):
            if (callee := self._callee(function, link)) in self._leading:
                sites[link.address] = callee
        return sites | dict.fromkeys(hit.address for hit in self.offenders.get(function, ()))

    def _callee(self, function: Function, link: Link) -> Function | None:
        if link.flow not in (Flow.CALL, Flow.JUMP, Flow.BRANCH):
            return None
        return next(iter(self.program.pointed_at([link.target]) - {function}), None)

    def _before_the_test(self, function: Function, sites: Iterable[int]) -> set[int]:
        """A site with no test after it may depend on an answer that was kept from before."""
        walk, tests = self.program.walk, self.asking.tests_in(function)
        first, later = (
            walk(function, [function.start], tests),
            walk(function, [t + 1 for t in tests]),
        )
        early = (site for site in sites if first.covers(site) or site in first.stopped_at)
        return {
            site
            for site in early
            if not later.covers(site) and walk(function, [site], tests).stopped_at
        }

    def _must_run(self, function: Function, depth: int) -> set[int]:
        """Offending instructions of which it runs at least one, whichever way it goes."""
        if function not in self._unavoidable and depth < _DEEPEST:
            self._unavoidable[function] = set()  # for a recursive call
            barriers = {
                address: self._must_run(callee, depth + 1) if callee else {address}
                for address, callee in self._sites(function).items()
            }
            conditional = {x.address for x in self.program.links(function) if x.flow == Flow.BRANCH}
            stops = {address for address, hits in barriers.items() if hits} - conditional
            walk = self.program.walk(function, [function.start], stops)
            if not walk.falls_off and not any(self._leaves(function, link) for link in walk.links):
                self._unavoidable[function] = {
                    at for stop in walk.stopped_at for at in barriers[stop]
                }
        return self._unavoidable.get(function, set())

    def _leaves(self, function: Function, link: Link) -> bool:
        if link.flow in (Flow.BRANCH, Flow.JUMP):
            return self.program.decoder.place(link.target)[0] not in function
        if link.flow != Flow.CALL:
            return link.flow not in (Flow.ADDRESS, Flow.DATA)
        callee = self._callee(function, link)
        return bool(callee and self._may_not_return(callee))

    def _may_not_return(self, function: Function) -> bool:
        if name := self.program.imported_by(function):
            return bool(_NEVER_RETURNS.fullmatch(name))
        links = self.program.links(function)
        if any(link.flow in (Flow.RETURN, Flow.MAY_RETURN) for link in links):
            return False
        tail_calls = (link for link in links if link.flow == Flow.JUMP)
        return not (function.is_listed and any(self._callee(function, x) for x in tail_calls))
