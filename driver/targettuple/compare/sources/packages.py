"""The files inside a zip, a tar archive or a compressed file, read in place and within limits."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from typing import IO, Any

from ...errors import UsageError
from .kinds import HEAD

LARGEST_FILE, LARGEST_PACKAGE, DEEPEST = 1 << 30, 16 << 30, 8
_COMPRESSIONS = {
    b"\x1f\x8b\x08": "gzip",
    b"BZh": "bz2",
    b"\xfd7zXZ\0": "lzma",
    b"\x28\xb5\x2f\xfd": "zstandard",
}
_ZIP = re.compile(rb"(#![^\n]*\n)?PK\x03\x04")  # Python's zipapp puts a line before it
# The oldest tar has no mark, but has its mode and its checksum in octal.
_TAR = re.compile(rb".{257}ustar|.{100}[0-7 ]{7}\0.{40}[0-7 ]{6}\0 ", re.S)

Entry = tuple[str, Callable[[], IO[bytes]]]  # a name, which is empty if the file is only compressed


class Allowance:
    """How much more one package, with all that is nested in it, may expand to."""

    def __init__(self) -> None:
        self.left = LARGEST_PACKAGE


class Stream(io.RawIOBase):
    """A file in a package, whose first bytes can be seen before it is read."""

    def __init__(self, source: IO[bytes], allowance: Allowance) -> None:
        self._source = source
        self._allowance = allowance
        self.head = self._unread = source.read(HEAD)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._unread[: len(buffer)] or self._source.read(len(buffer))
        self._unread = self._unread[len(data) :]
        self._allowance.left -= len(data)
        if self._allowance.left < 0:
            raise UsageError(f"it expands to over {LARGEST_PACKAGE >> 30} GiB; unpack it first")
        buffer[: len(data)] = data
        return len(data)

    def whole(self) -> memoryview:
        content = bytearray()
        while piece := self.read(1 << 20):
            content += piece
            if len(content) > LARGEST_FILE:
                raise UsageError(f"it expands to over {LARGEST_FILE >> 30} GiB; unpack it first")
        return memoryview(content)


def is_package(head: bytes) -> bool:
    return bool(head.startswith(tuple(_COMPRESSIONS)) or _ZIP.match(head) or _TAR.match(head))


def faults() -> tuple[type[Exception], ...]:
    """What a damaged package raises."""
    import lzma
    import tarfile
    import zipfile
    import zlib

    import zstandard

    of_formats = lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile, zlib.error
    # The last is zip's for a password, or for a compression that Python lacks.
    return *of_formats, zstandard.ZstdError, EOFError, OSError, ValueError, RuntimeError


def entries(head: bytes, file: Stream | IO[bytes]) -> Iterator[Entry]:
    source: Any = io.BufferedReader(file, 1 << 16) if isinstance(file, Stream) else file
    if _TAR.match(head):
        yield from _in_tar(source)
    elif _ZIP.match(head):
        import zipfile

        # Its index is at its end.
        package = zipfile.ZipFile(io.BytesIO(file.whole()) if isinstance(file, Stream) else file)
        for info in package.infolist():
            yield info.filename, partial(package.open, info)
    else:
        module = next(name for mark, name in _COMPRESSIONS.items() if head.startswith(mark))
        yield "", lambda: import_module(module).open(source, "rb")


def _in_tar(source: IO[bytes]) -> Iterator[Entry]:
    import tarfile

    package: Any = tarfile.open(fileobj=source, mode="r|", bufsize=1 << 16)  # noqa: SIM115
    while info := package.next():
        package.members.clear()  # or it keeps every header
        if info.isfile():
            yield info.name.removeprefix("./"), partial(package.extractfile, info)
    # The module takes a damaged or missing header for the end, which is marked by zeros.
    if set(package.fileobj.read(tarfile.BLOCKSIZE)) != {0}:
        raise UsageError("it is cut short or damaged: the end of the tar archive is not there")
