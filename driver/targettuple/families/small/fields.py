"""The rows from which a small family's class of tuple is made."""

from __future__ import annotations

from ...model.field import GIVEN, Field
from ...model.machine import FLOAT_ABI_FLAGS, TargetTuple
from .rows import UNNAMED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from ...model.machine import FloatAbi
    from .rows import Tables, Variant


def architectures(variants: Sequence[Variant]) -> Field[str]:
    return Field("architecture", tuple({variant.arch: 0 for variant in variants}), links=True)


def processors(
    tables: Tables, flag: str = "", aliases: Mapping[str, str] = {}, separator: str = ""
) -> tuple[Field[str], Field[str]]:
    """The rows `cpu` and `tune`. `flag` names a processor, where there is a choice."""
    flags = {flag: GIVEN, **tables.CPU_FLAGS} if flag else {}
    tuning = {"-mtune=": GIVEN} if flag else {}
    return (
        Field("processor", tables.CPUS, flags, aliases=aliases, separator=separator),
        Field("processor to schedule for", tables.CPUS, tuning, aliases=aliases, lenient=True),
    )


def conventions(*abis: str) -> Field[str | None]:
    flags = {f"-mabi={abi}": abi for abi in abis}
    doc = "calling convention, where there is a choice"
    return Field(doc, abis, flags, nullable=True, links=True)


def floats(*, by_flag: bool, more: Mapping[str, str] = {}) -> Field[FloatAbi]:
    flags = {**FLOAT_ABI_FLAGS, **more} if by_flag else {}
    return Field("whether floating-point values use an FPU", ("hard", "soft"), flags, links=True)


class SmallTuple(TargetTuple):
    """A tuple with no choice of processor, calling convention or float ABI."""

    cpu: Field[str] = Field("processor", (UNNAMED,))
    tune: Field[str] = Field("processor to schedule for", (UNNAMED,), lenient=True)
    abi: Field[str | None] = conventions()
    float_abi: Field[FloatAbi] = floats(by_flag=False)
