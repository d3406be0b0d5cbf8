"""What a triple says, once it has been read, and its parts when it is spelled again."""

from __future__ import annotations

from .field import Fact, Facts
from .record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from .values import Value

# What a name says that is no field. A draft gives these, too, through `named`.
WORD: Fact[str] = Fact("word")  # its first part
SUFFIX: Fact[str | None] = Fact("suffix")  # of its environment, such as `eabihf`
DARWIN: Fact[str | None] = Fact("darwin")  # the Apple system that `darwin` means on it


class Arch:
    """A family's reading of a triple's first part, given the ABI suffix of its last."""

    def __init__(self) -> None:
        self.states = Facts()  # the fields that it fixes, such as little-endian in `mipsel`
        self.suggests = Facts()  # what it only suggests, which a toolchain's rules may heed
        self.features: list[str] = []
        self.misread = ""  # what clang does wrong with this name, if anything


class Name(Record):
    """A triple, read once. Only the spelling of the backend's triple looks at `parts` again."""

    text: str
    family: str
    parts: tuple[str, ...]  # in LLVM's order: architecture, vendor, OS, environment
    states: Mapping[str, Value]
    named: Mapping[str, Value]  # all that it states or suggests, under `named.KEY`
    features: tuple[str, ...]
    llvm_environment: bool  # whether LLVM knows the environment by that spelling
    misread: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    # It names no system or environment that we know, so it may not be meant as a triple at all.
    is_vague: bool = False
    # For another ecosystem's name: what else it implies, and the profile with its defaults.
    whose: str = "the triple"
    baseline: Mapping[str, Value] = {}
    toolchain: str = ""

    @property
    def title(self) -> str:
        return f"{self.whose} {self.text}"


class Spellings(Record):
    """The triples that LLVM's tools have for one target."""

    backend: str
    full: str  # the same, with `unknown` for any part that is left empty
    driver: str  # as clang's driver has it, before it adds a sub-architecture or a version
    effective: str  # what -print-effective-triple prints
    for_clang: str  # what to give the driver
