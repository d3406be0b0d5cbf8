"""Read users' files: bounded in size, with errors that name the file."""

from __future__ import annotations

import os

from ..errors import UsageError

MOST_BYTES = 1 << 22
MOST_NESTING = 32
# For all the files that one command line leads to.
MOST_FILES = 10_000
MOST_BYTES_IN_ALL = 1 << 24
MOST_WORDS = 1_000_000
UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")  # clang reads UTF-16 that begins with one


def read_bytes(path: str, what: str) -> bytes:
    try:
        with open(path, "rb") as file:
            content = file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as problem:
        reason = getattr(problem, "strerror", None) or problem
        raise UsageError(f"cannot read {what} '{path}': {reason}") from None
    if len(content) > MOST_BYTES:
        raise UsageError(f"{what} '{path}' is over the limit of {MOST_BYTES >> 20} MiB")
    return content


def as_text(content: bytes, title: str) -> str:
    encoding = "utf-16" if content.startswith(UTF16_MARKS) else "utf-8-sig"
    try:
        text = content.decode(encoding, "surrogateescape")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise UsageError(f"{title} is not text; save it as UTF-8")
    return text


class Budget:
    """What one command line has used of the limits. A file counts each time that it is named."""

    def __init__(self) -> None:
        self.files = self.size = self.words = 0

    def spend(self, path: str, *, files: int = 0, size: int = 0, words: int = 0) -> None:
        self.files += files
        self.size += size
        self.words += words
        if self.files > MOST_FILES:
            raise UsageError(f"{path}: more than {MOST_FILES:,} response files and configs")
        if self.size > MOST_BYTES_IN_ALL:
            raise UsageError(f"{path}: the line's files hold over {MOST_BYTES_IN_ALL >> 20} MiB")
        if self.words > MOST_WORDS:
            raise UsageError(f"{path}: the line's files give more than {MOST_WORDS:,} words")


def descend(chain: tuple[str, ...], path: str, where: str) -> tuple[str, ...]:
    """`chain` with `path` added, unless files include each other in a circle or too deeply."""
    if chain and os.path.exists(path) and any(os.path.samefile(path, seen) for seen in chain):
        circle = " -> ".join((*chain, path))
        raise UsageError(f"{where}: these files form a cycle: {circle}; remove one reference")
    if len(chain) >= MOST_NESTING:
        raise UsageError(f"{where}: files are nested more than {MOST_NESTING} deep")
    return (*chain, path)
