"""An Arm target's features: the processor's, then the FPU's, then each +modifier's."""

from __future__ import annotations

from ...errors import TargetError, remedy
from ...model.features import NONE
from ...model.origin import Origin
from . import tables
from .fields import DIVIDERS, FEATURES, FPUS, features_of_arch, version_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.completion import Completion

# All that a choice of FPU decides, and all that cannot be had without one.
OF_THE_FPU = FEATURES.close(name for row in FPUS.values() for name in row.split())
_FPU_MODIFIERS = ("fp", "fp.dp", "nofp", "nofp.dp")
# In clang, the first of each pair has no effect if the second comes after it.
_OVERRIDDEN = (
    *((name, f"no{name}") for name in "simd fp16 crypto sha2 aes dotprod i8mm bf16".split()),
    *(("fp16fml", "nofp16"), ("sha2", "nocrypto"), ("aes", "nocrypto")),
    *(("nofp.dp", "fp.dp"), ("nofp.dp", "fp"), ("fp.dp", "fp")),
)
_LARGEST_FIRST = sorted(
    ((name, FEATURES.of(row)) for name, row in FPUS.items()), key=lambda fpu: -len(fpu[1])
)
_VERSIONS = ("vfp2sp", "vfp3d16sp", "vfp4d16sp", "fp-armv8d16sp")
_DOUBLE = dict(zip(_VERSIONS, ("vfp2", "vfp3d16", "vfp4d16", "fp-armv8d16"), strict=True))


def complete(draft: Completion, source: str) -> None:
    """`source` is the field, arch or cpu, that the features come from."""
    draft.start_features(_first_features(draft, source), f"{source} {draft[source]}")
    modifiers = [(field, m) for field in ("arch", "cpu") for m in draft.modifiers(field)]
    modifiers = _settle_fpu(draft, modifiers if draft.gcc else _with_loss_of_mve_fp(modifiers))
    weaker, stronger = draft.edits_around(max(draft.layer("fpu"), draft.layer("hwdiv")))
    draft.apply_feature_edits(weaker)
    if draft["fpu"]:
        _use_fpu(draft, FEATURES.of(FPUS[draft["fpu"]]), draft.origins["fpu"])
    for field, modifier in modifiers if draft.gcc else _in_clangs_order(modifiers):
        _apply_modifier(draft, field, modifier)
    if not draft.gcc and (version_of(draft["arch"]) < 8 or draft["arch.profile"] == "m"):
        _drop_cryptography(draft)
    if draft["hwdiv"]:
        for name in ("hwdiv", "hwdiv-arm"):
            draft.switch(name, name in DIVIDERS[draft["hwdiv"]].split(), draft.origins["hwdiv"])
    draft.apply_feature_edits(stronger)
    if draft["float_abi"] == "soft" and "fpregs" in draft.features:
        draft.switch("fpregs", False, Origin("derived", "soft float uses no FPU"))
    if draft.gcc and "d32" in draft.features:  # its modifiers add registers and versions apart
        draft.features |= FEATURES.close(
            f for f in ("vfp4", "fp-armv8") if f"{f}d16" in draft.features
        )
    if draft.gcc and "dotprod" in draft.features and "fp-armv8" not in draft.features:
        draft.switch("dotprod", False, Origin("derived", "in GCC it needs Armv8's FPU"))
    if "vfp2sp" not in draft.features:
        draft.features -= OF_THE_FPU - FEATURES.close(draft.features & {"mve"})
    draft.derive("fpu", largest_fpu(draft.features), "the features")


def largest_fpu(features: frozenset[str]) -> str:
    return next(name for name, needed in _LARGEST_FIRST if needed <= features)


def _first_features(draft: Completion, source: str) -> frozenset[str]:
    if source == "cpu":
        return FEATURES.of(draft.cpu_row(draft["cpu"]).features)
    if draft.gcc and draft["arch"] in tables.GCC_ARCHES:
        return FEATURES.of(tables.GCC_ARCHES[draft["arch"]])
    return features_of_arch(draft["arch"])


def _with_loss_of_mve_fp(modifiers: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Whatever brings the FPU back after +nofp, it does not bring back MVE's part in it."""
    last = {field: modifier for field, modifier in modifiers if modifier in _FPU_MODIFIERS}
    return [
        *((f, m) for f, given in modifiers for m in (given, *["nomve.fp"] * (given == "nofp"))),
        *((field, "nomve.fp") for field in last if last[field] == "nofp"),
    ]


def _in_clangs_order(modifiers: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """The FPU is chosen first, and no extension brings back a unit that was turned off."""
    if [m for _, m in modifiers if m.endswith("fp16fml")][-1:] == ["nofp16fml"]:
        modifiers = [(field, "fp16" if m == "fp16fml" else m) for field, m in modifiers]
    for loser, winner in _OVERRIDDEN:
        if [m for _, m in modifiers if m in (loser, winner)][-1:] == [winner]:
            modifiers = [pair for pair in modifiers if pair[1] != loser]
    ordered = [pair for pair in modifiers if pair[1] not in ("nofp", "nosimd")]
    ordered.sort(key=lambda pair: pair[1] not in _FPU_MODIFIERS)
    for group, off in ((_FPU_MODIFIERS, "nofp"), (("simd", "nosimd"), "nosimd")):
        ordered += [pair for pair in [m for m in modifiers if m[1] in group][-1:] if pair[1] == off]
    return ordered


def _drop_cryptography(draft: Completion) -> None:
    if not any(name == NONE for name, _, _ in draft.feature_edits):
        for name in sorted(draft.features & {"aes", "sha2"}):
            draft.warnings.append(
                f"{draft.cite_feature(name)} gives no cryptography before Armv8-A"
            )
            draft.switch(name, False, Origin("derived", "cryptography came with Armv8-A"))


def _settle_fpu(draft: Completion, modifiers: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Choose between `fpu` and +fp or its kin. Returns the modifiers that still count."""
    rivals = [field for field, modifier in modifiers if modifier in _FPU_MODIFIERS]
    if not rivals:
        draft.offer("fpu")
    elif not draft["fpu"] and (usual := _fpu_of_toolchain(draft)) is not None:
        _use_fpu(draft, usual, Origin("derived", "the toolchain's FPU for the architecture"))
    if draft["fpu"] == "auto" or any(draft.outranks(field, "fpu") for field in rivals):
        draft.drop("fpu")
    if not draft["fpu"]:
        return modifiers
    for field in filter(draft.asked, rivals):
        draft.advise(f"{draft.cite('fpu')} overrides the FPU in {draft.cite(field)}")
    return [pair for pair in modifiers if pair[1] not in _FPU_MODIFIERS]


def _fpu_of_toolchain(draft: Completion) -> frozenset[str] | None:
    """A toolchain's FPU for this architecture, or for Android, is where +fp and its kin start."""
    offer = draft.offered("fpu", testing=("arch", "libc"))
    name = offer and draft.family.fields["fpu"].parse(offer[0])
    return FEATURES.of(FPUS[name]) if isinstance(name, str) and name in FPUS else None


def brought_in_gcc(arch: str, fpu: frozenset[str]) -> list[str]:
    """The extensions that an architecture requires of Armv8's FPU, and that GCC so adds to it."""
    dot_product = fpu >= {"neon", "fp-armv8"} and "dotprod" in features_of_arch(arch)
    halves = "fp-armv8d16sp" in fpu and arch == "armv8.1-m.main"
    return ["dotprod"] * dot_product + ["fullfp16"] * halves


def _use_fpu(draft: Completion, fpu: frozenset[str], origin: Origin) -> None:
    kept = (draft.features - OF_THE_FPU) | fpu
    if draft.gcc:
        kept |= draft.features & {"fullfp16"}
        for name in brought_in_gcc(draft["arch"], fpu):
            kept |= {name}
            draft.switch(name, True, origin)
    if "mve" in kept:
        kept |= {"fpregs"}
    for name in FEATURES.roots(fpu - draft.features):
        draft.switch(name, True, origin)
    for name in sorted(draft.features - FEATURES.supported(kept)):
        if name in draft.features:
            draft.switch(name, False, origin)


def _apply_modifier(draft: Completion, field: str, modifier: str) -> None:
    origin = draft.origins[field]
    by_gcc = tables.GCC_MODIFIERS.get(f"{draft[field]}+{modifier}")
    by_clang = tables.MODIFIERS.get(modifier)
    if by_gcc is None and draft.gcc:
        draft.compiler_objects("gcc", f"does not take +{modifier} in {origin.text}")
    if (
        by_gcc is not None
        and not modifier.startswith("no")
        and (draft.gcc or not _clang_takes(modifier))
    ):
        if not draft.gcc:
            draft.compiler_objects("clang", f"does not take +{modifier} in {origin.text}")
        edits = [f"+{name}" for name in by_gcc.split()]
    elif modifier in _FPU_MODIFIERS:
        edits = _fpu_edits(draft, field, modifier)
    elif by_clang is not None:
        edits = by_clang.split()
    elif modifier in ("idiv", "noidiv"):
        draft.compiler_objects("clang", f"does not take +{modifier} in {origin.text}")
        edits = [f"{'-+'[modifier == 'idiv']}{name}" for name in ("hwdiv", "hwdiv-arm")]
    else:
        hint = remedy(
            modifier, [*tables.MODIFIERS, *_FPU_MODIFIERS], "see `targettuple list features`"
        )
        raise TargetError(f"{origin.text}: '+{modifier}' is not an Arm extension; {hint}")
    if modifier == "fp16" and (draft["arch"] == "armv8.4-a"):
        edits.append("+fp16fml")
    if "+mve.fp" in edits and not draft.gcc and _fpu_lacks_half_precision(draft, field):
        draft.advise(f"{draft.cite('fpu')} overrides the floating point of MVE in {origin.text}")
        edits = ["+mve"]
    elif "+mve.fp" in edits:
        edits.insert(0, "+mve")  # which stays if the FPU overrides the rest
    for edit in edits:
        if not _overridden_by_fpu(draft, field, edit):
            draft.switch(edit[1:], edit[0] == "+", origin)


def _fpu_prevails(draft: Completion, field: str) -> bool:
    return draft.asked("fpu") and not draft.outranks(field, "fpu")


def _fpu_lacks_half_precision(draft: Completion, field: str) -> bool:
    return _fpu_prevails(draft, field) and "fullfp16" not in FEATURES.of(FPUS[draft["fpu"]])


def _clang_takes(modifier: str) -> bool:
    return modifier in tables.MODIFIERS or modifier in _FPU_MODIFIERS


def _fpu_edits(draft: Completion, field: str, modifier: str) -> list[str]:
    """In clang, +fp and its kin are relative to the processor's usual FPU."""
    if modifier == "nofp":
        return ["-fpregs"] if draft.gcc and "mve" not in draft.features else ["-vfp2sp"]
    if modifier == "nofp.dp":
        return ["-fp64", "-d32"]
    generic = draft["cpu"] == "generic" or not draft.asked("cpu")
    usual = (
        features_of_arch(draft["arch"])
        if generic
        else FEATURES.of(draft.cpu_row(draft["cpu"]).features)
    )
    usual = _fpu_of_toolchain(draft) or usual
    names = FEATURES.roots(usual & OF_THE_FPU)
    if modifier == "fp.dp":
        names += [double for single, double in _DOUBLE.items() if single in usual]
    if not names:
        by_gcc = tables.GCC_MODIFIERS.get(f"{draft['arch']}+{modifier}")
        if not by_gcc and modifier == "fp.dp":
            raise TargetError(f"{draft.cite(field)}: {draft[field]} has no FPU to turn on")
        if by_gcc:
            draft.compiler_objects("clang", f"finds no FPU for {draft.cite(field)}")
        else:
            draft.warnings.append(f"+fp in {draft.cite(field)} has no effect: name one with -mfpu")
        names = (by_gcc or "").split()
    # The architecture's FPU replaces that of a CPU which is only the system's default.
    unasked = draft["cpu"] != "generic" and draft.origins["cpu"].kind == "toolchain"
    surplus = draft.features & OF_THE_FPU - FEATURES.close(names) if unasked and names else ()
    return [*(f"-{name}" for name in sorted(surplus)), *(f"+{name}" for name in names)]


def _overridden_by_fpu(draft: Completion, field: str, edit: str) -> bool:
    """A chosen FPU has the last word on registers and precision; extensions may only add to it."""
    if not _fpu_prevails(draft, field):
        return False
    fixed = OF_THE_FPU - {"fullfp16", "fpregs", *(() if draft.gcc else ("neon", "sha2", "aes"))}
    chosen = FEATURES.of(FPUS[draft["fpu"]])
    if edit[0] == "+":
        overridden = bool(FEATURES.needs(edit[1:]) & fixed - chosen)
    else:
        overridden = edit[1:] in fixed & chosen
    if overridden:
        draft.advise(f"{draft.cite('fpu')} overrides part of {draft.cite(field)}")
    return overridden
