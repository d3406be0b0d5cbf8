"""Turn quoted lines, `@response` files and clang's `.cfg` files into words."""

from __future__ import annotations

import os

from ..errors import UsageError
from .files import descend, read_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

MOST_WORDS = 1_000_000


def split(text: str, where: str) -> list[str]:
    """Split at white space, honouring quotes and backslashes. Nothing is expanded."""
    if "'" not in text and '"' not in text and "\\" not in text:
        return text.split()
    import shlex

    try:
        return shlex.split(text.replace("\\\r\n", "").replace("\\\n", ""))
    except ValueError as problem:
        raise UsageError(f"{where}: {str(problem).lower()}") from None


def expand(words: Iterable[str], folder: str = "", chain: tuple[str, ...] = ()) -> list[str]:
    """`words` with each `@file` replaced by the words in that file."""
    expanded: list[str] = []
    for word in words:
        # `@rpath/…` and its kin are Apple linker arguments, not files.
        if word[:1] != "@" or word.startswith(("@rpath", "@loader_path", "@executable_path")):
            expanded.append(word)
            continue
        path = os.path.join(folder, word[1:])
        inner = descend(chain, path, word)
        if folder:
            expanded += read_flag_file(path, chain)
        else:
            expanded += expand(split(_read_text(path, "response file"), path), "", inner)
        if len(expanded) > MOST_WORDS:
            raise UsageError(f"{word}: response files give more than {MOST_WORDS:,} words")
    return expanded


def read_flag_file(path: str, chain: tuple[str, ...] = ()) -> list[str]:
    """A clang configuration file: it has comments, and its `@file`s are relative to itself."""
    folder = os.path.dirname(path) or os.curdir
    lines = _read_text(path, "config").splitlines()
    text = "\n".join(line for line in lines if not line.lstrip().startswith("#"))
    words = [word.replace("<CFGDIR>", folder) for word in split(text, path)]
    return expand(words, folder, (*chain, path))


def _read_text(path: str, what: str) -> str:
    try:
        text = read_bytes(path, what).decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise UsageError(f"{what} '{path}' is not UTF-8 text; save it as UTF-8")
    return text
