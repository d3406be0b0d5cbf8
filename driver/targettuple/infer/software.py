"""A device's ABI and C library, from a program, a library, or its root file system."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from glob import glob
from typing import NamedTuple

from ..compare import sources
from ..compare.report.config import merged
from ..compare.sources import folders
from ..compare.sources.finding import Finding, Unreadable
from ..errors import UsageError
from ..model.field import Facts
from ..model.machine import TargetTuple

_SHELLS = ("bin/sh", "usr/bin/sh", "bin/busybox", "system/bin/sh")
_FOLDERS = ("", "lib*/", "lib*/*-*-*/", "usr/lib*/", "usr/lib*/*-*-*/", "system/lib*/")
_LIBC_FILES = ("libc.so.[016]*", "ld-musl-*", "libc.so")
_LIBC = re.compile(r"(libc|libuClibc)(-[\d.]+)?\.so[\d.]*|ld-musl.*|libc\.musl.*")
_SHELL = re.compile(r"(da|ba|mk)?sh|busybox|toybox")
# How a C library states its own release.
_RELEASES = {"gnu": rb"release version (\d+\.\d+)", "musl": rb"\0(1\.[0-2]\.\d\d?)\0"}
# Files that differ in these are of different systems on one device.
_KIND = ("family", "endian", "abi", "ilp32", "libc")


class Software(NamedTuple):
    facts: Facts
    names: Sequence[str]  # of the files that were heeded
    has_libc: bool  # if not, `libc_version` is only the least that they need


def read(paths: Sequence[str]) -> Software:
    found = [finding for path in paths for finding in _linked_files(path)]
    shells = [finding for finding in found if _SHELL.fullmatch(_file_name(finding))]
    # Of a system with libraries for several ABIs, the shell's is the main one.
    if shells and len(paths) == 1:
        found = [finding for finding in found if _is_like(finding, shells[0])]
    libcs = [finding for finding in found if _LIBC.fullmatch(_file_name(finding))]
    if len(paths) == 1:
        found = [*libcs[:1], *shells[:1]] if shells or len(libcs) == 1 else found
    if other := next((finding for finding in found if not _is_like(finding, found[0])), None):
        raise UsageError(f"{found[0].name} and {other.name} are for different ABIs; give only one")
    facts = merged([finding.evidence.facts for finding in (*libcs[:1], *found)])
    if libcs and (release := _own_release(libcs[0], facts.get(TargetTuple.libc))):
        facts[TargetTuple.libc_version] = release
    return Software(facts, [finding.name for finding in found], bool(libcs))


def _linked_files(path: str) -> list[Finding]:
    files = _of_a_root(path) if os.path.isdir(path) else [path]
    found = [item for file in files for item in sources.read(file, lambda _: None)]
    linked = [f for f in found if isinstance(f, Finding) and f.binary and f.binary.dynamic]
    if not linked:
        why = next((item.why for item in found if isinstance(item, Unreadable)), None)
        raise UsageError(
            f"{path}: {why or 'it holds no linked program or library'}; give the device's "
            f"/proc/cpuinfo, its C library, a program of its own, or its root folder"
        )
    return linked


def _of_a_root(root: str) -> list[str]:
    """Only its shell and its C libraries, with each link followed inside it."""
    patterns = (folder + name for folder in _FOLDERS for name in _LIBC_FILES)
    libraries = (path for pattern in patterns for path in sorted(glob(pattern, root_dir=root)))
    paths = (folders.inside(root, path) for path in (*_SHELLS, *libraries))
    return list(dict.fromkeys(filter(os.path.isfile, paths)))


def _file_name(finding: Finding) -> str:
    assert finding.binary and finding.binary.dynamic
    return finding.binary.dynamic.soname or finding.binary.company.file_name


def _is_like(first: Finding, second: Finding) -> bool:
    ours, theirs = first.evidence.facts.values, second.evidence.facts.values
    floats = {facts.get("float_abi") for facts in (ours, theirs)} - {None}
    is_alike = all(ours[key] == theirs[key] for key in _KIND if key in ours and key in theirs)
    return is_alike and ("hard" not in floats or len(floats) == 1)


def _own_release(libc: Finding, kind: str | None) -> str | None:
    """From the library's own text, since its newest symbol may be of an earlier release."""
    assert libc.binary
    found = kind in _RELEASES and re.search(_RELEASES[kind], libc.binary.elf.content)
    return found[1].decode() if found else None
