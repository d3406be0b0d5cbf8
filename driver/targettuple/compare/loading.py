"""Whether the target's system will load a file: its releases, its loader and its libraries."""

from __future__ import annotations

import os
import re
import struct
from collections.abc import Iterator
from functools import cached_property
from glob import glob
from typing import NamedTuple

from ..errors import Error, UsageError
from ..families.compatibility import Clash
from ..model.field import Facts
from ..model.machine import TargetTuple as Tuple
from ..model.values import numbers_of
from .elf import MAGIC, Elf
from .elf.dynamic import Dynamic
from .remarks import Remark, Verdict
from .sources import folders, mapped, system

LIBRARIES, LOADER = "libraries", "loader"
_USUAL_LOADER = re.compile(
    r"/((usr/)?lib(exec|32|64|x32|ilp32)?|system/bin)/(ld[\w.-]*\.so(\.\d)?|linker(64)?)"
)
_FOLDERS = (
    "lib*",
    "usr/lib*",
    "lib*/*-*-*",
    "usr/lib*/*-*-*",
    "usr/lib/*-*-*/*[0-9]",
    "system/lib*",
)
_C_LIBRARIES = {"gnu": "glibc", "android": "Android's API"}


def releases(facts: Facts, board: Facts) -> Iterator[Remark]:
    """A release counts only if the target names one."""
    for field, of in ((Tuple.os_version, Tuple.os), (Tuple.libc_version, Tuple.libc)):
        needed, present, name = facts.get(field), board.get(field), str(facts.get(of))
        is_newer = needed and present and numbers_of(needed) > numbers_of(present)
        if is_newer and name == board.get(of) and name != "msvc":
            why = f"it was built for a later release of {_C_LIBRARIES.get(name, name)}"
            yield Remark(Verdict.NEEDED, Clash(field.name, needed, present, why))


class Wants(NamedTuple):
    """What a linked file asks of the loader."""

    kind: tuple[int, int]  # its machine and class, which a library must share
    loader: str
    libraries: tuple[str, ...]
    versions: tuple[tuple[str, str], ...]  # each with the library that must define it
    search_path: tuple[str, ...]

    @classmethod
    def of(cls, dynamic: Dynamic) -> Wants:
        return cls(
            _kind_of(dynamic),
            dynamic.loader,
            tuple(dynamic.needed),
            tuple(dynamic.versions_needed),
            tuple(dynamic.search_path),
        )


class _Library(NamedTuple):
    wants: Wants
    defined: frozenset[str]  # its symbol versions


def _kind_of(dynamic: Dynamic) -> tuple[int, int]:
    return dynamic.elf.machine, dynamic.elf.bits


class Libraries:
    """Those among the files being checked, and those in the target's sysroot."""

    def __init__(self, sysroot: str) -> None:
        if sysroot and not os.path.isdir(sysroot):
            raise UsageError(f"the sysroot {sysroot} is no folder; correct it, or leave it out")
        self.sysroot = sysroot
        self._given: dict[object, frozenset[str]] = {}  # by kind and name, the versions defined
        self._opened: dict[str, _Library | None] = {}

    def add(self, file_name: str, dynamic: Dynamic) -> None:
        if dynamic.soname or not dynamic.is_program:
            for name in {file_name, dynamic.soname}:
                key = _kind_of(dynamic), name
                self._given[key] = self._given.get(key, frozenset()) | dynamic.versions_defined

    def notes(self, dynamic: Dynamic, board: Facts) -> Iterator[str]:
        """What there is nothing to compare with."""
        if self.sysroot:
            return
        if not board.get(Tuple.libc_version) and (release := system.newest(dynamic, "GLIBC")):
            yield f"it needs glibc {release}; name the target's release or sysroot to check that"
        if release := system.newest(dynamic, "GLIBCXX"):
            yield f"it needs libstdc++'s GLIBCXX_{release}; name a sysroot to check that"

    def remarks(self, wants: Wants) -> Iterator[Remark]:
        if wants.loader:
            yield from self._of_the_loader(wants)
        pending, seen = [(wants, "")], set()
        while pending:
            wanter, owner = pending.pop()
            for name in wanter.libraries:
                defined = self._given.get((wants.kind, name))
                if defined is None and (found := self._find(name, wanter)):
                    defined = found.defined
                    if name not in seen:
                        seen.add(name)
                        pending.append((found.wants, f", which {name} needs"))
                yield from self._of_a_library(name, defined, wanter, owner)

    def _of_the_loader(self, wants: Wants) -> Iterator[Remark]:
        if (wants.kind, os.path.basename(wants.loader)) in self._given:
            return
        if not self.sysroot and not _USUAL_LOADER.fullmatch(wants.loader):
            why = "no usual system has it there; name a sysroot"
            yield Remark(Verdict.DOUBTFUL, Clash(LOADER, wants.loader, None, why))
        elif self.sysroot and not self._open(wants.loader, wants):
            why = "it is not in the sysroot"
            yield Remark(Verdict.NEEDED, Clash(LOADER, wants.loader, None, why))

    def _of_a_library(
        self, name: str, defined: frozenset[str] | None, wants: Wants, owner: str
    ) -> Iterator[Remark]:
        if defined is None and self.sysroot:
            why = "it is not in the sysroot, or among these files"
            yield Remark(Verdict.NEEDED, Clash(LIBRARIES, name + owner, None, why))
        # The loader only warns of a library that has no versions at all.
        missing = [v for of, v in wants.versions if of == name and defined and v not in defined]
        if missing:
            needed = f"{' '.join(missing)} of {name}{owner}"
            yield Remark(Verdict.NEEDED, Clash(LIBRARIES, needed, None, "the target's is older"))

    def _find(self, name: str, wants: Wants) -> _Library | None:
        if not self.sysroot:
            return None
        own = [folder for folder in wants.search_path if folder.startswith("/")]
        paths = [name] if "/" in name else [f"{folder}/{name}" for folder in (*own, *self._folders)]
        return next(filter(None, (self._open(path, wants) for path in paths)), None)

    @cached_property
    def _folders(self) -> list[str]:
        found = [
            path for pattern in _FOLDERS for path in sorted(glob(pattern, root_dir=self.sysroot))
        ]
        for pattern in ("etc/ld.so.conf", "etc/ld.so.conf.d/*.conf", "etc/ld-musl-*.path"):
            for name in glob(pattern, root_dir=self.sysroot):
                text = os.fsdecode(bytes(mapped(folders.inside(self.sysroot, name)) or b""))
                found += re.findall(r"(?:^|:)[ \t]*(/[^\s:#]*)", text, re.M)
        return found

    def _open(self, path: str, wants: Wants) -> _Library | None:
        if path not in self._opened:
            self._opened[path] = None
            try:
                content = mapped(folders.inside(self.sysroot, path))
                if content and content[:4] == MAGIC:
                    dynamic = Dynamic(Elf(content))
                    self._opened[path] = _Library(Wants.of(dynamic), dynamic.versions_defined)
            except (OSError, Error, struct.error):
                return None  # the loader would pass it over too
        found = self._opened[path]
        return found if found and found.wants.kind == wants.kind else None
