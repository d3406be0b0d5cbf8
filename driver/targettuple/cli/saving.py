"""`--output`: replace a file in one step, and leave it alone if nothing changed."""

from __future__ import annotations

import contextlib
import os
import stat

from ..errors import UsageError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ..read.line import Line

_STREAMS = {"-": 1, "/dev/stdout": 1, "/dev/stderr": 2}
_SAMPLE = 4096  # bytes, enough to tell an object file from text


def save(line: Line, text: str) -> None:
    path, content = str(line.output), os.fsencode(text)
    try:
        if (descriptor := _open_already(path)) is not None:
            # Through the same descriptor, so that `>> log` appends.
            with open(descriptor, "wb", closefd=False) as stream:
                stream.write(content)
        elif not os.path.basename(path):
            raise UsageError(f"cannot write '{path}': it names a folder; add the file's name")
        elif any(_is_same(path, other) for other in (line.compiler_output, *line.inputs) if other):
            raise UsageError(f"cannot write '{path}': the compiler uses it; choose another name")
        elif os.path.isfile(path):
            _update(path, content)
        elif os.path.exists(path):  # a device or a pipe
            _write_in_place(path, content)
        else:
            _replace(os.path.realpath(path), [content])
    except BrokenPipeError:
        raise
    except OSError as problem:
        raise UsageError(f"cannot write '{path}': {problem.strerror}") from None


def save_stream(path: str, pieces: Iterable[bytes]) -> None:
    """For text too long to hold. The file stays as it was unless all of it is written."""
    if os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path):
        raise UsageError(f"cannot write '{path}': it is no plain file; redirect the output instead")
    try:
        if os.path.isfile(path):
            with open(path, "rb") as file:
                _require_replaceable(path, file.read(_SAMPLE), os.fstat(file.fileno()))
        _replace(os.path.realpath(path), pieces)
    except OSError as problem:
        raise UsageError(f"cannot write '{path}': {problem.strerror}") from None


def _open_already(path: str) -> int | None:
    """The descriptor that a name such as /dev/stdout or /dev/fd/3, or a link to one, stands for."""
    folder, name = os.path.split(path)
    if folder in ("/dev/fd", "/proc/self/fd") and name.isdecimal() and len(name) < 9:
        return int(name)
    for descriptor in (1, 2):
        with contextlib.suppress(OSError):
            if os.path.islink(path) and os.path.samestat(os.stat(path), os.fstat(descriptor)):
                return descriptor
    return _STREAMS.get(path)


def _is_same(path: str, other: str) -> bool:
    return os.path.realpath(path) == os.path.realpath(other) and path != os.devnull


def _update(path: str, content: bytes) -> None:
    with open(path, "rb") as file:
        old, status = file.read(max(len(content) + 1, _SAMPLE)), os.fstat(file.fileno())
    if old == content:
        return
    _require_replaceable(path, old, status)
    # A new file would not have the old one's other names, or its owner.
    if status.st_nlink > 1 or (hasattr(os, "geteuid") and status.st_uid != os.geteuid()):
        _write_in_place(path, content)
    else:
        _replace(os.path.realpath(path), [content])


def _require_replaceable(path: str, start: bytes, status: os.stat_result) -> None:
    if b"\0" in start or start.startswith(b"!<"):  # an archive begins with text
        raise UsageError(f"cannot write '{path}': it is not a text file; choose another name")
    if not status.st_mode & (stat.S_IWUSR | stat.S_IWGRP) or not os.access(path, os.W_OK):
        raise UsageError(f"cannot write '{path}': it is read-only; make it writable, or remove it")


def _write_in_place(path: str, content: bytes) -> None:
    with open(path, "wb") as file:
        file.write(content)


def _replace(path: str, content: Iterable[bytes]) -> None:
    scratch = os.path.join(os.path.dirname(path), f".targettuple-{os.urandom(6).hex()}")
    try:
        with open(scratch, "xb") as file:
            file.writelines(content)
        with contextlib.suppress(FileNotFoundError):
            os.chmod(scratch, os.stat(path).st_mode)
        os.replace(scratch, path)
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.unlink(scratch)
