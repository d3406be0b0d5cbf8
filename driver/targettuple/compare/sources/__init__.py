"""Find all that records a target in a file or folder: objects, IR and compile commands."""

from __future__ import annotations

import io
import mmap
import os
import stat
import struct
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, TYPE_CHECKING, NamedTuple

from ...errors import Error, UsageError
from ..elf import CORE_DUMP, MAGIC, Elf
from . import archive, elf, folders, kinds, packages
from .finding import Company, Finding, Unreadable

if TYPE_CHECKING:
    from ...model.toolchain import Toolchain

DATABASE = "compile_commands.json"
_ARCHIVES = (archive.MAGIC, archive.THIN_MAGIC)

Choice = Callable[[str], "Toolchain | None"]
Findings = Iterator[Finding | Unreadable]


class _Place(NamedTuple):
    name: str  # as it is shown, such as `a.deb(data.tar.xz)(usr/bin/a)`
    company: Company
    allowance: packages.Allowance
    path: str = ""  # if it is a file on disk
    depth: int = 0

    def member(self, name: str, company: Company | None = None) -> _Place:
        if self.depth == packages.DEEPEST:
            raise UsageError(f"it is nested more than {self.depth} deep; unpack it first")
        if not name:  # it is the same file, with its compression undone
            company = self.company._replace(file_name=os.path.splitext(self.company.file_name)[0])
        company = company or Company(os.path.basename(name), is_prebuilt=True)
        shown = f"{self.name}({name})" if name else self.name
        return _Place(shown, company, self.allowance, depth=self.depth + 1)


def read(path: str, toolchain_for: Choice) -> Findings:
    """In a folder or a package, a file that holds no code is passed over."""
    is_folder, is_empty = os.path.isdir(path), True
    for file in folders.walk(path) if is_folder else [path]:
        found = [file] if isinstance(file, Unreadable) else _on_disk(file, toolchain_for, is_folder)
        for finding in found:
            is_empty = False
            yield finding
    if is_empty:
        yield Unreadable(path, "it holds no object, IR or compile command", False)


def _on_disk(path: str, toolchain_for: Choice, was_found: bool) -> Findings:
    """A file that `was_found` in a folder need not hold code, as one that was named must."""
    name = os.path.basename(path)
    try:
        if not (content := mapped(path)):
            if not was_found:
                yield Unreadable(path, "it is empty, or not a regular file")
        elif name.lower() == DATABASE or (name.lower().endswith(".json") and not was_found):
            from . import database

            with open(path, "rb") as file:
                yield from database.read(path, file, toolchain_for)
        elif was_found or _is_known(name, bytes(content[: kinds.HEAD])):
            place = _Place(path, Company(name), packages.Allowance(), path)
            yield from _guarded(place, partial(_in_memory, place, content))
        else:
            yield Unreadable(path, f"it is not ELF, an archive, a package, IR or a {DATABASE}")
    except OSError as problem:
        yield Unreadable(path, str(problem.strerror))
    except Error as problem:
        yield Unreadable(path, "; ".join(problem.args))


def mapped(path: str) -> memoryview | None:
    status = os.stat(path)
    if not stat.S_ISREG(status.st_mode) or not status.st_size:
        return None
    with open(path, "rb") as file:
        return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))


def _is_read_whole(name: str, head: bytes) -> bool:
    return head.startswith((MAGIC, *_ARCHIVES)) or name.lower().endswith(".ll")


def _is_known(name: str, head: bytes) -> bool:
    return bool(
        _is_read_whole(name, head) or packages.is_package(head) or kinds.why_unread_by_mark(head)
    )


def _guarded(place: _Place, reader: Callable[[], Findings]) -> Findings:
    """A fault in one file does not stop the others from being read."""
    try:
        yield from reader()
    except Error as problem:
        if place.allowance.left < 0 and place.depth:  # the whole package is given up
            raise
        yield Unreadable(place.name, "; ".join(problem.args))
    except (struct.error, IndexError):
        yield Unreadable(place.name, "it is damaged")
    except Exception as problem:
        if not isinstance(problem, packages.faults()):
            raise
        yield Unreadable(place.name, f"it is cut short or damaged: {problem}")


def _in_memory(place: _Place, content: memoryview, own_name: str = "") -> Findings:
    name = own_name or place.company.file_name
    if content[:4] == MAGIC:
        finding = elf.read(place.name, content, place.company)
        is_linked = finding.binary and finding.binary.dynamic
        if is_linked and (why := kinds.why_unread_by_mark(bytes(content[: kinds.HEAD]))):
            yield Unreadable(place.name, why)
        elif finding.binary and finding.binary.elf.kind != CORE_DUMP:
            yield finding
    elif (head := bytes(content[: kinds.HEAD])).startswith(_ARCHIVES):
        yield from _in_archive(place, content)
    elif packages.is_package(head):
        with open(place.path, "rb") if place.path else io.BytesIO(content) as file:
            yield from _in_package(place, head, file)
    elif why := kinds.why_unread(name, head):
        yield Unreadable(place.name, why)
    elif name.lower().endswith(".ll"):
        from . import ir

        yield from ir.read(place.name, bytes(content))


def _in_archive(place: _Place, content: memoryview) -> Findings:
    def path_of(member: archive.Member) -> str:
        """Only for a member of a thin archive."""
        return os.path.join(os.path.dirname(place.path), member.name)

    def content_of(member: archive.Member) -> memoryview:
        if member.content is not None:
            return member.content
        if not place.path or not os.path.isfile(path_of(member)):
            raise UsageError("it is missing; a thin archive needs its objects beside it")
        return mapped(path_of(member)) or content[:0]

    def objects() -> Iterator[Elf]:
        contents = map(content_of, archive.members(content))
        return (Elf(each) for each in contents if each[:4] == MAGIC)

    def read_member(inner: _Place, member: archive.Member) -> Findings:
        return _in_memory(inner, content_of(member), member.name)

    company = Company(place.company.file_name, objects, is_prebuilt=True)
    for member in archive.members(content):
        inner = place.member(member.name, company)
        if member.content is None:
            inner = inner._replace(path=path_of(member))
        yield from _guarded(inner, partial(read_member, inner, member))


def _in_package(place: _Place, head: bytes, file: packages.Stream | IO[bytes]) -> Findings:
    for name, opener in packages.entries(head, file):
        inner = place.member(name)
        yield from _guarded(inner, partial(_in_stream, inner, opener))


def _in_stream(place: _Place, opener: Callable[[], IO[bytes]]) -> Findings:
    stream, name = packages.Stream(opener(), place.allowance), place.company.file_name
    if _is_read_whole(name, stream.head):
        yield from _in_memory(place, stream.whole())
    elif packages.is_package(stream.head):
        yield from _in_package(place, stream.head, stream)
    elif why := kinds.why_unread(name, stream.head):
        yield Unreadable(place.name, why)
