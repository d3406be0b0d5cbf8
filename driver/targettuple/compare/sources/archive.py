"""The members of an `ar` archive, in GNU's, BSD's and the thin format."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import NamedTuple

from ...errors import UsageError

MAGIC, THIN_MAGIC = b"!<arch>\n", b"!<thin>\n"
_HEADER = 60
_INDEXES = (b"/", b"/SYM64/", b"__.SYMDEF", b"__.SYMDEF SORTED", b"__.SYMDEF_64")


class Member(NamedTuple):
    name: str
    content: memoryview | None  # None in a thin archive, where the name is a path


def members(content: memoryview) -> Iterator[Member]:
    thin, position = content[:8] == THIN_MAGIC, len(MAGIC)
    long_names = b""
    seen: set[bytes] = set()  # the files that a thin archive has named
    while position < len(content):
        header = bytes(content[position : position + _HEADER])
        label, digits = header[:16].rstrip(), header[48:58].strip()
        if header[58:] != b"`\n" or not digits.isdigit():
            raise UsageError(f"the archive is cut short or damaged at byte {position}")
        start, size = position + _HEADER, int(digits)
        stored = not thin or label in (*_INDEXES, b"//")
        end = start + size if stored else start
        if end > len(content):
            raise UsageError(f"the archive is cut short, in the member at byte {position}")
        position = end + end % 2
        if label == b"//":
            long_names = bytes(content[start:end])
            continue
        if label.startswith(b"#1/") and label[3:].isdigit():
            length = min(int(label[3:]), size)
            label, start = bytes(content[start : start + length]).rstrip(b"\0"), start + length
        # A thin archive names another archive once for each of that one's members, as `/12:68`.
        elif label[:1] == b"/" and (offset := label[1:].partition(b":")[0]).isdigit():
            label = long_names[int(offset) : int(offset) + 4096].partition(b"\n")[0]
        if label not in _INDEXES and label not in seen:
            name = os.fsdecode(label.removesuffix(b"/"))
            yield Member(name, content[start:end] if stored else None)
            if thin:
                seen.add(label)
