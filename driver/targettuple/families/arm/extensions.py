"""What both drivers do with -mfpu, -mhwdiv and +modifiers: each becomes edits of features."""

from __future__ import annotations

from ...errors import TargetError, remedy
from ...model.dialect import Dialect, object_to
from ...model.features import off, on
from ...model.origin import TRIPLE, Origin
from ...model.problem import Problem
from .fields import DIVIDERS, FEATURES, FPU_FEATURES, FPUS, HWDIV, features_of_arch
from .fields import ArmTuple as Arm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.completion import Completion
    from ...model.draft import Modifier
    from ...model.features import Changes

FPU_MODIFIERS = ("fp", "fp.dp", "nofp", "nofp.dp")
# Each version of the FPU with single precision alone, and with double.
_WITH_DOUBLE = {
    "vfp2sp": "vfp2",
    "vfp3d16sp": "vfp3d16",
    "vfp4d16sp": "vfp4d16",
    "fp-armv8d16sp": "fp-armv8d16",
}


class ArmDialect(Dialect[Arm]):
    # The features of an FPU that a modifier may change though -mfpu is given.
    open_to_modifiers = frozenset(("fullfp16", "fpregs"))

    def edit_features(self, draft: Completion) -> None:
        modifiers = self._settle_fpu(draft, self.modifiers(draft))
        weaker, stronger = draft.edits_around(max(draft.layer(Arm.fpu), draft.layer(HWDIV)))
        draft.apply(weaker)
        if Arm.fpu in draft:
            self._use_fpu(draft, FEATURES.of(FPUS[draft[Arm.fpu]]), draft.origin(Arm.fpu))
        if modifiers:
            self.apply_modifiers(draft, modifiers)
        self.after_modifiers(draft)
        if HWDIV in draft:
            for name in ("hwdiv", "hwdiv-arm"):
                draft.switch(name, name in FEATURES.of(DIVIDERS[draft[HWDIV]]), draft.origin(HWDIV))
        draft.apply(stronger)

    def review(self, draft: Completion, machine: Arm) -> None:
        wants_pic = machine.pic != "none" and draft.asked(Arm.pic) and not draft.is_pinned(Arm.pic)
        if machine.execute_only and machine.arch == "armv6-m" and wants_pic:
            why = "on Armv6-M, addresses are built as absolute"
            draft.refuse(Problem(Arm.execute_only, Arm.pic, why=why))

    # Where the drivers differ

    def modifiers(self, draft: Completion) -> list[Modifier]:
        return [*draft.modifiers_of(Arm.arch), *draft.modifiers_of(Arm.cpu)]

    def apply_modifiers(self, draft: Completion, modifiers: list[Modifier]) -> None:
        for modifier in modifiers:
            changes = self.meaning(draft, modifier)
            if modifier.text == "fp16" and draft[Arm.arch] == "armv8.4-a":
                changes = {**changes, "fp16fml": True}
            if changes.get("mve.fp"):
                changes = {"mve": True, **changes}  # which stays if the FPU overrides the rest
            for name, state in changes.items():
                if not self._is_overridden(draft, modifier, name, state):
                    draft.switch(name, state, modifier.origin)

    def after_modifiers(self, draft: Completion) -> None:
        pass

    def kept_beside_fpu(self, draft: Completion, fpu: frozenset[str], origin: Origin) -> set[str]:
        """The features of an FPU that stay, or come, though this one does not have them."""
        return set()

    def meaning(self, draft: Completion, modifier: Modifier) -> Changes:
        """What a modifier changes, as clang has it."""
        text, usual = modifier.text, draft.family.compiler("clang")
        known = {**usual.takes.modifiers, **draft.clang.takes.modifiers}
        if text in FPU_MODIFIERS:
            return _fpu_changes(draft, modifier)
        if text in known:
            return known[text]
        if text in ("idiv", "noidiv"):
            return dict.fromkeys(("hwdiv", "hwdiv-arm"), text == "idiv")
        hint = remedy(text, [*known, *FPU_MODIFIERS], "see `targettuple list features`")
        raise TargetError(f"{modifier.origin.text}: '+{text}' is not an Arm extension; {hint}")

    # What they share

    def _settle_fpu(self, draft: Completion, modifiers: list[Modifier]) -> list[Modifier]:
        """Choose between `fpu` and +fp or its kin. Returns the modifiers that still count."""
        rivals = [modifier.origin for modifier in modifiers if modifier.text in FPU_MODIFIERS]
        if Arm.fpu not in draft:
            if not rivals and (offer := draft.offered(Arm.fpu)):
                draft.set(Arm.fpu, offer.text, offer.origin)
            elif rivals and (usual := _fpu_of_toolchain(draft)) is not None:
                why = Origin("derived", "the toolchain's FPU for the architecture")
                self._use_fpu(draft, usual, why)
        if draft.get(Arm.fpu) == "auto" or any(o.layer > draft.layer(Arm.fpu) for o in rivals):
            draft.drop(Arm.fpu)
        if Arm.fpu not in draft:
            return modifiers
        for origin in rivals:
            if origin.layer > TRIPLE:
                draft.overridden.append(f"{draft.cite(Arm.fpu)} overrides the FPU in {origin.text}")
        return [modifier for modifier in modifiers if modifier.text not in FPU_MODIFIERS]

    def _use_fpu(self, draft: Completion, fpu: frozenset[str], origin: Origin) -> None:
        kept = (draft.features - FPU_FEATURES) | fpu
        kept |= self.kept_beside_fpu(draft, fpu, origin)
        if "mve" in kept:
            kept |= {"fpregs"}
        for name in FEATURES.roots(fpu - draft.features):
            draft.switch(name, True, origin)
        for name in sorted(draft.features - FEATURES.supported(kept)):
            if name in draft.features:
                draft.switch(name, False, origin)

    def _is_overridden(self, draft: Completion, modifier: Modifier, name: str, state: bool) -> bool:
        """-mfpu has the last word on registers and precision. Extensions may only add to it."""
        if not fpu_prevails(draft, modifier):
            return False
        fixed, chosen = FPU_FEATURES - self.open_to_modifiers, FEATURES.of(FPUS[draft[Arm.fpu]])
        overridden = FEATURES.needs(name) & fixed - chosen if state else {name} & fixed & chosen
        if overridden:
            draft.overridden.append(
                f"{draft.cite(Arm.fpu)} overrides part of {modifier.origin.text}"
            )
        return bool(overridden)


def fpu_prevails(draft: Completion, modifier: Modifier) -> bool:
    return draft.asked(Arm.fpu) and draft.layer(Arm.fpu) >= modifier.origin.layer


def added_by_gcc(draft: Completion, processor: str, modifier: str) -> Changes | None:
    """What GCC adds for a modifier on an architecture or a core, if it takes it there."""
    gcc = draft.toolchain.compiler(draft.family, "gcc")
    row = gcc.takes.modifiers_of.get(processor, {}).get(modifier)
    return None if row is None else on(*row.split())


def _fpu_of_toolchain(draft: Completion) -> frozenset[str] | None:
    """A toolchain's FPU for this architecture, or for Android, is where +fp and its kin start."""
    offer = draft.offered(Arm.fpu, testing=(Arm.arch, Arm.libc))
    name = offer and Arm.fpu.parse(offer.text)
    return FEATURES.of(FPUS[name]) if isinstance(name, str) and name in FPUS else None


def _fpu_changes(draft: Completion, modifier: Modifier) -> Changes:
    """In clang, +fp and its kin are relative to the processor's usual FPU."""
    if modifier.text == "nofp":
        return off("vfp2sp")
    if modifier.text == "nofp.dp":
        of_arch = not draft.asked(Arm.cpu) and "vfp2sp" not in features_of_arch(draft[Arm.arch])
        if of_arch and "vfp2sp" in draft.features and draft.compiler.dialect == "clang":
            object_to(draft, f"finds no FPU for {modifier.origin.text}")
        return off("fp64", "d32")
    cpu, where = draft[Arm.cpu], modifier.origin.text
    if cpu != "generic" and draft.asked(Arm.cpu):
        usual = draft.cpu_row(cpu).features
    else:
        usual = features_of_arch(draft[Arm.arch])
    usual = _fpu_of_toolchain(draft) or usual
    names = FEATURES.roots(usual & FPU_FEATURES)
    if modifier.text == "fp.dp":
        names += [double for single, double in _WITH_DOUBLE.items() if single in usual]
    if not names:
        names = list(added_by_gcc(draft, draft[Arm.arch], modifier.text) or ())
        if not names and modifier.text == "fp.dp":
            if "fp64" in draft.features:  # an earlier +fp has brought it
                return {}
            raise TargetError(f"{where}: {draft[modifier.field]} has no FPU to turn on")
        if not names:
            draft.warnings.append(f"+fp in {where} has no effect: name one with -mfpu")
        elif draft.compiler.dialect == "clang":
            object_to(draft, f"finds no FPU for {where}")
    # The architecture's FPU replaces that of a CPU which is only the system's default.
    if names and cpu != "generic" and draft.origin(Arm.cpu).kind == "toolchain":
        return off(*sorted(draft.features & FPU_FEATURES - FEATURES.close(names))) | on(*names)
    return on(*names)
