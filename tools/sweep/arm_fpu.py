"""Our departures from clang on an Arm line's FPU, vector unit and +modifiers."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from targettuple.families.arm import fields, tables

from .departure import WARNED, Ask, Departure
from .facts import enabled
from .lines import features_of, last, takes, value, with_features
from .observe import Observation

FEATURES = fields.FEATURES
FPU_MODIFIERS = frozenset(("fp", "fp.dp", "nofp", "nofp.dp"))
_OF_AN_FPU = FEATURES.close(name for row in tables.FPUS.values() for name in row.split())
_WITH_AN_FPU = _OF_AN_FPU | FEATURES.dependants("neon")
_OF_DOUBLES = FEATURES.dependants("fp64") | FEATURES.dependants("d32")
# What a modifier may add to the FPU that -mfpu names. It cannot add registers or precision.
_ADDITIONS = FEATURES.dependants("neon") | {"fullfp16"}


def departures(line: Sequence[str], ask: Ask) -> Iterator[Departure]:
    if "nosimd" in modifiers_of(line) and "nosimd" not in takes("arm", "clang").modifiers:
        yield Departure(7, "passes over +nosimd before release 21", values={"outcome": WARNED})
    clang = plain = ask(line)
    if "unsupported argument" in clang.get("error", ""):
        bare = [word.partition("+")[0] for word in line]
        plain = ask(bare)
        if "+soft-float" in plain.get("features", ()):  # which hides the core's FPU
            plain = ask([*bare, "-mfloat-abi=softfp"])
    # What clang finds, whatever it thinks of the modifiers.
    found = enabled(plain.get("features", ()))
    arch = min(found & tables.ARCHES.keys(), default="")
    yield from _of_overridden_modifiers(line, arch)
    yield from _of_gccs_modifiers(line, clang, arch, has_double="fp64" in found)
    if "error" in clang:
        return
    on = enabled(clang["features"]) & tables.FEATURES.keys()
    off = {edit[1:] for edit in clang["features"] if edit[0] == "-"}
    fpu = _fpu_of(line)
    if {*_of_the_fpu(modifiers_of(line))} == {"nofp.dp"} and "vfp2sp" not in on:
        meant = _without_modifiers(line, {"nofp.dp"}, "")
        usual = enabled(ask(meant).get("features", ()))
        if "vfp2sp" in usual:
            meant = _turning_off(meant, usual & _OF_DOUBLES)
            yield Departure(3, "finds no FPU for +fp or +fp.dp", meant)
    asked = _asked_for(line, arch) if "+soft-float" not in clang["features"] else set()
    if lacking := asked & _WITH_AN_FPU - on - ({"fpregs"} - off):
        meant = with_features(line, (f"+{name}" for name in sorted(lacking)))
        yield Departure(1, "drops an extension, or what it needs", meant)
    if fpu and "neon" not in fpu and "neon" in on:
        surplus = on & _WITH_AN_FPU - FEATURES.of(tables.FPUS[fpu]) - asked - {"fullfp16"}
        yield Departure(1, "keeps NEON against -mfpu", _turning_off(line, surplus))
    if [m for m in modifiers_of(line) if m.endswith("simd")][-1:] == ["nosimd"] and "neon" in on:
        meant = _turning_off(line, on & FEATURES.dependants("neon"))
        yield Departure(1, "keeps a feature that was turned off", meant)
    if _of_the_fpu(modifiers_of(line))[-1:] == ["nofp.dp"] and "fp64" in on:
        meant = _turning_off(line, on & _OF_DOUBLES)
        yield Departure(1, "overrides +nofp.dp with Android's NEON", meant)
    # The backend starts from the CPU's features, and loses only those that the driver takes away.
    of_cpu = features_of("arm", clang["cpu"]) & _OF_AN_FPU
    if fpu == "softvfp":  # the driver takes away all but the registers
        of_cpu |= {"fpregs"}
    if unnamed := of_cpu - FEATURES.close(on) - off:
        meant = _turning_off(line, unnamed)
        yield Departure(1, "uses a CPU's features that the flags leave out", meant)
    unmet = {name for name in on if FEATURES.needs(name) & off}
    if "vfp2sp" not in on:
        unmet |= on & {"d32", "fp64", "fp16"}
    if "+crypto" in clang["features"] and off & {"aes", "sha2"}:
        unmet.add("crypto")
    if unmet:
        yield Departure(1, "leaves a feature on without what it needs", _turning_off(line, unmet))


def _of_overridden_modifiers(line: Sequence[str], arch: str) -> Iterator[Departure]:
    of_the_fpu = _of_the_fpu(modifiers_of(line))
    if of_the_fpu and _fpu_of(line):
        meant = _without_modifiers(line, FPU_MODIFIERS, arch)
        yield Departure(1, "mixes +nofp or its kin with -mfpu", meant)
    on_or_off = [modifier for modifier in of_the_fpu if modifier != "nofp.dp"]
    if "nofp" in on_or_off and on_or_off[-1] != "nofp":
        meant = _without_modifiers(line, {"nofp"}, arch)
        yield Departure(1, "heeds a +nofp that a later +fp overrides", meant)
    if "nofp.dp" in of_the_fpu and of_the_fpu[-1] in ("fp", "fp.dp"):
        meant = _without_modifiers(line, {"nofp.dp"}, "")
        yield Departure(1, "heeds a +nofp that a later +fp overrides", meant)


def _of_gccs_modifiers(
    line: Sequence[str], clang: Observation, arch: str, has_double: bool
) -> Iterator[Departure]:
    modifiers = modifiers_of(line)
    of_the_fpu = _of_the_fpu(modifiers)
    unsupported = "unsupported argument" in clang.get("error", "")
    if unsupported and "idiv" in modifiers:
        meant = _replaced(line, {"idiv": ""})
        meant.insert(2, "-mhwdiv=arm,thumb")
        yield Departure(3, "rejects a modifier that only GCC takes", meant)
    if not of_the_fpu or ("error" in clang and not unsupported):
        return
    if unsupported and (has_double or of_the_fpu[-1] == "nofp"):
        meant = _replaced(line, {"fp.dp": "fp"})
        yield Departure(3, "rejects a modifier that only GCC takes", meant)
    no_fpu = unsupported or not {"+vfp2sp", "+soft-float"} & {*clang["features"]}
    if no_fpu and (fpu := _fpu_in_gcc(arch, of_the_fpu)):
        meant = [*_without_modifiers(line, FPU_MODIFIERS, arch), f"-mfpu={fpu}"]
        yield Departure(3, "finds no FPU for +fp or +fp.dp", meant)


def with_neon_by_default(line: Sequence[str], ask: Ask) -> list[str]:
    """Unlike -mfpu=neon, a default lets +fp16 raise the FPU's version."""
    meant = [*line[:2], "-mfpu=neon", *line[2:]]
    is_raised = {"fp16", "fp16fml"} & {*modifiers_of(line)} and not _fpu_of(line)
    with_an_fpu = [*line[:2], "-mfloat-abi=softfp", *line[2:]] if "hl" in line[1] else line
    if is_raised and "+fullfp16" in ask(with_an_fpu).get("features", ()):
        return with_features(meant, (f"+{name}" for name in sorted(FEATURES.needs("fullfp16"))))
    return meant


def _of_the_fpu(modifiers: Sequence[str]) -> list[str]:
    return [modifier for modifier in modifiers if modifier in FPU_MODIFIERS]


def _without_modifiers(line: Sequence[str], dropped: Iterable[str], arch: str) -> list[str]:
    """Whatever brings the FPU back after +nofp, MVE's part in it stays off."""
    others = dict.fromkeys(dropped, "")
    if arch != "armv8.1-m.main":
        return _replaced(line, others)
    meant = _replaced(line, others | {"nofp": "nomve.fp"})
    # Where +nofp is a flag's last word on the FPU, not even the other flag's +mve.fp counts.
    flags = [flag for flag in (last(line, "-march="), last(line, "-mcpu=")) if flag]
    if any(_of_the_fpu(flag.split("+"))[-1:] == ["nofp"] for flag in flags):
        meant.append(f"{_replaced(flags, others)[-1]}+nomve.fp")
    return meant


def _fpu_in_gcc(arch: str, modifiers: Sequence[str]) -> str | None:
    """The FPU that these modifiers give in GCC, where each has a meaning for each architecture."""
    features: frozenset[str] = frozenset()
    for modifier in modifiers:
        if modifier == "nofp":
            features = frozenset()
        elif modifier == "nofp.dp":
            features -= FEATURES.dependants("fp64")
        else:
            features |= FEATURES.of(
                takes("arm", "gcc").modifiers_of.get(arch, {}).get(modifier, "")
            )
    named = (name for name, row in tables.FPUS.items() if FEATURES.of(row) == features)
    return next(named, None) if features else None


def _fpu_of(line: Sequence[str]) -> str:
    """By the name that the table has."""
    name = value(line, "-mfpu=")
    return name if name in tables.FPUS else str(fields.ArmTuple.fpu.aliases.get(name, ""))


def _asked_for(line: Sequence[str], arch: str) -> set[str]:
    """The features that the line's modifiers turn on and leave on, with all that they need."""
    fpu, modifiers = _fpu_of(line), modifiers_of(line)
    allowed = FEATURES.of(tables.FPUS[fpu]) | _ADDITIONS if fpu else _OF_AN_FPU
    asked: set[str] = set()
    for index, modifier in enumerate(modifiers):
        changes = takes("arm", "clang").modifiers.get(modifier, {})
        brought = FEATURES.close(name for name, on in changes.items() if on)
        undoing = {f"no{modifier}", f"no{modifier.removesuffix('fml')}"}
        if brought & _OF_AN_FPU <= allowed and undoing.isdisjoint(modifiers[index:]):
            asked |= brought
        for name in (name for name, on in changes.items() if not on):
            asked -= FEATURES.dependants(name)
    if fpu and "fullfp16" not in FEATURES.of(tables.FPUS[fpu]) and "mve.fp" in asked:
        asked -= {"mve.fp", *({"fullfp16"} if "fp16" not in modifiers else ())}
    # No extension brings back a unit that was turned off.
    if _of_the_fpu(modifiers)[-1:] == ["nofp"]:
        return set()
    if _of_the_fpu(modifiers)[-1:] == ["nofp.dp"]:
        asked -= _OF_DOUBLES
    if [m for m in modifiers if m.endswith("simd")][-1:] == ["nosimd"]:
        asked -= FEATURES.dependants("neon")
    if not re.match(r"armv[89].*-[ar]$", arch):
        asked -= {"aes", "sha2"}
    return asked


def _turning_off(line: Sequence[str], features: Iterable[str]) -> list[str]:
    return with_features(line, (f"-{name}" for name in sorted(features)))


def modifiers_of(line: Sequence[str]) -> list[str]:
    """Those of the -march and the -mcpu that count, in the order in which clang applies them."""
    return [*value(line, "-march=").split("+")[1:], *value(line, "-mcpu=").split("+")[1:]]


def _replaced(line: Sequence[str], others: Mapping[str, str]) -> list[str]:
    """The line with other modifiers in the place of some. An empty one removes it."""
    words = []
    for word in line:
        if word.startswith(("-march=", "-mcpu=")):
            word = "+".join(filter(None, (others.get(part, part) for part in word.split("+"))))
        words.append(word)
    return words
