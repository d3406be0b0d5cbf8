"""The frozen result: the tuple with all that follows from it."""

from __future__ import annotations

from .origin import TRIPLE
from .record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import TypeAlias

    from .field import Key
    from .machine import TargetTuple
    from .name import Spellings
    from .origin import Origin
    from .toolchain import Toolchain
    from .values import Value

    History: TypeAlias = Sequence[tuple[str, Value, Origin]]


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
    spellings: Spellings
    toolchain: Toolchain
    carried: Sequence[Sequence[str]]  # the words of each flag that the tuple does not hold
    build_flags: Sequence[Sequence[str]]  # a config's other flags, such as -O2
    link_flags: Sequence[str]
    warnings: Sequence[str]
    notes: Sequence[str]
    losses: Sequence[str]  # what `backend` cannot express
    # For build files: the compiler, runner and sysroot, and the `output` that is being written.
    tools: Mapping[str, Sequence[str]]
    requests: Mapping[str, Value]  # what was asked for and became other fields, such as -m64
    origins: Mapping[str, Origin]
    history: History
    chooses_toolchain: bool  # whether a profile or a compiler was named
    is_host: bool = False
    only_for: Mapping[str, str] = {}  # of `carried`, a vendor's flags, each with its dialect
    function: Function | None = None

    @property
    def llvm_name(self) -> str:
        return self.spellings.full

    @property
    def unmodelled(self) -> list[str]:
        """The target flags that were given and that the tuple does not hold."""
        return [" ".join(words) for words in self.carried]

    def states(self, field: Key[object]) -> bool:
        """Whether the triple, a config or a flag gave the field its value."""
        return field.name in self.origins and self.origins[field.name].layer >= TRIPLE

    def leaves_open(self, convention: Key[object]) -> bool:
        """Whether a convention, such as the size of an enum, is for each tool to decide."""
        return not self.chooses_toolchain and not self.states(convention)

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
