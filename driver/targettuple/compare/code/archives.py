"""What the other members of an archive say about one: they may be the ones that choose it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property

from ...model.code import ASKS, Decoder
from ..elf import IFUNC, Elf
from .asking import names_an_answer
from .spans import code_sections


def _names(elf: Elf, *, defined: bool) -> set[str]:
    return {s.name for s in elf.symbols if s.is_global and s.is_defined == defined}


class Archive:
    def __init__(self, members: Callable[[], Iterator[Elf]], decoder: Decoder) -> None:
        self.members = members
        self.decoder = decoder

    def chooses(self, member: Elf) -> bool:
        defined = _names(member, defined=True)
        return bool(self._choices and (defined & self._choices or defined & self._their_helpers))

    @cached_property
    def _choices(self) -> set[str]:
        """The symbols that a member with an IFUNC refers to."""
        marked = (elf for elf in self.members() if elf.may_have_ifuncs)
        choosers = (elf for elf in marked if any(symbol.kind == IFUNC for symbol in elf.symbols))
        return {name for elf in choosers for name in _names(elf, defined=False)}

    @cached_property
    def _their_helpers(self) -> set[str]:
        """Those that only the chosen members refer to."""
        rest = [(_names(elf, defined=True), _names(elf, defined=False)) for elf in self.members()]
        found = set(self._choices)
        used: set[str] = set()
        while chosen := [wanted for defined, wanted in rest if defined & found]:
            rest = [member for member in rest if not member[0] & found]
            used.update(*chosen)
            found |= used.difference(*(wanted for _, wanted in rest))
        return found

    @cached_property
    def asks(self) -> bool:
        return bool(self._choices) or any(map(self._asks, self.members()))

    def _asks(self, elf: Elf) -> bool:
        if names_an_answer(elf.symbols):
            return True
        is_alike = elf.machine == self.decoder.header.machine and not self.decoder.mixes_data
        spans = code_sections(elf) if is_alike else ()
        return any(hit.need == ASKS for span in spans for hit in self.decoder.hits(span))
