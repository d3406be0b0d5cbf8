"""Complete a draft, validate it in one pass, and freeze it with all that follows from it."""

from __future__ import annotations

from ..errors import TargetError
from ..model.completion import Completion
from ..model.dialect import object_to
from ..model.origin import UNSET
from ..model.target import Target
from ..read.profiles import BASE
from . import platform, releases, validate, vetting
from .lowering import layout_of, lower
from .spelling import spell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.draft import Draft
    from ..model.machine import TargetTuple
    from ..model.toolchain import Toolchain


def freeze(request: Draft, toolchain: Toolchain) -> Target:
    draft = Completion(request, toolchain)
    family = draft.family
    machine = _complete(draft)
    for problem in validate.problems(machine):
        draft.refuse(problem)
    family.dialect(toolchain.dialect).review(draft, machine)
    vetting.vet_for_assembler(draft, machine)
    releases.note_lacks(draft, machine)
    if draft.lacks and (later := releases.later_release(draft)):
        again = releases.for_release(request, draft, later)
        target = freeze(again, toolchain.at_release(toolchain.dialect, later))
        return target.replace(chooses_toolchain=_chooses_toolchain(draft))
    releases.speak(draft)
    losses = [] if draft.problems else _beyond_llvm(draft, machine)
    if draft.problems:
        raise TargetError(*dict.fromkeys(draft.problems))
    _speak_for_the_compiler(draft)

    spellings = spell(draft)
    backend = None if losses else lower(draft, machine, spellings.backend, losses)
    return Target(
        machine,
        layout_of(family, machine, draft.clang),
        backend,
        spellings,
        toolchain,
        tuple(draft.unmodelled),
        tuple(draft.build_flags),
        tuple(draft.link_flags),
        tuple(dict.fromkeys(draft.warnings)),
        tuple(dict.fromkeys(draft.notes)),
        tuple(losses),
        draft.tools,
        {row.name: draft[row] for row in family.requests if row.name in draft.origins},
        draft.origins,
        draft.history,
        _chooses_toolchain(draft),
        only_for=draft.only_for,
    )


def tuple_of(request: Draft, toolchain: Toolchain) -> TargetTuple:
    """The tuple alone, for a caller that wants many and no messages."""
    draft = Completion(request, toolchain)
    machine = _complete(draft)
    if draft.problems or any(validate.problems(machine)):
        raise TargetError("no such target")
    return machine


def _chooses_toolchain(draft: Completion) -> bool:
    return draft.chooses_toolchain or draft.toolchain.name != BASE


def _complete(draft: Completion) -> TargetTuple:
    """The dialect and the family take turns. docs/architecture.md says what each step may do."""
    family = draft.family
    dialect = family.dialect(draft.toolchain.dialect)
    draft.release_pins()
    platform.complete_system(draft)
    dialect.edit(draft)
    family.choose_processor(draft)
    dialect.edit_features(draft)
    family.complete(draft)
    dialect.edit_code(draft)
    platform.complete_code(draft)
    draft.fill_rest()
    dialect.adjust(draft)
    family.finish(draft)
    return family.machine(draft.values, draft.features)


def _beyond_llvm(draft: Completion, machine: TargetTuple) -> list[str]:
    """Why LLVM has no options for a machine that exists."""
    family, is_clang = draft.family, draft.toolchain.dialect == "clang"
    losses = []
    for problem in family.llvm_conflicts(machine, draft.clang):
        # A complete config may have been written for GCC, so it still opens.
        if is_clang and draft.pinned_at() == UNSET:
            draft.refuse(problem)
        losses.append(draft.describe(problem))
        if is_clang:
            draft.warnings.append(losses[-1])
    for what in family.llvm_lacks(machine, draft.toolchain):
        losses.append(f"{draft.clang.title} has no code generator for {what}")
        if is_clang:
            object_to(draft, f"cannot compile for {what}")
    return losses


def _speak_for_the_compiler(draft: Completion) -> None:
    """Warn where the toolchain's own compiler would misread or reject the line."""
    name, compiler = draft.name, draft.compiler
    if name:
        draft.warnings[:0] = name.doubts
    if compiler.dialect == "clang":
        for fault in name.misread if name else ():
            object_to(draft, f"{fault} in {name and name.text}")
        draft.warnings += draft.overridden
    else:
        draft.notes += draft.overridden  # GCC overrides in silence, and -Werror builds rely on it
