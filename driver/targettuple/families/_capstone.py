"""The base of the decoders that ask Capstone. Each distinct instruction is decoded once."""

from __future__ import annotations

import sys
from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import compress
from typing import Any, NamedTuple

import capstone

from ..model.code import INVALID, Decoder, Hit, Span


class Decoded(NamedTuple):
    mnemonic: str
    operands: str
    groups: list[str]  # LLVM's conditions for it, such as HasLSE


@cache
def _engine(architecture: int, mode: int) -> Any:
    engine = capstone.Cs(architecture, mode)
    engine.detail = True
    return engine


@cache
def _group_name(architecture: int, mode: int, group: int) -> str:
    return _engine(architecture, mode).group_name(group) or ""


class WordDecoder(Decoder):
    """An instruction is handled as a number, whatever its length and the file's byte order."""

    architecture: int  # Capstone's

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.is_big_endian = self.header.endian == "big"
        self._lacks: dict[str, dict[int, tuple[str, ...]]] = {}

    def modes(self, mode: str) -> Sequence[int]:
        """Capstone's modes to try, in order."""
        raise NotImplementedError

    def needs(self, decoded: Decoded, word: int) -> Iterable[str]:
        raise NotImplementedError

    def split(self, span: Span) -> tuple[Sequence[int], Sequence[int]]:
        """The instructions' addresses, and the instructions."""
        return range(span.start, span.end, 4), self.units(span, "I")

    def encode(self, word: int, mode: str) -> bytes:
        return word.to_bytes(4, "little")

    def suspects(self, span: Span, words: Sequence[int]) -> set[int]:
        """Those that may need something."""
        return set(words)

    def plainest(self, word: int, mode: str) -> int:
        """The same instruction with fewer operand bits, so that fewer must be decoded."""
        return word

    def units(self, span: Span, kind: str) -> array[int]:
        units, code = array(kind), span.code
        units.frombytes(code[: len(code) - len(code) % units.itemsize])
        if self.is_big_endian != (sys.byteorder == "big"):
            units.byteswap()
        return units

    def decode(self, word: int, mode: str) -> Decoded | None:
        code = self.encode(word, mode)
        for setting in self.modes(mode):
            for found in _engine(self.architecture, setting).disasm(code, 0, 1):
                groups = [_group_name(self.architecture, setting, group) for group in found.groups]
                return Decoded(found.mnemonic, found.op_str, groups)
        return None

    def hits(self, span: Span) -> Iterator[Hit]:
        addresses, words = self.split(span)
        lacks, bad = self._lacks.setdefault(span.mode, {}), {}
        for word in self.suspects(span, words):
            plain = self.plainest(word, span.mode)
            if plain not in lacks:
                lacks[plain] = self._lacked_by(plain, span.mode)
            if lacks[plain]:  # a plainer word may be invalid where this one is not
                if word not in lacks:
                    lacks[word] = self._lacked_by(word, span.mode)
                bad[word] = lacks[word]
        if bad:
            for index in compress(range(len(words)), map(bad.__contains__, words)):
                yield from (Hit(addresses[index], need) for need in bad[words[index]])

    def _lacked_by(self, word: int, mode: str) -> tuple[str, ...]:
        decoded = self.decode(word, mode)
        return self.lacking(self.needs(decoded, word)) if decoded else (INVALID,)

    def text(self, span: Span) -> str:
        words = self.split(span.part(span.start, span.start + 4))[1]
        if decoded := words and self.decode(words[0], span.mode):
            return f"{decoded.mnemonic} {decoded.operands}".strip()
        return span.code[:4].hex(" ")
