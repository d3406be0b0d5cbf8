"""A config's relative paths start from its own folder, and must hold wherever the build runs."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

_BEFORE_A_FILE = ("--script=", "--version-script=", "--specs=", "-specs=", "-T")
_LINKER_INPUTS = (".a", ".o", ".so", ".ld", ".lds", ".x", ".specs", ".map")


def anchored_tool(tool: str, words: Sequence[str], folder: str) -> tuple[str, ...]:
    """A program with no folder is on PATH. An argument is a path if it begins with a dot."""
    first, *rest = words
    if tool == "sysroot" or "/" in first:
        first = _absolute(first, folder)
    return first, *(_absolute(w, folder) if w.startswith(("./", "../")) else w for w in rest)


def anchored_link_flags(words: Sequence[str], folder: str) -> Iterator[str]:
    before = ""
    for word in words:
        if word.startswith("-Wl,"):
            yield ",".join(["-Wl", *anchored_link_flags(word.split(",")[1:], folder)])
        elif before == "-L" or (word.startswith("-L") and word[2:3] not in ("", "=")):
            option = "" if before == "-L" else "-L"
            yield option + _absolute(word.removeprefix(option), folder)
        elif before == "-T" or (
            word[:1] != "-" and word.endswith(_LINKER_INPUTS) and before != "-Map"
        ):
            yield _if_it_is_here(word, folder)
        else:
            option = next(filter(word.startswith, _BEFORE_A_FILE), "")
            name = word.removeprefix(option)
            yield option + _if_it_is_here(name, folder) if option and name else word
        before = word


def _if_it_is_here(name: str, folder: str) -> str:
    """A bare name that is not beside the config is for the linker to find, as picolibc.ld is."""
    is_here = "/" in name or os.path.exists(os.path.join(folder, name))
    return _absolute(name, folder) if is_here else name


def _absolute(path: str, folder: str) -> str:
    if path[:1] in ("/", "\\") or path[1:2] == ":":  # on any system
        return path
    return os.path.abspath(os.path.join(folder, os.path.expanduser(path)))
