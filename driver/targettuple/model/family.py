"""The interface behind which each processor family keeps its facts and rules."""

from __future__ import annotations

from . import platforms
from .compiler import USUAL_RELEASES, Compiler, nearest_release, titled
from .dialect import Dialect
from .features import FeatureGraph
from .field import GIVEN
from .machine import BITS, OF_PLATFORMS, TargetTuple
from .record import Generic, Record
from .startup import import_module
from .values import boolean, show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
    from types import ModuleType
    from typing import Any, TypeAlias, TypeVar

    from . import parts
    from .completion import Completion
    from .features import Changes
    from .field import Facts, Field, Key
    from .machine import FloatAbi, WideChar
    from .name import Arch, Name
    from .problem import Problem
    from .target import Backend
    from .toolchain import Toolchain
    from .values import Value

    Machine = TypeVar("Machine", bound=TargetTuple)
    Module = TypeVar("Module")

CORE_FIELDS: tuple[Key[object], ...] = (TargetTuple.arch, TargetTuple.cpu, TargetTuple.float_abi)
OF_ANY_GCC: tuple[Key[object], ...] = (*CORE_FIELDS, TargetTuple.endian)
_DEFAULTS = __name__.replace("model.family", "families.defaults")


class Cpu(Record):
    """A processor: the architecture that it implements, and all its features."""

    arch: str
    features: frozenset[str]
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
    meson: str


class RustTarget(Record):
    name: str
    abi: Mapping[str, Value]  # all that must be equal for code to link with it
    vendor: str
    arch: str
    features: str
    settings: Mapping[str, Value] = {}  # its values of `Family.rust_settings`
    given: tuple[str, ...] = ()  # those of `Family.rust_features` that it has already


class ZigTarget(Record):
    arch: str
    suffix: str = ""  # what follows the C library's name
    cpu: str | None = None  # if it is not the backend's
    features: tuple[str, ...] = ()  # LLVM's, besides those of the tuple and of its fields
    options: tuple[str, ...] = ()  # clang's, where a feature does not say it all


class _Part(Generic["Module"]):
    """A module of the family's folder that a plain query does not need, loaded on first use."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, family: Family[Any], owner: type) -> Module:
        module: Any = family.module(self.name)
        family.__dict__[self.name] = module
        return module  # type: ignore[no-any-return]


class Family(Generic["Machine"]):
    """A subclass gives its facts as class attributes and its rules as methods.

    It must give those that have no value here. For the rest, these defaults serve.
    """

    name: str
    machine: type[Machine]  # its class of tuple
    features: FeatureGraph
    cpus: Mapping[str, tuple[str, ...]]  # the table's rows, which `cpu` reads
    arch_names: Collection[str] = ()  # to suggest for a misspelt one
    triples: str = ""  # well-known names, of which the usual two lead
    systems: Collection[str] = ()  # those that run on it, besides the portable ones
    object_formats: Collection[str] = ("elf",)

    requests: Collection[Field[Any]] = (BITS,)
    # What a toolchain's rules can test besides fields: fact -> (description, its values).
    facts: Mapping[Key[object], tuple[str, Collection[str]]] = {}
    feature_flags: Mapping[str, Changes] = {}
    # Flags that take a list of features, and whether they turn them on.
    feature_list_flags: Mapping[str, bool] = {}
    feature_groups: Mapping[str, Collection[str]] = {}  # names that stand for several features
    dialects: Mapping[str, Dialect[Machine]] = {}
    # Fields that go with a processor, so that choosing another one unsets them.
    of_the_processor: Collection[Key[object]] = ()
    # Fields whose row's default is not every compiler's, so that even that may need its flag.
    pinned: Collection[Key[object]] = ()
    # By dialect, the fields whose defaults are chosen when a compiler is built.
    configured: Mapping[str, Collection[Key[object]]] = {"clang": CORE_FIELDS, "gcc": OF_ANY_GCC}
    # Fields that a function's target attribute may set, besides its processor.
    of_a_function: Collection[Key[object]] = ()

    # For `check`: the facts that head a group, and values that link with any other.
    headline: Collection[Key[object]] = ()
    neutral_values: Mapping[Key[object], Value] = {}
    arch_lists_features = False
    objects_record_all = False  # that their code needs, so that no decoder is wanted
    sets_pointer_size: Collection[Key[object]] = (TargetTuple.abi,)

    # How other tools treat it.
    in_upstream_llvm = True  # whether its code generator is built by default
    llvm_lists_all_features = True  # a module's features include those that its CPU implies
    host_lists_all_features = False  # one that the system does not list is absent
    llvm_always_records: Collection[Key[object]] = ()  # fields that show in any function's features
    llvm_records_abi = False  # as a module flag
    driver_keeps_name = False  # clang's driver does not respell the triple for -EB or -m32
    driver_pads_resized_name = True  # it adds `unknown` parts when it does so for -m32 or -m64
    prefers_apples_devices = False  # where the environment names macOS and another system
    gnu_vendor = "unknown"
    gnu_bare_metal = "elf"  # the last part of its GNU name with no OS
    bare_metal_gcc: str | None = None  # the prefix of one GCC that serves all its ABIs there
    gcc_flags_that_show_a_cpu: tuple[str, ...] = ()  # else its defaults hide some of the features
    gcc_plainest_cpu: str | None = None  # if its switches show all that other CPUs add to this
    tuple_shows_multilib = True  # the fields say which of a GCC's libraries suit a target
    rust_settings: Collection[Field[Any]] = ()  # what tells apart rustc's targets with one ABI
    rust_ignores: Collection[Key[object]] = ()  # what links, and is not part of a Rust target
    rust_features: Collection[str] = ()  # LLVM's features for fields, which rustc must be given
    rust_targets_fix_features = False  # they turn off what they lack, which beats a CPU's

    clang: _Part[parts.Clang[Machine]] = _Part()
    gnu: _Part[parts.Gnu[Machine]] = _Part()
    qemu: _Part[parts.Qemu[Machine]] = _Part()
    macros: _Part[parts.Macros[Machine]] = _Part()
    attribute: _Part[parts.Attribute[Machine]] = _Part()
    objects: _Part[parts.Objects] = _Part()
    instructions: _Part[parts.Instructions] = _Part()
    linking: _Part[parts.Linking] = _Part()
    languages: _Part[parts.Languages[Machine]] = _Part()
    device: _Part[parts.Device] = _Part()
    rust_tables: _Part[parts.Rust] = _Part()

    def __init__(self) -> None:
        kept = self.machine.fields
        self.fields = {**kept, **{row.name: row for row in (*self.requests, *OF_PLATFORMS)}}
        self.defaults = {name: row.default for name, row in kept.items()}
        self.linked = [name for name, row in kept.items() if row.links]
        self.lowered = [r for r in kept.values() if r.features or r.llvm or r.cc1 or r.llc]
        self.flags: dict[str, list[Field[Any]]] = {}  # the rows that each flag sets
        for row in self.fields.values():
            for flag in row.flags:
                self.flags.setdefault(flag, []).append(row)
        self._cpus: dict[object, Cpu] = {}
        self._graphs: dict[Compiler, FeatureGraph] = {}
        self._releases: dict[str, list[int]] = {}
        self._compilers: dict[object, Compiler] = {}

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return type(self), ()

    def module(self, name: str) -> ModuleType:
        """A module of the family's folder, or else of the nearest class's that it builds on."""
        bases = type(self).__mro__
        for folder in (cls.__module__ for cls in bases[: bases.index(Family)]):
            try:
                return import_module(f"{folder}.{name}")
            except ModuleNotFoundError as missing:
                if missing.name != f"{folder}.{name}":
                    raise
        return import_module(f"{_DEFAULTS}.{name}")

    # Compilers

    def releases(self, dialect: str) -> list[int]:
        """Those that were questioned about this family."""
        if dialect not in self._releases:
            groups = self.module(f"{dialect}_tables").RELEASES
            self._releases[dialect] = sorted({n for some in groups for n in some})
        return self._releases[dialect]

    def releases_with(self, dialect: str, has: Callable[[Compiler], bool]) -> list[int]:
        return [n for n in self.releases(dialect) if has(self.compiler(dialect, n))]

    def compiler(self, dialect: str, release: int | None = None) -> Compiler:
        """That release or else the nearest, whose title then says which it is."""
        if (dialect, release) not in self._compilers:
            wanted = release or USUAL_RELEASES[dialect]
            known = nearest_release(wanted, self.releases(dialect) or [wanted])
            found = Compiler(dialect, known, self.module(f"{dialect}_tables").RELEASES)
            self._compilers[dialect, release] = found
        return self._compilers[dialect, release]

    def compilers(self) -> list[Compiler]:
        """The usual release of each."""
        return [self.compiler(dialect) for dialect in USUAL_RELEASES]

    def every_compiler(self) -> list[Compiler]:
        return [self.compiler(name, n) for name in USUAL_RELEASES for n in self.releases(name)]

    def no_compiler(self) -> str:
        """The subject of a message about what none of them knows."""
        known = [titled(name, some) for name in USUAL_RELEASES if (some := self.releases(name))]
        return f"neither {' nor '.join(known)}" if known[1:] else f"none of {known[0]}"

    def is_questioned(self) -> bool:
        """Whether a flag that no table has is one that no bundled compiler takes."""
        return all(known.is_known or not self.has_compiler(known) for known in self.compilers())

    def has_compiler(self, compiler: Compiler) -> bool:
        """Whether some build of it compiles for the family, questioned or not."""
        return True

    def dialect(self, name: str) -> Dialect[Machine]:
        return self.dialects.get(name) or Dialect()

    def flag_for(self, field: Key[object], value: Value, compiler: Compiler) -> str | None:
        """The first of a field's flags that gives `value` and that the compiler takes."""
        row = self.fields[field.name]
        for flag, given in row.flags.items():
            if given is GIVEN and compiler.has_value(flag, show(value)):
                flag += show(value)
            elif given is GIVEN or row.parse(given) != value:
                continue
            if compiler.may_be_given(flag):
                return flag
        return None

    def conventions(self, machine: Machine) -> Collection[Key[object]]:
        """The fields on which toolchains for one machine may differ."""
        return TargetTuple.char_signed, TargetTuple.short_enums, TargetTuple.wchar

    def forbids_pic(self, machine: Machine) -> bool:
        """Whether a compiler that makes PIE by default must be told not to."""
        return False

    def flag_that_limits(self, machine: Machine, feature: str | None) -> str | None:
        """A flag that keeps code within this machine, where none turns off just `feature`."""
        field = TargetTuple.arch if machine.cpu.startswith("generic") else TargetTuple.cpu
        flags = (self.flag_for(field, machine.value_of(field), c) for c in self.compilers()[::-1])
        return next(filter(None, flags), None)

    # Processors

    def cpu(self, name: str, compiler: Compiler | None = None) -> Cpu:
        """A processor, as `compiler` has it if the two compilers differ."""
        row = compiler.row(name, self.cpus) if compiler else self.cpus[name]
        if row not in self._cpus:
            arch, features, *tune = row
            self._cpus[row] = Cpu(arch, self.features.of(features), *tune)
        return self._cpus[row]

    def devices(self) -> Collection[str]:
        """The chips that a compiler can be told of by name."""
        return self.cpus

    def is_cpu_of(self, compiler: Compiler, name: str) -> bool:
        return compiler.knows_cpu(name)

    def graph_in(self, compiler: Compiler) -> FeatureGraph:
        """What each feature needs, as that release has it."""
        if not compiler.takes.needs:
            return self.features
        if compiler not in self._graphs:
            own = {name: (needs, "") for name, needs in compiler.takes.needs.items()}
            self._graphs[compiler] = FeatureGraph({**self.features.rows, **own})
        return self._graphs[compiler]

    def features_of_arch(self, arch: str, compiler: Compiler | None = None) -> frozenset[str]:
        return self.cpu(arch).features if arch in self.cpus else frozenset()

    def completed(self, machine: Machine, features: frozenset[str]) -> frozenset[str]:
        """Some features, and all that follows from them on a machine."""
        return self.features.close(features)

    def parts_of(self, feature: str) -> Collection[str]:
        """For a feature that only names a group, the parts that must go with it."""
        return ()

    def core_of(self, machine: Machine) -> str | None:
        """What its objects record of its processor, where the linker compares that."""
        return None

    def as_request(self, recorded: Facts) -> Facts:
        """What files record, with all that a machine which runs them must also have."""
        return recorded

    def host_names(self, feature: str, system: str) -> Collection[str]:
        """What else the host's system may call a feature; nothing at all if it does not say."""
        return (feature,)

    # At the door

    def read_arch(self, word: str, suffix: str) -> Arch | None:
        """What a triple's first part says, or None if it is not this family's."""
        raise NotImplementedError

    def other_width(self, name: Name, bits: str) -> str | None:
        """The architecture that -m32 or -m64 asks for, if it belongs to another family."""
        return None

    # Completion, which sees values and their strength

    def choose_processor(self, draft: Completion) -> None:
        """Settle the processor and the ABI, and start the features from them."""
        raise NotImplementedError

    def complete(self, draft: Completion) -> None:
        """With the features edited, settle the family's other fields."""

    def finish(self, draft: Completion) -> None:
        """With every field filled, apply what one forces on another."""

    def usual_object_format(self, facts: Facts) -> str:
        """The format that LLVM uses when the triple names none."""
        return platforms.usual_object_format(facts[TargetTuple.os])

    def has_one_pic_model(self, facts: Facts) -> bool:
        """Whether the platform leaves no choice of PIC."""
        return False

    def usual_wchar(self, facts: Facts) -> WideChar:
        """The type that LLVM gives wchar_t when it is told nothing."""
        return "uint16" if facts[TargetTuple.os] in ("windows", "uefi") else "int32"

    def wide_wchar(self, facts: Facts) -> WideChar:
        """The type that `-fno-short-wchar` means."""
        return "int32"

    # Validation, which sees only the tuple

    def validate(self, machine: Machine) -> Iterator[Problem]:
        """Why no such machine exists."""
        return iter(())

    def is_too_narrow(self, machine: Machine) -> bool:
        """For a system that has left 32-bit code behind."""
        return self.sizes(machine).pointer < 64

    def llvm_conflicts(self, machine: Machine, llvm: Compiler) -> Iterator[Problem]:
        """Values that LLVM has each on its own, and cannot compile for together."""
        return iter(())

    def llvm_lacks(self, machine: Machine, toolchain: Toolchain) -> Iterator[str]:
        """What is real and has no code generator in LLVM."""
        if machine.os == "uefi":
            yield "UEFI on this processor"

    # At the exit

    def sizes(self, machine: Machine) -> Sizes:
        raise NotImplementedError

    def sizes_in(self, machine: Machine, clang: Compiler) -> Sizes:
        """Where a release of clang has changed the ABI."""
        return self.sizes(machine)

    def spell(self, draft: Completion) -> tuple[str, str | None]:
        """The LLVM triple's first part, and its ABI suffix, or None to keep the one typed."""
        raise NotImplementedError

    def driver_respells(self, draft: Completion) -> bool:
        """Whether clang's driver writes that part anew, which pads a short name to three parts."""
        return False

    def arch_for_driver(self, draft: Completion, word: str) -> str:
        """That first part as clang's driver reports it."""
        return word

    def arch_for_clang(self, draft: Completion, word: str) -> str:
        """That first part as the driver should be given it."""
        return word

    def lower(self, machine: Machine, base: Backend, llvm: Compiler, losses: list[str]) -> Backend:
        """LLVM's view of a tuple: `base`, from the fields' rows, completed. Notes what is lost."""
        raise NotImplementedError

    def as_listed(self, draft: Completion, machine: Machine, edits: Sequence[str]) -> Sequence[str]:
        """LLVM's features, less those that the toolchain's clang leaves unsaid."""
        return edits

    def front_end_options(self, flag: str) -> Sequence[str]:
        """What clang's driver tells cc1 of a flag that the tuple does not hold, if known."""
        return ()

    def words(self, machine: Machine) -> Words:
        raise NotImplementedError

    def code_generator(self, machine: Machine) -> str:
        """The name under which LLVM's abilities are listed."""
        return self.name

    # Back from LLVM's options

    def arch_of_llvm(self, triple: Name, features: set[str]) -> str | None:
        """The architecture that LLVM's features name, where neither triple nor CPU need do so."""
        return None

    def abi_of_data_layout(self, layout: str) -> str | None:
        """The ABI, where a module shows it only in its data layout."""
        return None

    def float_abi_with_fpu(self) -> FloatAbi:
        """What a module shows by using an FPU, where its platform's default is not to."""
        return "hard"

    def feature_of_llvm(self, name: str) -> str:
        """The tuple's name for one of LLVM's features."""
        return name

    def field_of_llvm_feature(self, edit: str) -> tuple[Field[Any], Value] | None:
        """The field and value that a raw LLVM feature such as `+fp64` stands for."""
        opposite = {"+": "-", "-": "+"}[edit[0]] + edit[1:]
        for row in self.lowered:
            for value, edits in row.features.items():
                if edit == edits:
                    return row, value
            for value, edits in row.features.items():
                if opposite == edits and value is not GIVEN:
                    others = (True, False) if row.values is boolean else row.values
                    if not callable(others):
                        return row, next(other for other in others if other != value)
        return None

    def read_fact(self, key: str, text: str) -> Value:
        """The value that a predicate's `text` stands for; itself, where it names none."""
        row = self.fields.get(key.removeprefix("named."))
        if text == show(None):
            return None
        try:
            return row.parse(text) if row else text
        except ValueError:
            return text


# What shared code sees. It only ever gives a family the tuples that the family made.
AnyFamily: TypeAlias = Family[TargetTuple]
