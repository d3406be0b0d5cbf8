"""The frozen results: the tuple, and what follows from it."""

from __future__ import annotations

from .record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any, Literal, TypeAlias

    from .field import Value
    from .origin import Origin
    from .toolchain import Toolchain

    History: TypeAlias = Sequence[tuple[str, Value, Origin]]


class TargetTuple(Record):
    """One machine and ABI, with every field settled. Frozen, hashable and equal by value.

    A family's own fields, such as `nan` on MIPS, are attributes too.
    """

    family: str
    endian: Literal["little", "big"]
    arch: str
    cpu: str
    tune: str
    abi: str
    float_abi: Literal["soft", "softfp", "hard"]
    features: frozenset[str]
    vendor: str
    os: str
    os_version: str | None
    os_variant: str | None
    libc: str | None
    libc_version: str | None
    object_format: str
    pic: Literal["none", "pie", "pic"]
    pic_level: int
    char_signed: bool
    short_enums: bool
    wchar: Literal["int32", "uint32", "uint16", "int16", "uint8"]

    @classmethod
    def of(cls, fields: Mapping[str, object]) -> TargetTuple:
        """Wrap fields that completion has settled and validated."""
        frozen = object.__new__(cls)
        frozen.__dict__.update(fields)
        return frozen

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

    def as_dict(self) -> dict[str, Any]:
        """Every field by name, with the features as a sorted list."""
        return {**self.__dict__, "features": sorted(self.features)}


class Layout(Record):
    """The sizes and signedness of the C types that vary between targets."""

    pointer_bits: int
    int_bits: int
    long_bits: int
    long_double_bits: int
    long_double_format: str  # binary32, binary64, binary128, ibm128 or x87
    char_signed: bool
    wchar_bits: int
    wchar_signed: bool
    enum_bits: int  # the smallest that an enum can be


class Backend(Record):
    """What LLVM is told."""

    triple: str
    cpu: str | None = None
    abi: str | None = None
    features: tuple[str, ...] = ()
    data_layout: str = ""
    tune_cpu: str | None = None
    float_abi: str | None = None
    relocation_model: str = "static"
    llvm_options: tuple[str, ...] = ()
    cc1_options: tuple[str, ...] = ()
    llc_options: tuple[str, ...] = ()


class Function(Record):
    """What one function is compiled for, as its attributes in LLVM's IR have it."""

    cpu: str | None
    tune_cpu: str | None
    features: tuple[str, ...]


class Step(Record):
    """A value that a field held, or a feature edit such as `+dsp`, and where it came from."""

    value: Value
    origin: Origin


class Target(Record):
    """A resolved target: the tuple, its consequences and how it came about."""

    tuple: TargetTuple
    layout: Layout
    backend: Backend | None  # None for a real target that LLVM cannot compile for
    llvm_name: str
    driver_triple: str  # as clang's driver has it, before it adds a sub-architecture or a version
    toolchain: Toolchain
    carried: Sequence[Sequence[str]]  # the words of each flag that the tuple does not hold
    build_flags: Sequence[Sequence[str]]  # a config's other flags, such as -O2
    warnings: Sequence[str]
    notes: Sequence[str]
    losses: Sequence[str]  # what `backend` cannot express
    tools: Mapping[str, str]
    requests: Mapping[str, Value]  # what was asked for and became other fields, such as -m64
    origins: Mapping[str, Origin]
    history: History
    is_host: bool = False
    function: Function | None = None

    @property
    def unmodelled(self) -> list[str]:
        """The target flags that were given and that the tuple does not hold."""
        return [" ".join(words) for words in self.carried]

    def steps(self, field: str) -> list[Step]:
        """The values that `field` lost, oldest first; for `features`, the edits applied."""
        return [Step(value, origin) for name, value, origin in self.history if name == field]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Target) and (self.tuple, self.backend) == (
            other.tuple,
            other.backend,
        )

    def __hash__(self) -> int:
        return hash(self.tuple)
