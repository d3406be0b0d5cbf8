"""The files in a folder, which may be the root of another machine's file system."""

from __future__ import annotations

import os
from collections.abc import Iterator

from .finding import Unreadable

_MOST_LINKS = 40


def inside(root: str, path: str) -> str:
    """Where `path` is on this machine, with each link followed as if `root` were `/`."""
    done: list[str] = []
    pending, links = path.split("/")[::-1], 0
    while pending and links < _MOST_LINKS:
        part = pending.pop()
        if part == "..":
            del done[-1:]
        elif os.path.islink(here := os.path.join(root, *done, part)):
            target, links = os.readlink(here), links + 1
            pending += target.split("/")[::-1]
            if target.startswith("/"):
                done = []
        elif part not in ("", "."):
            done.append(part)
    return os.path.join(root, *done)


def walk(top: str) -> Iterator[str | Unreadable]:
    """Each file once, under the name by which it was found."""
    covered = [os.path.realpath(top)]
    pending = [top]
    while pending:
        try:
            with os.scandir(folder := pending.pop()) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError as problem:
            yield Unreadable(folder, str(problem.strerror))
            continue
        subfolders = []
        for entry in entries:
            if entry.is_symlink() and not _leads_somewhere_new(entry.path, covered):
                continue
            if entry.is_dir():
                subfolders.append(entry.path)
            else:
                yield entry.path
        pending += reversed(subfolders)


def _leads_somewhere_new(link: str, covered: list[str]) -> bool:
    real = os.path.realpath(link)
    if not os.path.exists(real) or (os.path.isabs(os.readlink(link)) and _is_in_a_root(link)):
        return False
    # A link to a folder above would bring in all that is beside the one that was named.
    if any(os.path.commonpath([real, other]) in (real, other) for other in covered):
        return False
    covered.append(real)
    return True


def _is_in_a_root(link: str) -> bool:
    """If so, an absolute link means a file of that machine's, and not one of this machine's."""
    folder = os.path.dirname(os.path.abspath(link))
    while (parent := os.path.dirname(folder)) != folder:
        has = {name for name in ("usr", "etc", "lib") if os.path.isdir(os.path.join(folder, name))}
        if len(has) > 1 or os.path.exists(inside(folder, os.readlink(link))):
            return True
        folder = parent
    return False
