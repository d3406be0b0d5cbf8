"""Turn quoted lines, `@response` files and clang's `.cfg` files into words."""

from __future__ import annotations

import os

from ..errors import UsageError
from .files import descend, read_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

MOST_WORDS = 1_000_000
MOST_FILES = 10_000
_MOST_REMEMBERED = 4096
# A quote that is never closed takes the rest of the text, for shlex to refuse.
_WORD = r"""(?s)(?:[^\s"'\\]++|\\.?|"(?:[^"\\]++|\\.?)*+"?|'[^']*+'?)++"""

_unquoted: dict[str, str] = {}


def split(text: str, where: str) -> list[str]:
    """Split at white space, honouring quotes and backslashes. Nothing is expanded."""
    if "'" not in text and '"' not in text and "\\" not in text:
        return text.split()
    import re

    # shlex is right and slow, so it sees only the words that have something to unquote.
    pieces = re.findall(_WORD, text.replace("\\\r\n", "").replace("\\\n", ""))
    return [
        _unquote(word, where) if "'" in word or '"' in word or "\\" in word else word
        for word in pieces
    ]


def _unquote(word: str, where: str) -> str:
    if word not in _unquoted:
        import shlex

        if len(_unquoted) > _MOST_REMEMBERED:
            _unquoted.clear()
        try:
            _unquoted[word] = "".join(shlex.split(word))
        except ValueError as problem:
            raise UsageError(f"{where}: {str(problem).lower()}") from None
    return _unquoted[word]


def expand(
    words: Iterable[str],
    folder: str = "",
    chain: tuple[str, ...] = (),
    opened: list[str] | None = None,
    *,
    of_config: bool = False,
) -> list[str]:
    """`words` with each `@file`, relative to `folder`, replaced by the words in that file."""
    expanded: list[str] = []
    opened = [] if opened is None else opened
    for word in words:
        # `@rpath/…` and its kin are Apple linker arguments, not files.
        if word[:1] != "@" or word.startswith(("@rpath", "@loader_path", "@executable_path")):
            expanded.append(word)
            continue
        path = os.path.join(folder, word[1:])
        inner = descend(chain, path, word)
        opened.append(path)
        if len(opened) > MOST_FILES:
            raise UsageError(f"{word}: more than {MOST_FILES:,} response files are named")
        if of_config:
            expanded += read_flag_file(path, chain, opened)
        else:
            expanded += expand(
                split(_read_text(path, "response file"), path), folder, inner, opened
            )
        if len(expanded) > MOST_WORDS:
            raise UsageError(f"{word}: response files give more than {MOST_WORDS:,} words")
    return expanded


def read_flag_file(
    path: str, chain: tuple[str, ...] = (), opened: list[str] | None = None
) -> list[str]:
    """A clang configuration file: it has comments, and its `@file`s are relative to itself."""
    folder = os.path.dirname(path) or os.curdir
    lines = _read_text(path, "config").splitlines()
    text = "\n".join(line for line in lines if not line.lstrip().startswith("#"))
    words = [word.replace("<CFGDIR>", folder) for word in split(text, path)]
    return expand(words, folder, (*chain, path), opened, of_config=True)


def _read_text(path: str, what: str) -> str:
    try:
        text = read_bytes(path, what).decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise UsageError(f"{what} '{path}' is not UTF-8 text; save it as UTF-8")
    return text
