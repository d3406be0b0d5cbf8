"""A file as it would be in memory: its code, its names, and the pointers that the loader fills."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from ...model.code import Decoder, Span, signed
from ..elf import FUNCTION, IFUNC, LOAD, RELOCATIONS, WITH_ADDENDS, Symbol, unwind
from ..sources.finding import Binary
from . import spans

_RUNTIME_FILE = re.compile(
    r"(lib(c|c_malloc_debug|stdc\+\+|m|mvec|pthread|gcc|gcc_s|gcc_eh|atomic|itm|unwind|clang_rt\.builtins)|ld|ld64)"
    r"(-[\w.-]+)?\.(a|so[.\d]*)"
)


class Image:
    def __init__(self, binary: Binary, decoder: Decoder, sections: list[Span]) -> None:
        self.elf, _, self.dynamic, go, self.company = binary
        self.decoder = decoder
        self.go_functions = go.functions if go else []
        self.sections = sections
        if self.go_functions:
            trusted = [(each.start, each.end) for each in self.go_functions if each.is_trusted]
            self.sections = list(spans.without(self.sections, trusted))
        self.guessed: set[int] = set()  # the ends of the spans that tracing did not reach
        self.go_assembly = [each for each in self.go_functions if not each.is_trusted]

    @cached_property
    def is_runtime(self) -> bool:
        """Whether it is the C library, or one of the compiler's own libraries."""
        name = (self.dynamic and self.dynamic.soname) or self.company.file_name
        return bool(_RUNTIME_FILE.fullmatch(name))

    @cached_property
    def symbols(self) -> list[Symbol]:
        return self.elf.symbols or (self.dynamic.symbols if self.dynamic else [])

    @cached_property
    def is_mapped(self) -> bool:
        """Whether its data is marked, so that all else in a code section is instructions."""
        return any(map(spans.is_mapping, self.elf.symbols))

    @cached_property
    def spans(self) -> list[Span]:
        if self.is_mapped or not self.decoder.mixes_data:
            return list(spans.by_symbols(self.sections, self.symbols, self.decoder.mixes_data))
        tracer = spans.Tracer(self.decoder, self.sections)
        tracer.follow(self.entry_points)
        found = list(tracer.spans())
        self.guessed = {span.end for span, was_reached in found if not was_reached}
        return [span for span, _ in found]

    @cached_property
    def entry_points(self) -> set[int]:
        """Pointers that are known to lead to code, if they lead into a code section."""
        named = (s.address for s in self.symbols if s.kind in (FUNCTION, IFUNC) and s.is_defined)
        go = (each.start for each in self.go_functions)
        held = self.pointers.values() if self.elf.has_sections else self.resolvers
        table = self.elf.section(".got")  # a program at a fixed address has it filled already
        filled = self.elf.words(self.elf.bytes_of(table)) if table else ()
        return {self.elf.entry, *named, *go, *self.constructors, *held, *filled}

    def function_ranges(self) -> Iterator[tuple[int, int, str]]:
        """Each one's start, size and name, the better source first."""
        yield from ((each.start, each.end - each.start, each.name) for each in self.go_functions)
        for symbol in self.symbols:
            if symbol.kind in (FUNCTION, IFUNC) and symbol.is_defined:
                yield self.decoder.place(symbol.address)[0], symbol.size, symbol.name
        if self.elf.is_linked:
            # One record covers all the stubs through which other libraries are called.
            stubs = {s.address for s in self.elf.sections if self.elf.name_of(s).startswith(".plt")}
            ranges = unwind.function_ranges(self.elf)
            yield from ((start, size, "") for start, size in ranges if start not in stubs)

    # What the loader or the linker will fill in

    @cached_property
    def pointers(self) -> dict[int, int]:
        """By slot, the addresses in the file itself."""
        return {
            each.address: self.elf.word_at(each.address) if each.addend is None else each.addend
            for each in (self.dynamic.relocations if self.dynamic else ())
            if not each.symbol
        }

    def pointer_at(self, slot: int) -> int:
        return self.pointers.get(slot) or self.elf.word_at(slot)

    @cached_property
    def imports(self) -> dict[int, str]:
        """By slot, the names that the loader looks up."""
        symbols = self.dynamic.symbols if self.dynamic else []
        relocations = self.dynamic.relocations if self.dynamic else []
        return {
            r.address: symbols[r.symbol].name for r in relocations if 0 < r.symbol < len(symbols)
        }

    @cached_property
    def constructors(self) -> list[int]:
        return list(map(self.pointer_at, self.dynamic.constructor_slots)) if self.dynamic else []

    @cached_property
    def resolvers(self) -> set[int]:
        """The functions that choose an IFUNC's code."""
        relocations = self.dynamic.relocations if self.dynamic else ()
        kind = self.decoder.resolver_relocation
        unnamed = (self.pointers.get(each.address, 0) for each in relocations if each.kind == kind)
        return {*unnamed, *(s.address for s in self.symbols if s.kind == IFUNC and s.is_defined)}

    @cached_property
    def unresolved(self) -> list[tuple[int, int]]:
        """In an object: each place in the code that refers to the object itself, and to where."""
        elf, found = self.elf, []
        for section in () if elf.is_linked else elf.sections:
            if section.kind not in (WITH_ADDENDS, RELOCATIONS):
                continue
            base, content = elf.addresses[section.info], elf.bytes_of(elf.sections[section.info])
            if not any(span.base == base for span in self.sections):
                continue
            for each in elf.read_relocations(elf.bytes_of(section), section.kind == WITH_ADDENDS):
                if (
                    each.symbol < len(elf.symbols)
                    and (symbol := elf.symbols[each.symbol]).is_defined
                ):
                    held = int.from_bytes(content[each.address : each.address + 4], elf.endian)
                    addend = signed(held if each.addend is None else each.addend, 32)
                    found.append(
                        (base + each.address, symbol.address + (0 if symbol.name else addend))
                    )
        return sorted(found)

    def is_writable(self, address: int) -> bool:
        loaded = (each for each in self.elf.segments if each.kind == LOAD and each.flags & 2)
        return any(0 <= address - each.address < each.memory_size for each in loaded)

    def numbers(self) -> set[int]:
        """Every aligned word that is loaded, since any may be a pointer."""
        loaded = (each for each in self.elf.segments if each.kind == LOAD)
        return {word for each in loaded for word in self.elf.words(self.elf.bytes_of(each))}
