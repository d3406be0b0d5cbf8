"""Which Arm targets link together, and which code runs where."""

from __future__ import annotations

from . import tables
from .fields import (
    FEATURES,
    FP16_FORMAT,
    R9,
    VECTOR_ARGUMENTS,
    has_unaligned_access,
    profile_of,
    version_of,
)
from .fields import ArmTuple as Arm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Set

    from ...model.field import Facts
    from ...model.values import Value
    from ..defaults.linking import Reasons

_CONVENTIONS = {
    R9: "the use of r9",
    FP16_FORMAT: "the format of __fp16",
    VECTOR_ARGUMENTS: "the registers in which iWMMXt's vectors are passed",
}
_CLASSIC = "armv4 armv4t armv5t armv5te armv5tej armv6".split()
# Each architecture runs the code of those listed, and of all that they run.
_INCLUDES = {
    **{arch: _CLASSIC[:index] for index, arch in enumerate(_CLASSIC)},
    "xscale": ["armv5tej"],
    "iwmmxt": ["xscale"],
    "iwmmxt2": ["iwmmxt"],
    "armv6k": ["armv6", "armv6-m"],
    "armv6kz": ["armv6k"],
    "armv6t2": ["armv6", "armv6-m"],
    "armv7-a": ["armv6kz", "armv6t2", "armv7k", "armv7s", "armv7ve"],
    "armv7k": ["armv7-a"],
    "armv7s": ["armv7-a"],
    "armv7ve": ["armv7-a"],
    "armv7-r": ["armv6k", "armv6t2"],
    "armv8-r": ["armv7-r"],
    "armv7-m": ["armv6-m"],
    "armv7e-m": ["armv7-m"],
    "armv8-m.base": ["armv6-m"],
    "armv8-m.main": ["armv8-m.base", "armv7e-m"],
    "armv8.1-m.main": ["armv8-m.main"],
}


def _minor(arch: str) -> int:
    """The release of Armv8 that it has. Armv9.0 is Armv8.5 and more, and so on upward."""
    own = int(arch[6]) if arch[5] == "." else 0
    return own + 5 * (version_of(arch) - 8)


def includes(arch: str, other: str) -> bool:
    if version_of(arch) >= 8 and profile_of(arch) == "a":
        if version_of(other) >= 8:
            is_as_late = version_of(arch) >= version_of(other) and _minor(arch) >= _minor(other)
            return profile_of(other) == "a" and is_as_late
        arch = "armv7-a"
    found, pending = {arch}, [arch]
    while pending:
        fresh = set(_INCLUDES.get(pending.pop(), ())) - found
        found |= fresh
        pending += fresh
    return other in found


def _convention(abi: str) -> str:
    """The Linux variant differs only in its enums, which are compared apart."""
    return abi.removesuffix("-linux")


def clashes(first: Facts, second: Facts, differing: Set[str]) -> Reasons:
    if Arm.float_abi.name in differing and "hard" in (first[Arm.float_abi], second[Arm.float_abi]):
        yield Arm.float_abi, "floating-point arguments are in FPU registers in only one"
    if Arm.abi.name in differing and _convention(first[Arm.abi]) != _convention(second[Arm.abi]):
        yield Arm.abi, "calling convention"
    yield from ((key, what) for key, what in _CONVENTIONS.items() if key.name in differing)
    if Arm.arch.name in differing:
        arches = {first[Arm.arch], second[Arm.arch]}
        profiles = set(map(profile_of, arches))
        if len(profiles - {None}) > 1:
            yield Arm.arch, "different profiles of the architecture"
        elif "m" in profiles and "armv4" in arches:
            yield Arm.arch, "M-profile cores have no Arm state, and Armv4 has no other"
        elif profiles == {None, "m"} and any(arch.startswith("armv8") for arch in arches):
            yield Arm.arch, "Armv8-M shares no code with the architectures before the profiles"
        elif arches in ({"armv8-m.base", "armv7-m"}, {"armv8-m.base", "armv7e-m"}):
            yield Arm.arch, "neither architecture includes the other"


def shortfalls(code: Facts, target: Facts) -> Reasons:
    arch = target[Arm.arch]
    # Thumb code for the oldest cores is a subset of every profile.
    old_thumb = (
        profile_of(arch) == "m" and code.get(Arm.thumb) and code.get(Arm.arch) in _CLASSIC[:5]
    )
    if arch == "armv7-m" and "dsp" in (target.get(Arm.features) or ()):
        arch = "armv7e-m"
    if Arm.arch in code and not includes(arch, code[Arm.arch]) and not old_thumb:
        yield Arm.arch, "instruction set"
    faults = target.get(Arm.strict_align) and not has_unaligned_access(arch)
    if faults and code.get(Arm.strict_align) is False:
        yield Arm.strict_align, "it may access memory unaligned"


def available(target: Facts) -> frozenset[str]:
    """A soft-float ABI leaves a core's FPU unused, but does not take it away."""
    features = target[Arm.features]
    if target[Arm.float_abi] == "soft" and target[Arm.cpu] in tables.CPUS:
        features |= FEATURES.of(tables.CPUS[target[Arm.cpu]][1])
    if features >= {"fp-armv8d16sp", "fp64"}:  # +fp16 raises the version of a whole FPU
        features |= FEATURES.needs("fp-armv8" if "d32" in features else "fp-armv8d16")
    # An object has one attribute for division in either state.
    return features | {"hwdiv"} if "hwdiv-arm" in features else features


def is_instructions(feature: str) -> bool:
    return feature not in ("mp", "trustzone", "virtualization")


def signature(machine: Facts) -> dict[str, Value]:
    return {"abi": _convention(machine[Arm.abi]), "hard_float": machine[Arm.float_abi] == "hard"}
