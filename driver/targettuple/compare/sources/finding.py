"""What a reader gives for each object, module or command."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from ...model.field import Facts

if TYPE_CHECKING:
    from ...model.elf import Header
    from ..elf import Elf
    from ..elf.dynamic import Dynamic
    from ..elf.go import Go


class Evidence:
    """A partial tuple. Files that record the same share one of these."""

    def __init__(
        self, facts: Facts, notes: tuple[str, ...] = (), sometimes: frozenset[str] = frozenset()
    ) -> None:
        self.facts = facts
        self.notes = notes
        self.sometimes = sometimes  # the features that only some of its functions may use
        self.key = frozenset(facts.values.items())


class Company(NamedTuple):
    """Where an ELF file was found."""

    file_name: str  # its own, or its archive's, with no folder
    members: Callable[[], Iterator[Elf]] | None = None  # reads that archive again
    is_prebuilt: bool = False  # it came in an archive or a package


class Binary(NamedTuple):
    elf: Elf
    header: Header
    dynamic: Dynamic | None  # these two only if it is linked
    go: Go | None
    company: Company


class Finding(NamedTuple):
    name: str
    evidence: Evidence
    binary: Binary | None = None

    @property
    def is_prebuilt(self) -> bool:
        """Whether it may be someone else's, which the user cannot rebuild."""
        if not self.binary:
            return False
        dynamic = self.binary.dynamic
        return self.binary.company.is_prebuilt or bool(dynamic and not dynamic.is_program)


class Unreadable(NamedTuple):
    name: str
    why: str
    is_fault: bool = True  # if not, it holds no code, and is only passed over
