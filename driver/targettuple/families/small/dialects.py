"""How a driver reads a small family's feature flags. Only clang's has been questioned."""

from __future__ import annotations

from ...model.dialect import Dialect
from ...model.features import Edit, spell_edit
from ...model.machine import TargetTuple as Tuple
from ...model.origin import TRIPLE, UNSET
from .rows import SOFT_FLOAT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.completion import Completion


class Driver(Dialect[Tuple]):
    def edit_features(self, draft: Completion) -> None:
        """Besides what a feature needs, the driver has effects that go only one way."""
        effects = draft.clang.takes.effects
        if draft.pinned_at() == UNSET:
            edits = list(draft.winners(draft.feature_edits))
        else:
            draft.apply(draft.feature_edits)
            edits = []
        if draft[Tuple.float_abi] == "soft" and (SOFT_FLOAT, True) in effects:
            edits.append(Edit(SOFT_FLOAT, True, draft.origin(Tuple.float_abi)))
        for edit in edits:
            if edit.feature != SOFT_FLOAT:
                self.switch(draft, edit)
            for feature, on in effects.get((edit.feature, edit.on), {}).items():
                draft.switch(feature, on, edit.origin)
        _heed_refusals(draft, [edit for edit in edits if edit.origin.layer >= TRIPLE])
        _refuse_code_models(draft)

    def switch(self, draft: Completion, edit: Edit) -> None:
        draft.switch(edit.feature, edit.on, edit.origin)


class DriverOfHiddenFeatures(Driver):
    """Where LLVM gives a CPU features that no module lists, and so no tuple holds."""

    def switch(self, draft: Completion, edit: Edit) -> None:
        if not edit.on and edit.feature not in draft.features:
            carry_as_off(draft, edit.feature)
        super().switch(draft, edit)


def carry_as_off(draft: Completion, feature: str) -> None:
    """Have LLVM told that a feature is off, where the tuple's lack of it does not say so."""
    draft.unmodelled.append(("-Xclang", "-target-feature", "-Xclang", spell_edit(feature, False)))


def _refuse_code_models(draft: Completion) -> None:
    """For a GPU, the driver passes on any model, and the backend dies of these two."""
    models = [flag for flag, *_ in draft.unmodelled if flag.startswith("-mcmodel=")]
    if models and models[-1] in ("-mcmodel=tiny", "-mcmodel=kernel"):
        draft.problems.append(f"{models[-1]}: {draft.family.name} has no such model; remove it")


def _heed_refusals(draft: Completion, edits: list[Edit]) -> None:
    refusals = draft.clang.takes.refusals
    for edit in edits:
        if not (refusal := refusals.get((edit.feature, edit.on))):
            continue
        clash = f"{edit.origin.text} conflicts with"
        for other in edits:
            if refusal.changes.get(other.feature) == other.on:
                draft.problems.append(f"{clash} {other.origin.text}: they do not go together")
        what = SOFT_FLOAT if edit.feature == SOFT_FLOAT else spell_edit(edit.feature, edit.on)
        places = (
            (Tuple.cpu, refusal.cpus),
            (Tuple.arch, refusal.arches),
            (Tuple.os, refusal.systems),
        )
        for field, refusing in places:
            if draft[field] in refusing:
                draft.problems.append(f"{clash} {draft.cite(field)}: it cannot have {what}")
