"""What files record about their targets: objects, archives, IR and compile databases."""

from __future__ import annotations

import mmap
import os
import stat
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from ...errors import Error
from . import archive, elf
from .finding import Finding, Unreadable

if TYPE_CHECKING:
    from ...model.toolchain import Toolchain

DATABASE = "compile_commands.json"
_BITCODE = (b"BC\xc0\xde", b"\xde\xc0\x17\x0b")

Choice = Callable[[str], "Toolchain | None"]


def read(path: str, toolchain_for: Choice) -> Iterator[Finding | Unreadable]:
    """All that a file or folder holds. In a folder, files of other kinds are passed over."""
    if not os.path.isdir(path):
        yield from _read_file(path, toolchain_for, named=True)
        return
    errors: list[OSError] = []
    for folder, subfolders, names in os.walk(path, onerror=errors.append):
        subfolders.sort()
        for file in (os.path.join(folder, name) for name in sorted(names)):
            # In a sysroot, a link leads to a file that is there anyway, or to the host's.
            if not os.path.islink(file):
                yield from _read_file(file, toolchain_for, named=False)
    yield from (Unreadable(str(error.filename), str(error.strerror)) for error in errors)


def _read_file(path: str, toolchain_for: Choice, named: bool) -> Iterator[Finding | Unreadable]:
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode) or not status.st_size:
            if named:
                yield Unreadable(path, "it is empty, or not a regular file")
            return
        with open(path, "rb") as file:
            content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        yield from _read_content(path, content, toolchain_for, named)
    except OSError as problem:
        yield Unreadable(path, str(problem.strerror))
    except Error as problem:
        yield Unreadable(path, "; ".join(problem.args))


def _read_content(
    path: str, content: mmap.mmap, toolchain_for: Choice, named: bool
) -> Iterator[Finding | Unreadable]:
    magic, name = content[:8], os.path.basename(path).lower()
    if magic.startswith(elf.MAGIC):
        yield elf.read(path, content, 0, len(content))
    elif magic in (archive.MAGIC, archive.THIN_MAGIC):
        yield from archive.read(path, content, named)
    elif name.endswith(".ll"):
        from . import ir

        yield from ir.read(path, content[:])
    elif name == DATABASE or (named and name.endswith(".json")):
        from . import database

        yield from database.read(path, content[:], toolchain_for)
    elif named and magic.startswith(_BITCODE):
        yield Unreadable(path, "it is LLVM bitcode; turn it into text with llvm-dis")
    elif named:
        yield Unreadable(path, f"it is not ELF, an archive, a .ll file or a {DATABASE}")
