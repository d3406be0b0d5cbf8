"""Where a file tests the CPU, apart from the tests that its C library makes for itself."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property

from ...model.code import ASKS, TESTED, Flow, Hit
from ..elf import FUNCTION, Symbol
from .program import Function, Program, closure

# Functions and variables that answer, and the call with which a program outlives a SIGILL.
_ANSWERS = re.compile(
    r"_*(getauxval|elf_aux_info|sysctlbyname|sigsetjmp|riscv_hwprobe)|.*(hwcap|armcap|ia32cap).*"
    r"|(?!.*(sched|affinity|clock|pthread))\w*cpu\w*(feature|flags|support|model|info|id|_has).*",
    re.I,
)
_FILES = re.compile(rb"/proc/(cpuinfo|self/auxv)")
# The functions of <fenv.h>.
OF_FENV = r"fe(get|set|clear|raise|test|hold|update|enable|disable)(env|except(flag)?|round|mode)"
# The compiler's helpers, which are linked into any file, and the loader's own functions.
_HELPER_NAME = re.compile(
    r"__(aarch64|aeabi|arm|cpu|gnu|sfp)_|__[a-z]+[bhsdtx][cfi]\d?$|_Unwind_|_ITM_|set_fast_math"
    r"|\w+__x86_rd|_dl_"
)
# The C library's own names, which only a static program holds.
_LIBRARY_NAME = re.compile(
    rf"__|_?(sig)?(set|long)jmp|round_and_return|{OF_FENV}$"
    r"|_int_|_mid_|(sys)?malloc_?|tcache_|m(un|re)map_chunk"  # glibc's malloc may tag memory
)
_NEAR = 64  # bytes within which two addresses may be parts of one variable
_LARGEST_SETUP = 200  # functions


def names_an_answer(symbols: Iterable[Symbol]) -> bool:
    return any(not symbol.is_defined and _ANSWERS.fullmatch(symbol.name) for symbol in symbols)


class Asking:
    def __init__(self, program: Program, hits: Iterable[Hit]) -> None:
        self.program = program
        self.image = image = program.image
        self.tests = {hit.address for hit in hits if hit.need == ASKS}
        self._helpers = program.pointed_at(hit.address for hit in hits if hit.need == TESTED)
        dynamic = image.dynamic
        self.is_runtime = image.is_runtime
        self.is_static = bool(dynamic and dynamic.is_static)
        self.is_program = bool(dynamic and dynamic.is_program)
        self.resolvers = program.pointed_at(image.resolvers)

    # Where the code begins

    @cached_property
    def mains(self) -> set[Function]:
        program = self.program
        found = {function for function in program.functions if "main" in function.names}
        for entry in program.pointed_at([self.image.elf.entry]) if self.is_program else ():
            found = found or program.taken_by(entry)  # it hands `main` to the C library
            if entry in program.pointed_at(target for _, target in program.references(entry)):
                found = found or program.jumped_to_by(entry)  # or a stub at its own end
        if found and re.search(rb"/rustc/[0-9a-f]{40}/", self.image.elf.content):
            found |= {own for main in found for own in program.taken_by(main)}  # and that Rust's
        return found

    @cached_property
    def start_up(self) -> set[Function]:
        pointers = [self.image.elf.entry] if self.is_program else []
        return self.program.pointed_at([*pointers, *self.image.constructors])

    @cached_property
    def exported(self) -> set[Function]:
        symbols = self.image.dynamic.symbols if self.image.dynamic else self.image.symbols
        public = (s for s in symbols if s.is_global and s.is_defined and not s.is_hidden)
        pointers = () if self.is_program else (s.address for s in public if s.kind == FUNCTION)
        return self.program.pointed_at(pointers)

    # The C library and the compiler's helpers

    @cached_property
    def _of_the_c_library(self) -> set[Function]:
        """In a static program, what runs before `main` and what chooses the IFUNCs."""
        if not (self.is_static and self.resolvers):
            return set()
        starts = self.program.pointed_at([self.image.elf.entry]) | self.resolvers
        return closure(starts, lambda function: self.program.callees(function) - self.mains)

    def is_surely_of_the_runtime(self, function: Function) -> bool:
        is_helper = any(map(_HELPER_NAME.match, function.names))
        return self.is_runtime or is_helper or function in self._of_the_c_library

    def is_of_the_runtime(self, function: Function) -> bool:
        """Also by a name that is the C library's, though a program could take it."""
        by_name = self.is_static and any(map(_LIBRARY_NAME.match, function.names))
        return by_name or self.is_surely_of_the_runtime(function)

    # The file's own tests

    @cached_property
    def _answerers(self) -> set[Function]:
        """The stubs through which it asks another library, or in a static program their ends."""
        program = self.program
        if self.is_static:
            names = {"getauxval", "__getauxval", "__riscv_hwprobe"}
            return {function for function in program.functions if names & {*function.names}}
        if not names_an_answer(self.image.symbols):
            return set()
        return {f for f in program.functions if _ANSWERS.fullmatch(program.imported_by(f))}

    @cached_property
    def askers(self) -> set[Function]:
        if self.is_runtime:
            return set()
        program = self.program
        found = program.pointed_at(self.tests)
        found.update(caller for each in self._answerers for caller in program.callers(each))
        found -= self._of_the_c_library | self.resolvers
        for_helpers = self._variables(self._helpers)
        return {asker for asker in found if not for_helpers & self._variables([asker])}

    @cached_property
    def asks_unseen(self) -> bool:
        """Whether it may ask in a place that cannot be found."""
        if self.is_runtime:
            return False
        elf, dynamic = self.image.elf, self.image.dynamic
        if self.is_static and not elf.symbols and (self.resolvers or elf.section(".tbss", ".got")):
            return True
        symbols = dynamic.symbols if dynamic else elf.symbols
        if self.is_static and self._answerers and not self.program.decoder.sees_calls:
            return True
        wanted = {s.name for s in symbols if names_an_answer([s])}
        seen = {self.program.imported_by(stub) for stub in self._answerers}
        return bool(wanted - seen or _FILES.search(elf.content))

    def _variables(self, functions: Iterable[Function]) -> set[int]:
        taken = (target for each in functions for _, target in self.program.references(each))
        return set(filter(self.image.is_writable, taken)) - self.image.imports.keys()

    @cached_property
    def from_main(self) -> set[Function]:
        return closure(self.mains, self.program.callees)

    @cached_property
    def answers(self) -> set[int] | None:
        """The variables that a constructor or a callback may leave its answer in, if known."""
        program = self.program
        unseen = closure(self.askers, program.callers) - self.from_main - self.resolvers
        if not unseen and not self.asks_unseen:
            return set()
        setup = closure(unseen, program.callees)
        if self.asks_unseen or len(setup) > _LARGEST_SETUP or not program.decoder.sees_addresses:
            return None
        places = self._variables(setup)
        return {place + offset for place in places for offset in range(-_NEAR, _NEAR)} or None

    def tests_in(self, function: Function) -> set[int]:
        """The instructions at which a function asks, or reads an answer, or calls one that does."""
        program = self.program
        calls = (link for link in program.links(function) if link.flow != Flow.ADDRESS)
        others = self.testers - {function} | self._answerers
        found = {link.address for link in calls if program.pointed_at([link.target]) & others}
        return found | self._reads(function) | {test for test in self.tests if test in function}

    def _reads(self, function: Function) -> set[int]:
        references = self.program.references(function) if self.answers else ()
        return {address for address, target in references if target in (self.answers or ())}

    @cached_property
    def testers(self) -> set[Function]:
        readers = {function for function in self.from_main if self._reads(function)}
        return closure(self.askers | readers, self.program.callers)
