"""`--output`: replace a file in one step, and leave it alone if nothing changed."""

from __future__ import annotations

import contextlib
import os

from ..errors import UsageError


def save(path: str, text: str) -> None:
    content = text.encode(errors="surrogateescape")
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            # A device or a pipe, such as /dev/stdout, cannot be replaced.
            with open(path, "wb") as stream:
                stream.write(content)
        elif not _holds(path, content):
            _replace(os.path.realpath(path), content)
    except (OSError, ValueError) as problem:
        reason = getattr(problem, "strerror", problem)
        raise UsageError(f"cannot write '{path}': {reason}") from None


def _holds(path: str, content: bytes) -> bool:
    with contextlib.suppress(FileNotFoundError), open(path, "rb") as file:
        return file.read(len(content) + 1) == content
    return False


def _replace(path: str, content: bytes) -> None:
    scratch = os.path.join(os.path.dirname(path), f".targettuple-{os.urandom(6).hex()}")
    try:
        with open(scratch, "xb") as file:
            file.write(content)
        with contextlib.suppress(FileNotFoundError):
            os.chmod(scratch, os.stat(path).st_mode)
        os.replace(scratch, path)
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.unlink(scratch)
