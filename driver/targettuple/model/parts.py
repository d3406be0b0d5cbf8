"""What each module of a family's folder provides. Only the type checker reads this file.

A family names its modules in one `Parts(...)`, which has them checked against these protocols.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from .code import Decoder
from .compiler import Compiler
from .device import CpuInfo, Processor
from .draft import Draft
from .elf import Header
from .family import RustTarget, ZigTarget
from .field import Facts, Key
from .machine import TargetTuple
from .problem import Report
from .target import Backend, Target
from .values import Value

Machine = TypeVar("Machine", bound=TargetTuple, contravariant=True)


class Clang(Protocol[Machine]):
    """`clang.py`: how clang's driver spells a tuple."""

    @property
    def SPELLED(self) -> Collection[Key[object]]:
        """The fields that `compiler` spells. Any other field's row has its own flag."""

    def compiler(self, machine: Machine, target: Target, report: Report) -> list[str]: ...


class Gnu(Clang[Machine], Protocol[Machine]):
    """`gnu.py`: what GCC rejects, and how GCC, as and ld spell a tuple."""

    def rejected(self, machine: Machine, gcc: Compiler) -> Iterator[str]: ...
    def assembler(self, machine: Machine, target: Target, report: Report) -> list[str]: ...
    def linker(self, machine: Machine, report: Report) -> list[str]: ...


class Qemu(Protocol[Machine]):
    """`qemu.py`: the argument of `-cpu`."""

    def cpu(self, machine: Machine, report: Report) -> str | None: ...


class Macros(Protocol[Machine]):
    """`macros.py`: the family's own predefined macros."""

    def define(self, machine: Machine, target: Target) -> Iterator[str]:
        """Words such as `NAME` and `NAME=value`."""

    def as_in_gcc(self, machine: Machine, gcc: Compiler, macros: dict[str, str]) -> dict[str, str]:
        """All of the target's macros, less those that GCC lacks, and with GCC's values."""

    def other_sizes(self, machine: Machine, clang: Compiler) -> dict[str, int]:
        """The bits of each type that has a `__SIZEOF_…__` and that the layout does not give."""


class Attribute(Protocol[Machine]):
    """`attribute.py`: a function's target attribute."""

    def read(
        self, machine: Machine, items: Sequence[str]
    ) -> tuple[dict[str, str], list[tuple[str, bool]]]:
        """The fields that it sets, by name, and the features that it turns on and off."""

    def start(self, machine: Machine, draft: Draft) -> frozenset[str]:
        """The function's features before those edits. `draft` has its fields."""


class Objects(Protocol):
    """`objects.py`: what an ELF file records."""

    def read(self, header: Header, notes: list[str]) -> Facts: ...


class Instructions(Protocol):
    """`instructions.py`: what machine code needs, and where it leads."""

    @property
    def Decoder(self) -> type[Decoder] | None: ...


class Linking(Protocol):
    """`linking.py`: what links together and what runs where. A file records only some facts."""

    def clashes(
        self, first: Facts, second: Facts, differing: Set[str]
    ) -> Iterator[tuple[Key[object], str]]:
        """What stops two objects from linking, and why, besides the fields marked `links`."""

    def shortfalls(self, code: Facts, target: Facts) -> Iterator[tuple[Key[object], str]]:
        """Where the code needs more than the target has, besides in its features."""

    def available(self, target: Facts) -> frozenset[str]:
        """The features that code may use on the target."""

    def is_instructions(self, feature: str) -> bool:
        """Whether compiled code can use a feature, which may instead tune or reserve something."""

    def signature(self, machine: Facts) -> dict[str, Value]:
        """What must be equal for modules to link, besides the fields marked `links`."""


class Languages(Protocol[Machine]):
    """`languages.py`: the family as Go and Zig name it."""

    def go(self, machine: Machine, report: Report) -> dict[str, str]:
        """`GOARCH` and its level, or nothing if Go has no such port."""

    def zig(self, machine: Machine, backend: Backend) -> ZigTarget | None: ...


class Device(Protocol):
    """`device.py`: the family's /proc/cpuinfo."""

    def read(self, info: CpuInfo, program: Facts | None) -> Processor | None:
        """None if it is another family's. `program` is what the device's own files record."""


class Rust(Protocol):
    """`rust_tables.py`, which is generated."""

    @property
    def TARGETS(self) -> Sequence[RustTarget]: ...
    @property
    def RENAMED(self) -> Mapping[str, str]: ...
    @property
    def STABLE(self) -> frozenset[str]: ...
    @property
    def KNOWN(self) -> frozenset[str]: ...


@dataclass(frozen=True)
class Parts(Generic[Machine]):
    """A part that is left out is the default's."""

    clang: Clang[Machine] | None = None
    gnu: Gnu[Machine] | None = None
    qemu: Qemu[Machine] | None = None
    macros: Macros[Machine] | None = None
    attribute: Attribute[Machine] | None = None
    objects: Objects | None = None
    linking: Linking | None = None
    rust_tables: Rust | None = None
    languages: Languages[Machine] | None = None
    instructions: Instructions | None = None
    device: Device | None = None
