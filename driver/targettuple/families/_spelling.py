"""How the families spell features for a compiler."""

from __future__ import annotations

from . import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ..model.family import Family
    from ..model.target import Target, TargetTuple


def feature_flags(
    machine: TargetTuple, dialect: str, edits: Iterable[str]
) -> tuple[list[str], list[str]]:
    """The compiler's flags for these edits, and the edits that it has no flag for."""
    return flags_for_edits(load(machine.family), dialect, edits)


def flags_for_edits(
    family: Family, dialect: str, edits: Iterable[str]
) -> tuple[list[str], list[str]]:
    flags = {
        edit: flag
        for flag, edit in reversed(list(family.feature_flags.items()))
        if flag[1] == "f" or family.takes(dialect, flag) or (family.is_simple and dialect == "gcc")
    }
    edits = list(edits)
    return [flags[edit] for edit in edits if edit in flags], [e for e in edits if e not in flags]


def changes(machine: TargetTuple, start: frozenset[str], every: bool = False) -> list[str]:
    """The edits that lead from `start` to the tuple's features: first those that remove.

    With `every`, a feature is named though another implies it.
    """
    new = machine.features - start
    added = sorted(new) if every else load(machine.family).features.roots(new)
    return [
        *(f"-{name}" for name in sorted(start - machine.features)),
        *(f"+{name}" for name in added),
    ]


def raw(edits: Iterable[str]) -> list[str]:
    """Clang's front end takes any feature, though its driver has no flag for it."""
    return [word for edit in edits for word in ("-Xclang", "-target-feature", "-Xclang", edit)]


def for_clang(machine: TargetTuple, edits: Iterable[str]) -> list[str]:
    flags, others = feature_flags(machine, "clang", edits)
    return flags + raw(others)


def for_gcc(machine: TargetTuple, edits: Iterable[str], problems: list[str]) -> list[str]:
    flags, others = feature_flags(machine, "gcc", edits)
    problems += missing(machine, (edit[1:] for edit in others if edit[0] == "+"))
    return flags


def missing(machine: TargetTuple, features: Iterable[str]) -> list[str]:
    """Of the features that a tool lacks, those that compiled code could use."""
    matters = load(machine.family).part("linking").is_instructions
    return [f"the feature {name}" for name in sorted(features) if matters(name)]


def gcc_knows(machine: TargetTuple, flag: str, value: str) -> bool:
    return f" {value} " in load(machine.family).tables.GCC_VALUES[flag]


def gcc_tuning(target: Target, warnings: list[str], unless: str = "") -> list[str]:
    machine = target.tuple
    if machine.tune != unless and gcc_knows(machine, "-mtune=", machine.tune):
        return [f"-mtune={machine.tune}"]
    if machine.tune not in (unless, machine.cpu):
        warnings.append(f"GCC cannot tune for {machine.tune}")
    return []


def warn_of_unknown_cpu(machine: TargetTuple, tool: str, instead: str, warnings: list[str]) -> None:
    if not machine.cpu.startswith("generic") and machine.cpu != instead:
        warnings.append(f"{tool} has no CPU {machine.cpu} of this kind; its options use {instead}")


def byte_order(machine: TargetTuple) -> str:
    return "-EL" if machine.endian == "little" else "-EB"
