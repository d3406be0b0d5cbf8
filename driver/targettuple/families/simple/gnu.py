"""A simple target in the GNU tools, as far as they spell it as clang does."""

from __future__ import annotations

from .. import load
from .._spelling import byte_order, changes, for_gcc
from .clang import SPELLED, core, start_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.target import Target, TargetTuple
    from .family import Simple

__all__ = ["SPELLED", "assembler", "compiler", "linker", "rejected"]


def _family(machine: TargetTuple) -> Simple:
    return load(machine.family)  # type: ignore[return-value]


def rejected(machine: TargetTuple) -> Iterator[str]:
    if _family(machine).row.gcc is None:
        yield f"{machine.family}: it has no such target, or spells it in a way that is not modelled"


def compiler(target: Target, problems: list[str], warnings: list[str]) -> list[str]:
    machine = target.tuple
    family = _family(machine)
    cpu = family.known_cpu(machine)
    words = (
        (family.row.gcc or "")
        .format(bits=target.layout.pointer_bits, endian=machine.endian)
        .split()
    )
    edits = changes(machine, start_of(family, target, cpu))
    return words + core(family, target, family.gcc_cpu(cpu)) + for_gcc(machine, edits, problems)


def assembler(target: Target, problems: list[str], warnings: list[str]) -> list[str]:
    machine = target.tuple
    family = _family(machine)
    spelling = family.row.assembler
    if spelling is None:
        problems.append(f"{machine.family}: its options for that are not modelled")
    values = {
        "bits": target.layout.pointer_bits,
        "endian": machine.endian,
        "cpu": family.gcc_cpu(family.known_cpu(machine)),
        "abi": machine.abi,
    }
    return (spelling or "").format(**values).split()


def linker(machine: TargetTuple) -> list[str]:
    row = _family(machine).row
    emulation = row.elsewhere.get(f"{machine.arch} {machine.endian}", "-").split()[-1]
    order = [byte_order(machine)] * (machine.family == "powerpc")
    return [] if emulation == "-" else ["-m", emulation, *order]
