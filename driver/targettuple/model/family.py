"""The interface behind which each processor family keeps its facts and rules."""

from __future__ import annotations

from .. import lazy
from . import common, platforms
from .field import GIVEN, boolean, show, split_flag
from .record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterable, Mapping
    from typing import Any, Protocol

    from .completion import Completion
    from .features import FeatureGraph
    from .field import Field, Value
    from .name import Arch, Name
    from .target import Backend, TargetTuple

    class Tables(Protocol):
        """What every family's generated module holds."""

        CPUS: dict[str, tuple[str, ...]]
        GCC_CPUS: dict[str, tuple[str, ...]]
        GCC_ONLY_CPUS: str
        CLANG_FLAGS: str
        CLANG_IGNORES: str
        GCC_FLAGS: str
        GCC_VALUES: dict[str, str]


class Cpu(Record):
    """A processor: the architecture that it implements, and what it adds."""

    arch: str
    features: str
    # The core whose scheduling model it borrows, if it has none of its own.
    tune: str | None = None


class Sizes(Record):
    """The C types that a family's ABI decides."""

    pointer: int
    long: int
    long_double: int
    long_double_format: str = ""  # the IEEE format of that size, unless named
    integer: int = 32


class Words(Record):
    """What other ecosystems call a tuple's architecture, or None where they have no word."""

    gnu: str | None
    suffix: str  # what GNU and Debian add to the C library's name
    debian: str | None  # None also where the ABI is not that of Debian's port
    qemu: str | None
    linux: str | None


def llvm_knows(tables: Tables, cpu: str) -> bool:
    return cpu in tables.CPUS and f" {cpu} " not in getattr(tables, "GCC_ONLY_CPUS", "")


class Family:
    """Subclasses give tables as class attributes and rules as methods."""

    name: str
    features: FeatureGraph
    # Flags that turn features on and off: flag -> edits such as "+dsp".
    # One that ends in `=` takes a list of features, and maps to their sign.
    feature_flags: Mapping[str, str] = {}
    # Names that stand for several features.
    feature_groups: Mapping[str, Collection[str]] = {}
    # What rules can test besides fields: fact -> (description, its values).
    facts: Mapping[str, tuple[str, Collection[str]]] = {}

    # The systems that run on it, besides the portable ones.
    systems: Collection[str] = ()

    # Whether a module's features include those that its CPU implies.
    llvm_lists_all_features = True

    # Whether only clang's flags are known, so that no other can be called a mistake.
    is_simple = False

    # Fields that compilers have differing defaults for, and so are always given to them.
    pinned: Collection[str] = ()

    def __init__(self, tables: Tables, leading: Iterable[Field], own: Iterable[Field]) -> None:
        self.tables = tables
        self.cpus = tables.CPUS
        self.flags_known = {
            "clang": tables.CLANG_FLAGS,
            "gcc": "" if self.is_simple else tables.GCC_FLAGS,
        }
        self._flag_sets: dict[str, frozenset[str]] = {}
        self._parts: dict[str, Any] = {}
        rows = (*leading, *common.PLATFORM, *common.CODE, *own)
        self.fields = {field.name: field for field in rows}
        self.defaults = {name: field.default for name, field in self.fields.items() if field.kept}
        self.linked = [name for name, field in self.fields.items() if field.links]
        self.requests = [name for name in self.fields if name not in self.defaults]
        self.lowered = [f for f in self.fields.values() if f.features or f.llvm or f.cc1 or f.llc]
        self.flags: dict[str, list[tuple[str, Value]]] = {}
        for field in self.fields.values():
            for flag, value in field.flags.items():
                self.flags.setdefault(flag, []).append((field.name, value))

    def part(self, name: str) -> Any:
        """A module of the family's folder that a plain query does not need, such as `macros`."""
        if name not in self._parts:
            self._parts[name] = lazy.module(f"{self.folder}.{name}")
        return self._parts[name]

    @property
    def folder(self) -> str:
        return type(self).__module__

    def cpu(self, name: str, gcc: bool = False) -> Cpu:
        differing = gcc and not self.is_simple and self.tables.GCC_CPUS.get(name)
        return Cpu(*differing or self.cpus[name])

    def may_be_given(self, dialect: str, flag: str) -> bool:
        """Whether a compiler takes a flag of any kind, as far as is known."""
        if flag.startswith("-X"):
            return dialect == "clang"
        unknown = flag[1] not in "mE" or (self.is_simple and dialect == "gcc")
        return unknown or self.takes(dialect, flag)

    def flag_for(self, name: str, value: Value, dialect: str) -> str | None:
        """The first of a field's flags that gives `value` and that the compiler takes."""
        field = self.fields[name]
        for flag, given in field.flags.items():
            spelled = flag + show(value) if given is GIVEN else flag
            fits = given is GIVEN or field.parse(given) == value
            listed = dialect == "gcc" and not self.is_simple and self.tables.GCC_VALUES.get(flag)
            if (
                fits
                and self.may_be_given(dialect, spelled)
                and (not listed or f" {show(value)} " in listed)
            ):
                return spelled
        return None

    def takes(self, dialect: str, flag: str) -> bool:
        """Whether clang or GCC heeds a flag for this family, whatever its value."""
        if dialect not in self._flag_sets:
            self._flag_sets[dialect] = frozenset(self.flags_known[dialect].split())
        known = self._flag_sets[dialect]
        return flag in known or split_flag(flag)[0] in known

    def features_of_arch(self, arch: str) -> frozenset[str]:
        return self.features.of(self.cpus[arch][1])

    def parts_of(self, feature: str) -> Iterable[str]:
        """For a feature that only names a group, the parts that must go with it."""
        return ()

    def read_arch(self, word: str, suffix: str) -> Arch | None:
        """What a triple's first part says, or None if it is not this family's."""
        raise NotImplementedError

    def other_width(self, name: Name, bits: str) -> str | None:
        """The architecture that -m32 or -m64 asks for, if it belongs to another family."""
        return None

    def complete(self, draft: Completion) -> None:
        """Fill the family's fields, in the order in which they depend on each other."""
        raise NotImplementedError

    def finish(self, draft: Completion) -> None:
        """With every field filled, apply what one field forces on another and check them all."""
        raise NotImplementedError

    def sizes(self, target: TargetTuple) -> Sizes:
        raise NotImplementedError

    def usual_object_format(self, draft: Completion) -> str:
        """The format that LLVM uses when the triple names none."""
        return platforms.usual_object_format(draft["os"])

    def has_one_pic_model(self, draft: Completion) -> bool:
        """Whether the platform ignores the -fPIC family."""
        return False

    def usual_wchar(self, draft: Completion) -> str:
        """The type that LLVM gives wchar_t when it is told nothing."""
        return "uint16" if draft["os"] in ("windows", "uefi") else "int32"

    def wide_wchar(self, draft: Completion) -> str:
        """The type that `-fno-short-wchar` means."""
        return "int32"

    def spell(self, draft: Completion) -> tuple[str, str | None]:
        """The LLVM triple's first part, and its ABI suffix, or None to keep the one typed."""
        raise NotImplementedError

    def lower(self, target: TargetTuple, base: Backend, losses: list[str]) -> Backend | None:
        """LLVM's view of `target`: `base`, from the fields' rows, completed. Notes what is lost."""
        raise NotImplementedError

    def words(self, target: TargetTuple) -> Words:
        raise NotImplementedError

    def arch_of_llvm(self, triple: Name, features: set[str]) -> str | None:
        """The architecture that LLVM's features name, where neither triple nor CPU need do so."""
        return None

    def abi_of_data_layout(self, layout: str) -> str | None:
        """The ABI, where a module shows it only in its data layout."""
        return None

    def feature_of_llvm(self, name: str) -> str:
        """The tuple's name for one of LLVM's features."""
        return name

    def field_of_llvm_feature(self, edit: str) -> tuple[str, Value] | None:
        """The field and value that a raw LLVM feature such as `+fp64` stands for."""
        opposite = {"+": "-", "-": "+"}[edit[0]] + edit[1:]
        for field in self.lowered:
            for value, edits in field.features.items():
                if edit == edits:
                    return field.name, value
            for value, edits in field.features.items():
                if opposite == edits and value is not GIVEN:
                    others = (True, False) if field.values is boolean else field.values
                    if not callable(others):
                        return field.name, next(other for other in others if other != value)
        return None

    def read_fact(self, key: str, text: str) -> Value:
        """The value that a predicate's `text` stands for; itself, where it names none."""
        field = self.fields.get(key.removeprefix("named."))
        if text == show(None):
            return None
        try:
            return field.parse(text) if field else text
        except ValueError:
            return text
