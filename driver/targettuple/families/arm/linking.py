"""Which Arm targets link together, and which code runs where."""

from __future__ import annotations

from . import tables
from .fields import FEATURES, profile_of, version_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Set
    from typing import Any

_CLASSIC = "armv4 armv4t armv5t armv5te armv5tej armv6".split()
# Each architecture runs the code of those listed, and of all that they run.
_INCLUDES = {
    **{arch: _CLASSIC[:index] for index, arch in enumerate(_CLASSIC)},
    **{"xscale": ["armv5tej"], "iwmmxt": ["xscale"], "iwmmxt2": ["iwmmxt"]},
    **{"armv6k": ["armv6", "armv6-m"], "armv6kz": ["armv6k"], "armv6t2": ["armv6", "armv6-m"]},
    **{
        "armv7-a": ["armv6kz", "armv6t2", "armv7k", "armv7s", "armv7ve"],
        "armv7-r": ["armv6k", "armv6t2"],
    },
    **{variant: ["armv7-a"] for variant in ("armv7k", "armv7s", "armv7ve")},
    **{"armv8-r": ["armv7-r"], "armv7-m": ["armv6-m"], "armv7e-m": ["armv7-m"]},
    **{"armv8-m.base": ["armv6-m"], "armv8-m.main": ["armv8-m.base", "armv7e-m"]},
    "armv8.1-m.main": ["armv8-m.main"],
}


def _level(arch: str) -> tuple[int, int]:
    """Armv9.0 is Armv8.5 and more, and so on upward."""
    minor = int(arch[6]) if arch[5] == "." else 0
    return version_of(arch), minor + 5 * (version_of(arch) - 8)


def includes(arch: str, other: str) -> bool:
    if version_of(arch) >= 8 and profile_of(arch) == "a":
        if version_of(other) >= 8:
            return profile_of(other) == "a" and all(map(int.__ge__, _level(arch), _level(other)))
        arch = "armv7-a"
    found, pending = {arch}, [arch]
    while pending:
        fresh = set(_INCLUDES.get(pending.pop(), ())) - found
        found |= fresh
        pending += fresh
    return other in found


def clashes(
    first: Mapping[str, Any], second: Mapping[str, Any], differing: Set[str]
) -> Iterator[tuple[str, str]]:
    if "float_abi" in differing and "hard" in (first["float_abi"], second["float_abi"]):
        yield "float_abi", "floating-point arguments are in FPU registers in only one"
    conventions = [str(side.get("abi")).removesuffix("-linux") for side in (first, second)]
    if "abi" in differing and conventions[0] != conventions[1]:
        yield "abi", "calling convention"
    for name, what in (("r9", "the use of r9"), ("fp16_format", "the format of __fp16")):
        if name in differing:
            yield name, what
    if "arch" in differing:
        arches = first["arch"], second["arch"]
        profiles = set(map(profile_of, arches))
        if len(profiles - {None}) > 1:
            yield "arch", "different profiles of the architecture"
        elif "m" in profiles and "armv4" in arches:
            yield "arch", "M-profile cores have no Arm state, and Armv4 has no other"
        elif profiles == {None, "m"} and any(arch.startswith("armv8") for arch in arches):
            yield "arch", "Armv8-M shares no code with the architectures before the profiles"
        elif set(arches) in ({"armv8-m.base", "armv7-m"}, {"armv8-m.base", "armv7e-m"}):
            yield "arch", "neither architecture includes the other"


def shortfalls(code: Mapping[str, Any], target: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    on_m = profile_of(target["arch"]) == "m"
    # Thumb code for the oldest cores is a subset of every profile.
    old_thumb = on_m and code.get("thumb") and code.get("arch") in _CLASSIC[:5]
    with_dsp = target["arch"] == "armv7-m" and "dsp" in target["features"]
    arch = "armv7e-m" if with_dsp else target["arch"]
    if "arch" in code and not includes(arch, code["arch"]) and not old_thumb:
        yield "arch", "instruction set"
    if target["strict_align"] and code.get("strict_align") is False and not _unaligned(target):
        yield "strict_align", "it may access memory unaligned"


def _unaligned(target: Mapping[str, Any]) -> bool:
    return version_of(target["arch"]) >= 6 and target["arch"] not in ("armv6-m", "armv8-m.base")


def available(target: Mapping[str, Any]) -> frozenset[str]:
    """A soft-float ABI leaves a core's FPU unused, but does not take it away."""
    features = frozenset(target["features"])
    if target["float_abi"] == "soft" and target["cpu"] in tables.CPUS:
        features |= FEATURES.of(tables.CPUS[target["cpu"]][1])
    # An object has one attribute for division in either state.
    return features | ({"hwdiv"} if "hwdiv-arm" in features else set())


def is_instructions(feature: str) -> bool:
    return feature not in ("mp", "trustzone", "virtualization")


def signature(machine: Mapping[str, Any]) -> dict[str, object]:
    """What must be equal for modules to link, besides the fields that are marked so."""
    return {
        "abi": machine["abi"].removesuffix("-linux"),
        "hard_float": machine["float_abi"] == "hard",
    }
