"""The one loader of YAML files, behind a cache keyed by their content.

Validating a file takes ten times as long as a query, so the result is stored. An entry holds the
bytes that it was made from and is used only if they are the file's, so it never changes an answer.
"""

from __future__ import annotations

import marshal
import os
import sys
from zlib import crc32

from ..version import VERSION
from . import places
from .files import read_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Entries for the bundled files, made when the wheel is built.
PREBUILT = os.path.join(places.BUNDLED, "validated")
_MARSHAL_VERSION = 4
_LAYOUT = 2  # raise this when a file's validated form changes
_OTHERS_MAY_WRITE = 0o022
_MOST_REMEMBERED = 256

_remembered: dict[tuple[str, bytes], tuple[dict[str, Any], dict[str, int]]] = {}


class Document:
    """A validated file: plain data, with the line of each key and list item."""

    def __init__(
        self, path: str, data: dict[str, Any], lines: dict[str, int], size: int = 0
    ) -> None:
        self.path = path
        self.size = size
        self.data = data
        self.lines = lines

    def where(self, key: str) -> str:
        shown = self.path
        if shown.startswith(places.BUNDLED + os.sep):
            shown = shown[len(places.BUNDLED) + 1 :]
        return f"{shown}:{self.lines.get(key) or self.lines.get(key.partition('/')[0], 1)}"


def load(kind: str, path: str) -> Document:
    """Load a `target`, `toolchain` or `settings` file."""
    content = read_bytes(path, "config" if kind == "target" else kind)
    if (kind, content) not in _remembered:
        if len(_remembered) > _MOST_REMEMBERED:
            _remembered.clear()
        cache = places.user_folder("XDG_CACHE_HOME", ".cache")
        found = _fetch(PREBUILT, kind, content) or (
            cache and _fetch(cache, kind, content, private=True)
        )
        _remembered[kind, content] = found or validate_into(cache, kind, path, content)
    return Document(path, *_remembered[kind, content], len(content))


def validate_into(
    folder: str | None, kind: str, path: str, content: bytes
) -> tuple[dict[str, Any], dict[str, int]]:
    """Validate a file's content and, if `folder` can be written, store the result there."""
    import contextlib
    import tempfile

    from .validation import validate

    result = validate(kind, path, content)
    if folder:
        payload = marshal.dumps(((VERSION, _LAYOUT), content, result), _MARSHAL_VERSION)
        with contextlib.suppress(OSError):
            os.makedirs(folder, mode=0o700, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                with open(os.path.join(scratch, "entry"), "wb") as file:
                    file.write(crc32(payload).to_bytes(4) + payload)
                os.chmod(file.name, 0o644)
                os.replace(file.name, _entry(folder, kind, content))
    return result


def _entry(folder: str, kind: str, content: bytes) -> str:
    return os.path.join(folder, f"{kind}-{crc32(content):08x}")


def _is_private(status: os.stat_result) -> bool:
    """An entry can name the compiler, so nobody else may have written it."""
    if sys.platform == "win32":  # there, the user's folder is closed to others
        return True
    return status.st_uid == os.geteuid() and not status.st_mode & _OTHERS_MAY_WRITE


def _fetch(folder: str, kind: str, content: bytes, private: bool = False) -> Any:
    path = _entry(folder, kind, content)
    try:
        if private and not _is_private(os.stat(path)):  # it might be a pipe that never opens
            return None
        with open(path, "rb") as file:
            if private and not _is_private(os.fstat(file.fileno())):
                return None
            checksum, payload = file.read(4), file.read()
        if checksum == crc32(payload).to_bytes(4):
            made_by, made_from, result = marshal.loads(payload)
            if (made_by, made_from) == ((VERSION, _LAYOUT), content):
                return result
    except (OSError, ValueError, EOFError, TypeError):
        pass
    return None
