"""Machine code as `check` sees it: what its instructions need, and where they lead."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Set
from enum import Enum, auto
from typing import NamedTuple

from .elf import Header
from .field import Facts

# Besides features and architectures, a `Hit` may name one of these.
ASKS = "a test of the CPU"
TESTED = "an instruction that a helper of the compiler's runs only after its own test"
INVALID = "bytes that the decoder does not know"


class Span(NamedTuple):
    """A run of instructions, from address `start` up to `end`."""

    section: memoryview
    base: int  # the section's address
    start: int
    end: int
    mode: str = ""  # the letter of its mapping symbol, where there are two instruction sets

    @property
    def code(self) -> bytes:
        return bytes(self.section[self.start - self.base : self.end - self.base])

    def part(self, start: int, end: int) -> Span:
        return Span(self.section, self.base, max(start, self.start), min(end, self.end), self.mode)


class Hit(NamedTuple):
    """An instruction that needs what the target lacks."""

    address: int
    need: str


class Flow(Enum):
    CALL = auto()
    BRANCH = auto()  # may go to its target, or on
    JUMP = auto()
    INDIRECT = auto()  # a jump to a computed address
    RETURN = auto()
    MAY_RETURN = auto()
    TRAP = auto()
    ADDRESS = auto()  # takes or reads its target
    DATA = auto()  # the bytes from `target` up to `until` are no instructions


TRANSFERS = (Flow.CALL, Flow.BRANCH, Flow.JUMP)
ENDS = (Flow.JUMP, Flow.INDIRECT, Flow.RETURN, Flow.TRAP)  # the next instruction does not follow


class Link(NamedTuple):
    """An instruction that does more than go on to the next one, which is at `end`."""

    address: int
    end: int
    flow: Flow
    target: int = 0  # as a pointer has it; see `Decoder.place`
    until: int = 0


class Decoder:
    """Reads one kind of file's instructions for one target. Each family has a subclass."""

    # Features and mnemonics that C libraries and unwinders use only after testing the CPU.
    tested_by_libraries: Collection[str] = ()
    # Compilers put data among the instructions, so a stripped file must be traced to be read.
    mixes_data = False
    # `links` gives every call, and every address that compiled code takes.
    sees_calls, sees_addresses = True, False
    # The file records extensions that the decoder lacks, so its record speaks for invalid bytes.
    defers_to_record = False
    # What the file records is checked as it starts, or cannot be seen in its instructions.
    record_binds = False
    resolver_relocation = -1  # the number of R_*_IRELATIVE

    def __init__(self, header: Header, recorded: Facts, target: Facts, has: Set[str]):
        self.header = header
        self.recorded = recorded
        self.target = target
        self.has = has  # the target's features, and the architectures that it runs

    def lacking(self, needs: Iterable[str]) -> tuple[str, ...]:
        """Each need is a name, or several joined by `|` of which any will do."""
        options = [need.split("|") for need in needs]
        return tuple(names[0] for names in options if self.has.isdisjoint(names))

    def place(self, pointer: int) -> tuple[int, str]:
        """The address and mode of the code that a pointer leads to."""
        return pointer, ""

    def hits(self, span: Span) -> Iterator[Hit]:
        raise NotImplementedError

    def links(self, span: Span, table: int) -> Iterator[Link]:
        """In order of address. `table` is where the global offset table is."""
        raise NotImplementedError

    def targets(self, span: Span) -> set[int]:
        """The addresses that it calls and jumps to. A family may know a faster way."""
        return {self.place(x.target)[0] for x in self.links(span, 0) if x.flow in TRANSFERS}

    def far_targets(self, span: Span) -> set[int]:
        """At least those that it calls and jumps to from afar, where that is faster still."""
        return self.targets(span)

    def text(self, span: Span) -> str:
        """Its first instruction, in assembly."""
        raise NotImplementedError


def signed(value: int, bits: int) -> int:
    """The low `bits` of `value`, in two's complement."""
    sign = 1 << bits - 1
    return (value & sign - 1) - (value & sign)
