"""Static archives, in GNU's, BSD's and the thin format."""

from __future__ import annotations

import mmap
import os
from collections.abc import Iterator
from functools import cache, partial

from ...errors import Error, UsageError
from . import elf
from .finding import Finding, Unreadable

MAGIC, THIN_MAGIC = b"!<arch>\n", b"!<thin>\n"
_HEADER = 60
_INDEXES = (b"/", b"/SYM64/", b"__.SYMDEF", b"__.SYMDEF SORTED", b"__.SYMDEF_64")

Member = tuple[str, mmap.mmap, int, int]  # its name, and where its bytes are


def read(path: str, content: mmap.mmap, named: bool) -> Iterator[Finding | Unreadable]:
    objects: list[Member] = []
    others = []

    @cache
    def chosen_at_run_time() -> set[bytes]:
        """The symbols that a member with an IFUNC refers to, and so may choose between."""
        found: set[bytes] = set()
        for _, data, start, end in objects:
            table = list(elf.symbols(data, start, end)) if elf.may_have_ifuncs(data, start) else []
            if any(ifunc for _, _, ifunc in table):
                found.update(name for name, defined, ifunc in table if ifunc or not defined)
        return found

    def is_dispatched(data: mmap.mmap, start: int, end: int) -> bool:
        chosen = chosen_at_run_time()
        return bool(chosen) and any(
            d and name in chosen for name, d, _ in elf.symbols(data, start, end)
        )

    for member in _members(path, content):
        name, data, start, end = member
        if data[start : start + 4] != elf.MAGIC:
            others.append(name)
            continue
        try:
            found = elf.read(f"{path}({name})", data, start, end)
            objects.append(member)
            yield Finding(found.name, found.evidence, partial(is_dispatched, data, start, end))
        except Error as problem:
            yield Unreadable(f"{path}({name})", str(problem))
    # Bitcode and the like would go unchecked; Rust's metadata is no code.
    code = [name for name in others if name.endswith((".o", ".obj", ".bc"))]
    if code or (others and named and not objects):
        yield Unreadable(
            f"{path}({(code or others)[0]})",
            f"it is not ELF, nor are {len(others) - 1} more members"
            if others[1:]
            else "it is not ELF",
        )


def _members(path: str, content: mmap.mmap) -> Iterator[Member]:
    thin, position, size_of_file = content[:8] == THIN_MAGIC, len(MAGIC), len(content)
    long_names = b""
    while position < size_of_file:
        header = content[position : position + _HEADER]
        label, digits = header[:16].rstrip(), header[48:58].strip()
        if header[58:] != b"`\n" or not digits.isdigit():
            raise UsageError(f"the archive is cut short or damaged at byte {position}")
        start, size = position + _HEADER, int(digits)
        stored = not thin or label in (*_INDEXES, b"//")
        end = start + size if stored else start
        if end > size_of_file:
            raise UsageError(f"the archive is cut short, in the member at byte {position}")
        position = end + end % 2
        if label == b"//":
            long_names = content[start:end]
            continue
        if label.startswith(b"#1/") and label[3:].isdigit():
            length = min(int(label[3:]), size)
            label, start = content[start : start + length].rstrip(b"\0"), start + length
        elif label[:1] == b"/" and label[1:].isdigit():
            offset = int(label[1:])
            label = long_names[offset : offset + 4096].partition(b"\n")[0]
        if label not in _INDEXES:
            name = os.fsdecode(label.removesuffix(b"/"))
            yield (name, content, start, end) if stored else _outside(path, name)


def _outside(archive: str, name: str) -> Member:
    path = os.path.join(os.path.dirname(archive), name)
    if "\0" in path or not os.path.isfile(path) or not os.path.getsize(path):
        raise UsageError(
            f"its member {name} is missing; a thin archive needs its objects beside it"
        )
    with open(path, "rb") as file:
        content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        # Each mapping holds a descriptor open, so a member is kept as a copy.
        copy = mmap.mmap(-1, len(content))
        copy[:] = content[:]
        content.close()
    return name, copy, 0, len(copy)
