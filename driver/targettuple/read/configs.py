"""Load target configs, each after the files that it extends."""

from __future__ import annotations

import os

from ..errors import Error, UsageError
from . import documents, places, words
from .documents import Document
from .files import descend
from .line import Line
from .options import OPTIONS

# Keys of a config that are not fields of the tuple.
_STRUCTURE = frozenset(
    "format extends description toolchain triple family cpus features flags tools".split()
)


class Config:
    """One config file: its validated keys, and its `flags` sorted as a command line's are."""

    def __init__(self, document: Document, flag_words: list[str]) -> None:
        self.document = document
        self.data = data = document.data
        self.fields = [key for key in data if key not in _STRUCTURE]
        self.fields.sort(key=lambda key: document.lines.get(key, 0))
        where = document.where("flags") if document.lines else document.path
        self.flags_where = where
        try:
            self.line = line = Line(flag_words, bare_triple=False)
        except Error as problem:
            raise UsageError(f"{where}: {problem}") from None
        if any(getattr(line, option.key) for option in OPTIONS if option.key != "triple"):
            raise UsageError(
                f"{where}: only compiler flags belong here; for another config write `extends:`, "
                f"and for a profile, `toolchain:`"
            )
        if document.lines and line.inputs:
            raise UsageError(f"{where}: '{line.inputs[0]}' is not a flag; flags begin with '-'")
        self.triple: str | None = data.get("triple") or line.triple


def load(reference: str) -> list[Config]:
    """The config that FILE|NAME means, weakest file first."""
    return _chain(places.locate("target", reference), (), "")


def _chain(path: str, seen: tuple[str, ...], where: str) -> list[Config]:
    seen = descend(seen, path, where)
    if where and not os.path.exists(path):
        raise UsageError(f"{where}: there is no file '{path}' to extend")
    if path.lower().endswith(".cfg"):
        return [Config(Document(path, {}, {}), words.read_flag_file(path))]
    document = documents.load("target", path)
    flags = [word for item in document.data.get("flags", ()) for word in item]
    config = Config(
        document, words.expand(flags, os.path.dirname(path) or os.curdir, of_config=True)
    )
    if "extends" not in document.data:
        return [config]
    where = document.where("extends")
    base = places.locate("target", document.data["extends"], path, where)
    return [*_chain(base, seen, where), config]
