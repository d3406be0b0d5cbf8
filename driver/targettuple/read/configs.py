"""Load the configs that a line names, each after the files that it extends."""

from __future__ import annotations

import os

from ..errors import Error, UsageError
from . import documents, places, quoting
from .documents import Document
from .files import Budget, descend
from .flag_files import ClangConfigs
from .line import Line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# Keys of a config that are not fields of the tuple.
_STRUCTURE = frozenset(
    """
    format extends description toolchain triple family cpus features flags link_flags tools
""".split()
)
# Clang's name for itself in each mode. It names its default configuration files.
_DRIVERS = {"gcc": "clang", "g++": "clang++", "cpp": "clang-cpp"}


class Config:
    """One config file: its validated keys, and its `flags` sorted as a command line's are."""

    def __init__(self, document: Document, words: list[str]) -> None:
        self.document = document
        self.data = data = document.data
        self.note = ""
        self.is_clangs = not document.lines
        self.is_empty = self.is_clangs and not words
        self.fields = [key for key in data if key not in _STRUCTURE]
        self.fields.sort(key=lambda key: document.lines.get(key, 0))
        self.flags_where = where = document.path if self.is_clangs else document.where("flags")
        # In clang's files, a `$` marks what is only for linking.
        self.link_flags = [word[1:] for word in words if self.is_clangs and word.startswith("$-")]
        for item in data.get("link_flags", ()):
            self.link_flags += quoting.as_typed_in_config(item, document.where("link_flags"))
        if self.is_clangs:
            words = [word for word in words if not word.startswith("$-")]
        try:
            self.line = Line(words, only_flags=True)
        except Error as problem:
            raise UsageError(f"{where}: {problem}") from None
        if ours := self.line.own_options():
            hint = "for another config write `extends:`, and for a profile, `toolchain:`"
            if self.is_clangs:
                hint = "to include another file, write --config=FILE as one word"
            raise UsageError(f"{where}: only compiler flags belong here, not {ours[0]}; {hint}")
        self.triple: str | None = data.get("triple") or self.line.triple


def load(line: Line, driver_triple: Callable[[], str]) -> list[Config]:
    """The line's configs, weakest first. Clang names a default one after `driver_triple`."""
    folders = _clangs_folders(line)
    if not folders and not line.configs:
        return []
    clangs = ClangConfigs(folders, Budget())
    found = [_of_clang(path, clangs) for path in _defaults(line, clangs, driver_triple)]
    for reference in line.configs:
        path = None if os.path.dirname(reference) else clangs.find(reference)
        # To a pasted clang, a file of any name is its own.
        if not path and line.compiler and os.path.isfile(reference):
            path = reference
        if path and not path.lower().endswith(places.YAML_SUFFIXES):
            found.append(_of_clang(path, clangs))
        else:
            found += _named(reference, None, (), "", clangs)
    return found


def _clangs_folders(line: Line) -> list[str]:
    folders = [os.path.expanduser(f) for f in (line.config_user_dir, line.config_system_dir) if f]
    compiler = line.compiler or ""
    if line.compiler_dialect == "clang" and "/" in compiler and os.path.isfile(compiler):
        folders.append(os.path.dirname(os.path.realpath(compiler)))
    return [folder for folder in folders if os.path.isdir(folder)]


def _defaults(line: Line, clangs: ClangConfigs, driver_triple: Callable[[], str]) -> list[str]:
    """Clang reads TRIPLE-DRIVER.cfg unasked or, failing that, DRIVER.cfg and TRIPLE.cfg."""
    names = (name for folder in clangs.folders for name in os.listdir(folder))
    if not line.takes_default_configs or not any(name.endswith(".cfg") for name in names):
        return []
    by_name = "clang++" if "++" in os.path.basename(line.compiler or "") else "clang"
    drivers, triple = (_DRIVERS.get(line.driver_mode or "", by_name), by_name), driver_triple()
    for driver in drivers:
        if path := clangs.find(f"{triple}-{driver}.cfg"):
            return [path]
    of_driver = clangs.find(f"{drivers[0]}.cfg") or clangs.find(f"{by_name}.cfg")
    return [path for path in (of_driver, clangs.find(f"{triple}.cfg")) if path]


def _of_clang(path: str, clangs: ClangConfigs) -> Config:
    return Config(Document(path, {}, {}), clangs.read(path))


def _named(
    reference: str, referrer: str | None, seen: tuple[str, ...], where: str, clangs: ClangConfigs
) -> list[Config]:
    """A file, or else a part, after those that it extends."""
    if path := places.find("target", reference, referrer):
        if where and not os.path.exists(path):
            raise UsageError(f"{where}: there is no file '{path}' to extend")
        seen = descend(seen, path, where)
        if path.lower().endswith(".cfg"):
            return [_of_clang(path, clangs)]
        return _chain(documents.load("target", path), seen, clangs)
    from . import parts

    if part := parts.find(reference):
        found = _chain(part.document, seen, clangs)
        found[-1].note = part.note
        return found
    if parts.is_of_a_known_line(reference) and not places.local_file(reference, referrer):
        hint = "see `targettuple list parts`, or describe its core in a config"
        problem = f"the part '{reference}' is unknown; {hint}"
        raise UsageError(f"{where}: {problem}" if where else problem)
    raise places.no_such("target", reference, referrer, where)


def _chain(document: Document, seen: tuple[str, ...], clangs: ClangConfigs) -> list[Config]:
    path = document.path
    items = document.data.get("flags", ())
    clangs.budget.spend(path, files=1, size=document.size + sum(map(len, items)))
    where = document.where("flags")
    flags = [word for item in items for word in quoting.as_typed_in_config(item, where)]
    clangs.budget.spend(path, words=len(flags) + len(document.data.get("features", ())))
    config = Config(document, clangs.expand(flags, path))
    if "extends" not in document.data:
        return [config]
    base = _named(document.data["extends"], path, seen, document.where("extends"), clangs)
    return [*base, config]
