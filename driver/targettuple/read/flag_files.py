"""Expand `@response` files and clang's `.cfg` files into words, as the compilers do."""

from __future__ import annotations

import os

from ..errors import UsageError
from . import quoting
from .files import Budget, as_text, descend, read_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    Chain = tuple[str, ...]  # the files being read, outermost first

_OWN_FOLDER = "<CFGDIR>"


def expand(words: Sequence[str], locate: Callable[[str], str] = str) -> Sequence[str]:
    """`words` with each `@file` replaced by its words. `locate` turns a name into a path.

    A word that names no file stays as it is, for it may be a value such as Apple's `@rpath/x`.
    """
    if "@" not in "".join(words):
        return words
    budget = Budget()
    styles = [word for word in words if word.startswith("--rsp-quoting=")]
    by_windows = styles[-1:] == ["--rsp-quoting=windows"]
    split = quoting.as_windows if by_windows else quoting.as_response_file
    expanded: list[str] = []

    def add(some: Sequence[str], chain: Chain) -> None:
        for word in some:
            if word[:1] == "@" and word[1:] and os.path.exists(path := locate(word[1:])):
                inner = descend(chain, path, word)
                add(_words_of(path, "response file", split, budget), inner)
            else:
                expanded.append(word)

    add(words, ())
    return expanded


class ClangConfigs:
    """Reads clang's configuration files, which may name others."""

    def __init__(self, folders: Sequence[str], budget: Budget) -> None:
        self.folders = folders  # where clang looks for a file that is named without a folder
        self.budget = budget

    def find(self, name: str) -> str | None:
        paths = (os.path.join(folder, name) for folder in self.folders)
        return next(filter(os.path.isfile, paths), None)

    def read(self, path: str, chain: Chain = ()) -> list[str]:
        chain = descend(chain, path, chain[-1] if chain else path)
        words = _words_of(path, "config", quoting.as_clang_config, self.budget)
        folder = os.path.dirname(os.path.abspath(path))
        self.budget.spend(path, size=len(folder) * sum(w.count(_OWN_FOLDER) for w in words))
        return self.expand([_with_folder(word, folder) for word in words], path, chain)

    def expand(self, words: Sequence[str], path: str, chain: Chain = ()) -> list[str]:
        """The words of the file at `path`, with those of the files that they name."""
        expanded = []
        for word in words:
            if word[:1] == "@" and not _is_for_apples_loader(word):
                expanded += self.read(os.path.join(os.path.dirname(path), word[1:]), chain)
            elif word.startswith("--config=") and chain:
                expanded += self.read(self._included(word.partition("=")[2], path), chain)
            else:
                expanded.append(word)
        return expanded

    def _included(self, name: str, path: str) -> str:
        if os.path.dirname(name):
            return os.path.join(os.path.dirname(path), name)
        if found := self.find(name):
            return found
        raise UsageError(
            f"{path}: --config={name} is not in clang's folders; for a file beside this one write "
            f"--config=./{name}, or give --config-user-dir"
        )


def _is_for_apples_loader(word: str) -> bool:
    return word.partition("/")[0] in ("@rpath", "@loader_path", "@executable_path")


def _with_folder(word: str, folder: str) -> str:
    """Clang joins what follows the token to the folder as a path, so a `/` may be left out."""
    first, *rest = word.split(_OWN_FOLDER)
    paths = [folder + part if part.startswith("/") else f"{folder}/{part}" for part in rest]
    if rest and not rest[-1]:
        paths[-1] = folder
    return first + "".join(paths)


def _words_of(path: str, what: str, split: Callable[[str], list[str]], budget: Budget) -> list[str]:
    content = read_bytes(path, what)
    budget.spend(path, files=1, size=len(content))
    words = split(as_text(content, f"{what} '{path}'"))
    budget.spend(path, words=len(words))
    return words
