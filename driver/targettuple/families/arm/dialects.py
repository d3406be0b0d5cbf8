"""How clang's and GCC's drivers each read Arm flags."""

from __future__ import annotations

from ...model.dialect import PROCESSOR_FLAGS, by_flag, object_to, require
from ...model.draft import Modifier
from ...model.features import off, on
from ...model.name import SUFFIX
from ...model.origin import TRIPLE, UNSET
from ...model.problem import Feature, Problem
from .. import _acle
from . import rules
from .extensions import FPU_MODIFIERS, ArmDialect, added_by_gcc, fpu_prevails
from .fields import (
    FEATURES,
    FPUS,
    PROFILE,
    SPELLED_ARCH,
    brought_in_gcc,
    features_of_arch,
    has_thread_register,
    has_thumb2,
    version_of,
)
from .fields import ArmTuple as Arm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.completion import Completion
    from ...model.features import Changes
    from ...model.origin import Origin

# In clang, the first of each pair has no effect if the second comes after it.
_OVERRIDDEN = (
    *((name, f"no{name}") for name in "simd fp16 crypto sha2 aes dotprod i8mm bf16".split()),
    *(("fp16fml", "nofp16"), ("sha2", "nocrypto"), ("aes", "nocrypto")),
    *(("nofp.dp", "fp.dp"), ("nofp.dp", "fp"), ("fp.dp", "nofp")),
)
_REMOVALS = ("nofp.dp", "nofp", "nosimd")
_OF_AN_FPU = ("fp16", "fp16fml", "dotprod", "i8mm", "bf16")
_ALIKE_TO_GCC = ({"armv5te", "armv5tej"}, {"armv6k", "armv6kz"})


def _has_both(draft: Completion) -> bool:
    """Whether an architecture and a core are named side by side."""
    names_core = draft.get(Arm.cpu) not in (None, "generic")
    return names_core and draft.layer(Arm.arch) == draft.layer(Arm.cpu)


def _respelled(modifier: Modifier, text: str) -> Modifier:
    return Modifier(text, modifier.field, modifier.origin)


def _last(modifiers: list[Modifier], *texts: str) -> str | None:
    return next((m.text for m in reversed(modifiers) if m.text in texts), None)


class Clang(ArmDialect):
    open_to_modifiers = ArmDialect.open_to_modifiers | {"neon", "sha2", "aes"}

    def edit(self, draft: Completion) -> None:
        typed = draft.typed.get(Arm.arch.name, "")
        is_big = "eb" in typed and draft.get(Arm.endian) != "big"
        if is_big or (typed.startswith("thumb") and not draft.get(Arm.thumb)):
            remedy = "-mbig-endian" if is_big else "-mthumb"
            object_to(draft, f"takes only the version from {draft.cite(Arm.arch)}; add {remedy}")
        if draft.get(Arm.tp) == "auto" and by_flag(draft, Arm.tp):
            require(draft, "-mtp=auto", "does not take -mtp=auto", lambda c: c.release >= 21, True)
        if _has_both(draft) and by_flag(draft, Arm.arch):  # only the modifiers of -march count
            draft.modifiers[Arm.cpu.name] = super().modifiers(draft)
            draft.modifiers.pop(Arm.arch.name, None)
            rules.take_arch_from_cpu(draft)

    def adjust(self, draft: Completion) -> None:
        if draft[Arm.kernel] and by_flag(draft, Arm.strict_align):
            if draft.compiler.release == 18:
                draft.refuse(Problem(Arm.strict_align, Arm.kernel, why="clang 18 takes only one"))
            draft.force(Arm.strict_align, True, "in a kernel, clang takes either flag for strict")
        elif draft[Arm.kernel] and draft.compiler.release == 18:
            draft.force(Arm.strict_align, True, "clang 18 aligns a kernel's code", quietly=True)
        # Under a triple with no EABI environment, LLVM calls __udivsi3 and not __aeabi_uidiv.
        suffix = draft.named(SUFFIX)
        in_triple = suffix in ("eabi", "eabihf") or draft[Arm.libc] in ("android", "ohos")
        if draft.name and not in_triple and not draft.asked(Arm.eabi):
            draft.force(Arm.eabi, None, "the triple has no EABI environment")

    def edit_features(self, draft: Completion) -> None:
        if not draft.is_pinned(Arm.float_abi):
            self._review_float_abi(draft)
        is_stated = draft.name is not None and Arm.thumb.name in draft.name.states
        in_triple = is_stated and draft.layer(Arm.thumb) == TRIPLE and draft[Arm.os] != "windows"
        if in_triple and draft[PROFILE] != "m" and not draft.offered(Arm.thumb):
            object_to(draft, "ignores `thumb` in a triple unless it is given -mthumb")
        super().edit_features(draft)

    def _review_float_abi(self, draft: Completion) -> None:
        hard, suffix, system = draft[Arm.float_abi] == "hard", draft.named(SUFFIX), draft[Arm.os]
        by_triple = hard and suffix == "eabihf" and not draft.asked(Arm.float_abi)
        if by_triple and system in ("openbsd", "haiku", "liteos"):
            object_to(
                draft, f"ignores the triple's hard float on {system}; give it -mfloat-abi=hard"
            )
        # Only `eabi` and `eabihf` come in pairs. Any other triple has one way to pass floats.
        elf = draft[Arm.object_format] == "elf"
        paired = suffix in ("eabi", "eabihf") if draft.name else elf
        if paired and draft[Arm.libc] not in ("android", "ohos"):
            return
        # The driver judges by the triple, before a flag has made it watchOS.
        is_plain = draft.named(Arm.os) == "darwin" and draft.named(Arm.arch) != "armv7k"
        is_open = system == "watchos" and is_plain and draft[Arm.arch] != "armv7k"
        fixed = system not in ("none", "liteos") and not is_open
        usual = draft.offered(Arm.float_abi)
        if fixed and usual and hard != (usual.text == "hard"):
            platform = Arm.libc if draft[Arm.libc] == "android" else Arm.os
            draft.refuse(Problem(Arm.float_abi, platform, why=f"its float ABI is {usual.text}"))

    def modifiers(self, draft: Completion) -> list[Modifier]:
        """Whatever brings the FPU back after +nofp, it does not bring back MVE's part in it."""
        given, found = super().modifiers(draft), []
        for modifier in given:
            found.append(modifier)
            if modifier.text == "nofp":
                found.append(_respelled(modifier, "nomve.fp"))
        last = {m.field: m for m in given if m.text in FPU_MODIFIERS}
        # -mcpu's choice of FPU wins, if MVE has kept the registers.
        if len(last) == 2 and last[Arm.cpu].text == "nofp.dp" and "mve" in draft.features:
            found = [m for m in found if (m.field, m.text) != (Arm.arch, "nofp")]
        return found + [_respelled(m, "nomve.fp") for m in last.values() if m.text == "nofp"]

    def apply_modifiers(self, draft: Completion, modifiers: list[Modifier]) -> None:
        """The FPU is chosen first, and no extension brings back a unit that was turned off."""
        if _last(modifiers, "fp16fml", "nofp16fml") == "nofp16fml":
            modifiers = [_respelled(m, "fp16") if m.text == "fp16fml" else m for m in modifiers]
        # Where clang finds no FPU they mean what they do to GCC, and +fp only adds.
        arch = draft[Arm.arch]
        has_none = not draft.asked(Arm.cpu) and "vfp2sp" not in features_of_arch(arch)
        is_gccs = has_none and added_by_gcc(draft, arch, "fp.dp")
        for loser, winner in _OVERRIDDEN if is_gccs else (*_OVERRIDDEN, ("fp.dp", "fp")):
            if _last(modifiers, loser, winner) == winner:
                modifiers = [m for m in modifiers if m.text != loser]
        ordered = [m for m in modifiers if m.text not in ("nofp", "nosimd")]
        ordered.sort(key=lambda modifier: modifier.text not in FPU_MODIFIERS)
        for group, removal in ((("fp", "fp.dp", "nofp"), "nofp"), (("simd", "nosimd"), "nosimd")):
            if _last(modifiers, *group) == removal:
                ordered.append(next(m for m in reversed(modifiers) if m.text == removal))
        if _last(modifiers, *FPU_MODIFIERS) == "nofp.dp":
            ordered.sort(key=lambda modifier: modifier.text in _REMOVALS)
        super().apply_modifiers(draft, ordered)

    def meaning(self, draft: Completion, modifier: Modifier) -> Changes:
        text = modifier.text
        if text not in FPU_MODIFIERS and text not in draft.compiler.takes.modifiers:
            what = f"+{text} in {modifier.origin.text}"
            is_typed = bool(modifier.origin.flag) and text != "nosimd"  # which it passes over
            require(
                draft, what, f"does not take {what}", lambda c: text in c.takes.modifiers, is_typed
            )
            by_gcc = added_by_gcc(draft, draft[modifier.field], text)
            if by_gcc is not None and not text.startswith("no"):
                return by_gcc
        changes = super().meaning(draft, modifier)
        contested = changes.get("mve.fp") and fpu_prevails(draft, modifier)
        if contested and not self._has_halves(draft):
            part = f"the floating point of MVE in {modifier.origin.text}"
            draft.overridden.append(f"{draft.cite(Arm.fpu)} overrides {part}")
            return on("mve")
        return changes

    def kept_beside_fpu(self, draft: Completion, fpu: frozenset[str], origin: Origin) -> set[str]:
        """A core's MVE keeps its floating point if +fp16 gives back what -mfpu took."""
        is_asked = origin.layer > TRIPLE and Arm.fpu in draft and "mve.fp" in draft.features
        return {"fullfp16"} if is_asked and self._has_halves(draft) else set()

    def _has_halves(self, draft: Completion) -> bool:
        """Whether the FPU that was named has half precision, of itself or by +fp16."""
        fpu = FEATURES.of(FPUS[draft[Arm.fpu]])
        is_added = _last(self.modifiers(draft), "fp16", "nofp16") == "fp16"
        may_add = "fp-armv8d16sp" in fpu and not draft[Arm.fpu].startswith("fpv5")
        return "fullfp16" in fpu or (is_added and may_add)

    def after_modifiers(self, draft: Completion) -> None:
        early = version_of(draft[Arm.arch]) < 8 or draft[PROFILE] == "m"
        if early and draft.pinned_at() == UNSET:
            for name in sorted(draft.features & {"aes", "sha2"}):
                source = draft.cite(Feature(name))
                draft.warnings.append(f"{source} gives no cryptography before Armv8-A")
                draft.switch(name, False, "cryptography came with Armv8-A")

    def review(self, draft: Completion, machine: Arm) -> None:
        super().review(draft, machine)
        if machine.arch == "iwmmxt2":
            object_to(draft, "takes iWMMXt2 for Armv4T")
        thumb1 = machine.thumb and not has_thumb2(machine.arch)
        if draft.compiler.release < 21 and thumb1 and machine.tp != "soft":
            why = f"{draft.compiler.title} does not read it in Thumb-1 code"
            draft.refuse(Problem(Arm.tp, Arm.thumb, why=why))


class Gcc(ArmDialect):
    reads_only_the_last = PROCESSOR_FLAGS

    def edit(self, draft: Completion) -> None:
        """Beside -march, -mcpu only names the core to tune for."""
        if not _has_both(draft):
            return
        arch, cpu = draft[Arm.arch], draft[Arm.cpu]
        of_cpu = draft.cpu_row(cpu).arch
        agree = arch in rules.arches_of(draft, cpu)
        if agree and (arch == "armv7k" or not by_flag(draft, Arm.arch)):
            return
        if {arch, of_cpu} in _ALIKE_TO_GCC:
            rules.take_arch_from_cpu(draft)
            return
        draft.modifiers.pop(Arm.cpu.name, None)
        if arch != of_cpu:
            both = f"{draft.cite(Arm.arch)} overrides {draft.cite(Arm.cpu)}"
            draft.warnings.append(f"{both}, which only tunes")
            if Arm.tune not in draft:
                draft.set(Arm.tune, cpu, draft.origin(Arm.cpu))
            draft.force(Arm.cpu, "generic", "in GCC the architecture wins", quietly=True)

    def edit_features(self, draft: Completion) -> None:
        if _has_both(draft) and by_flag(draft, Arm.arch) and draft[Arm.arch] != "armv7k":
            rules.start_from_arch(draft)
        super().edit_features(draft)
        if "d32" in draft.features:  # its modifiers add registers and versions apart
            wide = [name for name in ("vfp4", "fp-armv8") if f"{name}d16" in draft.features]
            draft.features |= FEATURES.close(wide)
        lacks_fpu = "fp-armv8" not in draft.features and draft.pinned_at() == UNSET
        if "dotprod" in draft.features and lacks_fpu:
            draft.switch("dotprod", False, "in GCC it needs Armv8's FPU")
        # To GCC, plain armv7 is what the three profiles share, and that is Thumb alone.
        if draft[SPELLED_ARCH] == "armv7" and draft.asked(Arm.arch):
            if draft.get(Arm.thumb) is False:
                object_to(draft, f"has no Arm state for {draft.cite(Arm.arch)}")
            draft.fill(Arm.thumb, True, "GCC's armv7")

    def modifiers(self, draft: Completion) -> list[Modifier]:
        """+nofp takes the FPU's extensions before it, even where -mfpu brings an FPU back."""
        found: list[Modifier] = []
        for modifier in super().modifiers(draft):
            if modifier.text == "nofp":
                found = [m for m in found if m.field != modifier.field or m.text not in _OF_AN_FPU]
            found.append(modifier)
        return found

    def kept_beside_fpu(self, draft: Completion, fpu: frozenset[str], origin: Origin) -> set[str]:
        kept = {"fullfp16"} & draft.features
        for name in brought_in_gcc(draft[Arm.arch], fpu):
            kept.add(name)
            draft.switch(name, True, origin)
        return kept

    def meaning(self, draft: Completion, modifier: Modifier) -> Changes:
        added = added_by_gcc(draft, draft[modifier.field], modifier.text)
        if added is None:
            object_to(draft, f"does not take +{modifier.text} in {modifier.origin.text}")
        elif not modifier.text.startswith("no"):
            # Half precision comes first, as it stays where the FPU has no NEON for the rest.
            return {"fullfp16": True, **added} if "fp16fml" in added else added
        if modifier.text == "noidiv":  # Armv7-R always divides in the Thumb state
            return off("hwdiv-arm")
        if modifier.text == "nofp" and "mve" not in draft.features:
            return off("fpregs")
        return super().meaning(draft, modifier)

    def adjust(self, draft: Completion) -> None:
        arch, thumb = draft[Arm.arch], draft[Arm.thumb]
        _acle.spell_out_standard(draft, with_gcs=False)
        if draft[Arm.tp] == "auto" and has_thread_register(arch) and not thumb:
            draft.force(Arm.tp, "tpidruro", "the architecture", quietly=True)
        thumb1 = thumb and not has_thumb2(arch) and draft[PROFILE] != "m"
        if not draft[Arm.strict_align] and (version_of(arch) < 6 or thumb1):
            where = "in Thumb-1 code" if thumb1 else "before Armv6"
            object_to(draft, f"ignores {draft.cite(Arm.strict_align)} {where}")
            if not draft.is_pinned(Arm.strict_align):
                why = f"GCC has no unaligned access {where}"
                draft.force(Arm.strict_align, True, why, quietly=True)
