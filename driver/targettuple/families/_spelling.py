"""How the families spell features for a compiler."""

from __future__ import annotations

from ..model.features import off, on, spell_edit
from . import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ..model.compiler import Compiler
    from ..model.family import AnyFamily
    from ..model.features import Changes
    from ..model.machine import TargetTuple
    from ..model.problem import Report
    from ..model.target import Target


def compiler_of(target: Target, dialect: str) -> Compiler:
    """The release that the target's profile names, or else the usual one."""
    return target.toolchain.compiler(load(target.tuple.family), dialect)


def flags_for(family: AnyFamily, compiler: Compiler, wanted: Changes) -> tuple[list[str], Changes]:
    """The compiler's flags for these changes, and the changes that it has no flag for."""
    flags: dict[tuple[str, bool], str] = {}
    for flag, changes in family.feature_flags.items():
        if len(compiler.takes.feature_flags.get(flag, changes)) == len(
            changes
        ) == 1 and compiler.may_be_given(flag):
            flags.setdefault(next(iter(changes.items())), flag)
    others = {name: state for name, state in wanted.items() if (name, state) not in flags}
    return [flags[change] for change in wanted.items() if change in flags], others


def changes(machine: TargetTuple, start: frozenset[str], every: bool = False) -> dict[str, bool]:
    """What leads from `start` to the tuple's features: first those that go.

    With `every`, a feature is named though another implies it.
    """
    new = machine.features - start
    added = sorted(new) if every else load(machine.family).features.roots(new)
    return off(*sorted(start - machine.features)) | on(*added)


def raw(target: Target, wanted: Changes) -> list[str]:
    """Clang's front end takes any feature, though its driver has no flag for it."""
    edits = (spell_edit(name, state) for name, state in wanted.items())
    known = compiler_of(target, "clang").in_its_words(edits)
    return [word for edit in known for word in ("-Xclang", "-target-feature", "-Xclang", edit)]


def for_clang(target: Target, wanted: Changes) -> list[str]:
    flags, others = flags_for(load(target.tuple.family), compiler_of(target, "clang"), wanted)
    return flags + raw(target, others)


def for_gcc(target: Target, wanted: Changes, report: Report) -> list[str]:
    flags, others = flags_for(load(target.tuple.family), compiler_of(target, "gcc"), wanted)
    report.problems += missing(target.tuple, (name for name, state in others.items() if state))
    return flags


def missing(machine: TargetTuple, features: Iterable[str]) -> list[str]:
    """Of the features that a tool lacks, those that compiled code could use."""
    matters = load(machine.family).linking.is_instructions
    return [f"the feature {name}" for name in sorted(features) if matters(name)]


def gcc_tuning(target: Target, report: Report, implied: str | None = None) -> list[str]:
    """`implied` is the tuning that the other options give already."""
    machine, gcc = target.tuple, compiler_of(target, "gcc")
    if machine.tune != implied and gcc.has_value("-mtune=", machine.tune):
        return [f"-mtune={machine.tune}"]
    if machine.tune not in (implied, machine.cpu):
        report.warnings.append(f"{gcc.title_of_lists} cannot tune for {machine.tune}")
    return []


def warn_of_unknown_cpu(machine: TargetTuple, tool: str, instead: str, report: Report) -> None:
    if not machine.cpu.startswith("generic") and machine.cpu != instead:
        report.warnings.append(
            f"{tool} has no CPU {machine.cpu} of this kind; its options use {instead}"
        )


def byte_order(machine: TargetTuple) -> str:
    return "-EL" if machine.endian == "little" else "-EB"
