"""A small family's tuple in the GNU tools, as far as they spell it as clang does."""

from __future__ import annotations

from .._spelling import compiler_of, for_gcc
from .clang import SPELLED as SPELLED
from .clang import core, feature_changes
from .lookup import family_of
from .rows import UNNAMED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ...model.compiler import Compiler
    from ...model.problem import Report
    from ...model.target import Target
    from .fields import SmallTuple


def rejected(machine: SmallTuple, gcc: Compiler) -> Iterator[str]:
    family = family_of(machine)
    if (
        machine.cpu != UNNAMED
        and gcc.takes.cpus
        and family.gcc_cpu(machine.cpu) not in gcc.takes.cpus
    ):
        yield f"the CPU {machine.cpu}"
    if family.gcc_options is None:
        yield f"{machine.family}: it has no such target, or spells it in a way that is not modelled"


def compiler(machine: SmallTuple, target: Target, report: Report) -> list[str]:
    family = family_of(machine)
    words = _filled(family.gcc_options or (), machine)
    cpu = family.known_cpu(machine, compiler_of(target, "gcc"))
    words += core(machine, family.gcc_cpu(cpu), family.gcc_cpu(machine.tune))
    return words + for_gcc(target, feature_changes(machine, target, cpu), report)


def assembler(machine: SmallTuple, target: Target, report: Report) -> list[str]:
    options = family_of(machine).assembler_options
    if options is None:
        report.problems.append(f"{machine.family}: its options for that are not modelled")
    return _filled(options or (), machine)


def linker(machine: SmallTuple, report: Report) -> list[str]:
    variant = family_of(machine).variant(machine.arch, machine.endian)
    return ["-m", variant.emulation] if variant and variant.emulation else []


def _filled(options: Sequence[str], machine: SmallTuple) -> list[str]:
    family = family_of(machine)
    bits, cpu = (
        family.sizes(machine).pointer,
        family.gcc_cpu(family.known_cpu(machine, family.compiler("gcc"))),
    )
    return [o.format(bits=bits, endian=machine.endian, cpu=cpu, abi=machine.abi) for o in options]
