"""The system and C library that a linked file was made for, and the releases that it needs."""

from __future__ import annotations

import os
import re
import struct

from ...model.field import Facts
from ...model.machine import TargetTuple as Tuple
from ...model.values import numbers_of, version
from ..elf import Elf
from ..elf.dynamic import Dynamic

# By the name of a loader or a needed library. The first match wins.
_LIBCS = {
    "android": r"linker(64)?|liblog\.so|libandroid\.so",
    "uclibc": r".*uClibc.*|libc\.so\.[01]",
    "musl": r"ld-musl.*|libc\.musl-.*|libc\.so",
    "gnu": r"ld-linux.*|ld(64)?\.so\.[12]|lib[cm]\.so\.6(\.1)?",
}
_GNU_SYSTEMS = ("linux", "hurd", "solaris", "kfreebsd")
_OWNERS = {b"FreeBSD": "freebsd", b"NetBSD": "netbsd", b"OpenBSD": "openbsd"}
_BY_HEADER = {2: "netbsd", 6: "solaris", 9: "freebsd", 12: "openbsd"}
_NAMES_THE_SYSTEM = 1  # the type of each owner's note
# The releases of glibc that brought the versions that have no number.
_UNNUMBERED = {"GLIBC_ABI_DT_RELR": "2.36"}


def read(elf: Elf, dynamic: Dynamic) -> Facts:
    facts = Facts()
    if system := _BY_HEADER.get(elf.system):
        facts[Tuple.os] = system
    for owner, kind, data in elf.notes():
        if kind == _NAMES_THE_SYSTEM and len(data) >= 4:
            _read_note(facts, owner, struct.unpack_from(f"{elf.order}{len(data[:16]) // 4}I", data))
    if facts.get(Tuple.os) in (None, "linux") and (libc := _libc(dynamic)):
        facts[Tuple.os] = "linux"
        facts.values.setdefault(Tuple.libc.name, libc)
    if facts.get(Tuple.libc) == "gnu" and (release := newest(dynamic, "GLIBC")):
        facts[Tuple.libc_version] = release
    if dynamic.is_static:  # it brings its own
        facts.values.pop(Tuple.libc.name, None)
        facts.values.pop(Tuple.libc_version.name, None)
    return facts


def newest(dynamic: Dynamic, prefix: str) -> str | None:
    """Of the symbol versions that it needs, such as 2.34 for `GLIBC_2.34`."""
    names = [name for _, name in dynamic.versions_needed]
    if dynamic.soname.startswith("libc.so"):  # and for the C library itself, that it has
        names += dynamic.versions_defined
    needed = [name for name in names if name.startswith(f"{prefix}_")]
    numbers = (_UNNUMBERED.get(name) or name.removeprefix(f"{prefix}_") for name in needed)
    valid = (text for text in numbers if re.fullmatch(r"\d{1,4}(\.\d{1,4}){0,3}", text, re.A))
    return version(max(valid, key=numbers_of, default="0"))


def _read_note(facts: Facts, owner: bytes, numbers: tuple[int, ...]) -> None:
    if owner == b"GNU" and len(numbers) == 4 and numbers[0] < len(_GNU_SYSTEMS):
        facts[Tuple.os] = _GNU_SYSTEMS[numbers[0]]
        facts[Tuple.os_version] = version(".".join(str(n % 10_000) for n in numbers[1:]))
    elif owner == b"Android":
        facts[Tuple.os], facts[Tuple.libc] = "linux", "android"
        facts[Tuple.libc_version] = str(numbers[0] % 100_000)
    elif owner in _OWNERS:
        facts[Tuple.os] = _OWNERS[owner]
        if owner == b"FreeBSD":  # within a major release, its programs usually run on any
            facts[Tuple.os_version] = str(numbers[0] // 100_000)


def _libc(dynamic: Dynamic) -> str | None:
    versions = {name.partition("_")[0] for _, name in dynamic.versions_needed}
    if "LIBC" in versions:
        return "android"
    if "GLIBC" in versions and "libc.so" not in dynamic.needed:
        return "gnu"
    names = [os.path.basename(dynamic.loader), *dynamic.needed, dynamic.soname]
    matches = (libc for libc, form in _LIBCS.items() for name in names if re.fullmatch(form, name))
    return next(matches, None)
