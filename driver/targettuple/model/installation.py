"""Where an installed GCC keeps its headers and libraries, as `probe` wrote it in a profile."""

from __future__ import annotations

from .record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any, Self

MULTILIB = "{multilib}"  # in a path, the folder of the libraries that suit the target


class Multilib(Record):
    """One build of the libraries."""

    folder: str
    flags: Sequence[str] = ()


class CType(Record):
    """A type that GCC chooses otherwise than clang, such as `long` for int32_t."""

    pointer_bits: int
    macro: str
    type: str


class CLibrary(Record):
    """A C library, as some `--specs` options choose and configure it."""

    specs: Sequence[str] = ()
    include: Sequence[str] = ()
    cxx_include: Sequence[str] = ()
    folders: Sequence[str] = ()
    start_files: Sequence[str] = ()
    link_flags: Sequence[str] = ()


class Installation(Record):
    gcc_folder: str
    binutils: str  # what their paths begin with
    sysroot: str | None = None
    multilibs: Sequence[Multilib] = ()
    types: Sequence[CType] = ()
    libraries: Sequence[CLibrary] = ()  # the first is the one to use if no --specs is given

    @classmethod
    def of(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            data["gcc_folder"],
            data["binutils"],
            data.get("sysroot"),
            [Multilib(**row) for row in data.get("multilibs", ())],
            [CType(**row) for row in data.get("types", ())],
            [CLibrary(**row) for row in data.get("libraries", ())],
        )
