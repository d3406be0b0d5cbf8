"""The records in which a small family states its facts."""

from __future__ import annotations

from ...model.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Protocol

    from ...model.features import Changes
    from ...model.machine import Endian, Pic, WideChar

    class Tables(Protocol):
        """A generated `tables.py`, which says what each of these is, or else an `Unprobed`."""

        HAS_BACKEND: bool
        TUNES: bool
        PLATFORMS: tuple[Platform, ...]
        VARIATIONS: tuple[Variation, ...]
        CPUS: dict[str, tuple[str, ...]]
        CPU_FLAGS: dict[str, str]
        FEATURES: dict[str, tuple[str, str]]
        FEATURE_FLAGS: dict[str, dict[str, bool]]


UNNAMED = "default"  # the CPU of a target for which clang names none
# Clang's tables list what soft float changes and refuses as if it were turning on this feature.
SOFT_FLOAT = "soft float"


class Variant(Record):
    """An architecture in one byte order, and its names. None is where a tool has no name for it."""

    arch: str
    endian: Endian
    words: Sequence[str] = ()  # in a triple, with LLVM's own first; `arch` if none are given
    gnu: str | None = None
    debian: str | None = None
    qemu: str | None = None
    emulation: str | None = None  # the linker's -m
    meson: str | None = None  # `arch` if none is given

    @property
    def spellings(self) -> Sequence[str]:
        return self.words or (self.arch,)


class Platform(Record):
    """What clang does for a variant. Sizes are in bits."""

    arch: str
    endian: Endian
    pointer: int
    long: int
    size_t: int
    ptrdiff_t: int
    long_double: str
    long_double_bits: int
    char_signed: bool
    integer: int = 32
    int128: bool = False
    wchar: WideChar = "int32"
    short_enums: bool = False
    cpu: str = UNNAMED
    abi: str | None = None
    # Each ABI that it takes, with its data layout if that is another.
    abis: Mapping[str, str] = {}
    object_format: str = "elf"
    data_layout: str = ""
    pic: Pic = "none"
    pic_level: int = 0
    pic_is_fixed: bool = False
    features: Changes = {}  # what it changes on any CPU
    default_features: Changes = {}  # what it also changes when no CPU is named
    resized: Mapping[str, str] = {}  # the architectures that -m32 and -m64 lead to, by bits
    compiles: bool = True


class Variation(Record):
    """How a system, or one of its C libraries, changes a variant's platform."""

    arch: str
    endian: Endian
    os: str
    libc: str | None
    changes: Mapping[str, object]


def platform_in(
    plain: Sequence[Platform],
    variations: Sequence[Variation],
    arch: str,
    endian: Endian,
    os: str,
    libc: str | None,
) -> Platform:
    """For a byte order that the architecture lacks, that of the one that it has."""
    of_arch = [platform for platform in plain if platform.arch == arch]
    found = next((platform for platform in of_arch if platform.endian == endian), of_arch[0])
    for row in variations:
        if (row.arch, row.endian, row.os) == (arch, endian, os) and row.libc in (None, libc):
            found = found.replace(**row.changes)
    return found


class Unprobed:
    """The tables of a family that clang does not know, from its C types alone."""

    def __init__(
        self, variants: Sequence[Variant], bits: int, long_double: str, char_signed: bool = True
    ) -> None:
        self.HAS_BACKEND = self.TUNES = False
        sizes = bits, bits, bits, bits, long_double, 64 if long_double == "binary64" else 128
        self.PLATFORMS = tuple(Platform(v.arch, v.endian, *sizes, char_signed) for v in variants)
        self.VARIATIONS: tuple[Variation, ...] = ()
        self.CPUS: dict[str, tuple[str, ...]] = {UNNAMED: ("", "")}
        self.CPU_FLAGS: dict[str, str] = {}
        self.FEATURES: dict[str, tuple[str, str]] = {}
        self.FEATURE_FLAGS: dict[str, dict[str, bool]] = {}
