"""Which MIPS targets link together, and which code runs where."""

from __future__ import annotations

from . import tables
from .fields import ISAS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Set
    from typing import Any

# Each ISA runs the code of those listed, and of all that they run. Release 6 starts afresh.
_INCLUDES = {
    **{f"mips{level}": [f"mips{level - 1}"] for level in range(2, 6)},
    **{"mips32": ["mips2"], "mips32r2": ["mips32"], "mips32r3": ["mips32r2"]},
    **{"mips32r5": ["mips32r3"], "mips64": ["mips5", "mips32"], "mips64r6": ["mips32r6"]},
    **{"mips64r2": ["mips64", "mips32r2"], "mips64r3": ["mips64r2", "mips32r3"]},
    "mips64r5": ["mips64r3", "mips32r5"],
}
_OF_CORES = ("mt", "virt", "eva", "mips3d", "crc", "ginv")
# The cores that run compressed code, though a compiler writes it only when asked.
_COMPRESSED = {
    "mips16": ("4ke", "4ks", "m4k", "24k", "34k", "74k", "1004k", "interaptiv"),
    "micromips": ("m14k", "m510"),
}
_CHOICES = ("sym32", "use-tcc-in-div")


def includes(arch: str, other: str) -> bool:
    return arch == other or any(includes(older, other) for older in _INCLUDES.get(arch, ()))


def clashes(
    first: Mapping[str, Any], second: Mapping[str, Any], differing: Set[str]
) -> Iterator[tuple[str, str]]:
    hard = "soft" not in (first.get("float_abi"), second.get("float_abi"))
    modes_of_fpu = {first.get("fp_mode"), second.get("fp_mode")}
    if hard and "single_float" in differing:
        yield "single_float", "doubles are passed in FPU registers by only one"
    elif hard and modes_of_fpu == {"32", "64"} and "abi" not in differing:
        yield "fp_mode", "the width of the FPU's registers; FPXX goes with either"
    if "arch" in differing:
        arches = first["arch"], second["arch"]
        if (ISAS[arches[0]][1] == 6) != (ISAS[arches[1]][1] == 6):
            yield "arch", "release 6 changed the encoding of instructions"
        elif ISAS[arches[0]][1] == 6 and "abi" not in differing:
            yield "arch", "the linkers keep MIPS32 and MIPS64 apart in release 6"
        elif not includes(*arches) and not includes(*reversed(arches)):
            yield "arch", "neither ISA includes the other"
    for one, other in ((first, second), (second, first)):
        core, rival = one.get("core"), other.get("core")
        beyond = "arch" in differing and not includes(one["arch"], other["arch"])
        if core and (beyond or (rival and core[:5] != rival[:5])):
            yield "core", "it has instructions of its own, and the other does not run on it"
    if "abicalls" in differing:
        yield "abicalls", "the calling sequence of shared objects"
    modes = [
        side.get("features", frozenset()) & {"mips16", "micromips"} for side in (first, second)
    ]
    if all(modes) and not modes[0] & modes[1]:
        yield "features", "no core has both MIPS16 and microMIPS"


def shortfalls(code: Mapping[str, Any], target: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    if "arch" in code and not includes(target["arch"], code["arch"]):
        yield "arch", "instruction set"
    elif "core" in code and target["cpu"] in ISAS:
        yield "core", "that processor's own instructions"


def available(target: Mapping[str, Any]) -> frozenset[str]:
    """The compilers say nothing of the extensions that a named core has for its system software."""
    if target["cpu"] in ISAS or target["cpu"] not in tables.CPUS:
        return frozenset(target["features"])
    own = "msa" if target["cpu"] == "p6600" else tables.CPUS[target["cpu"]][1]  # so GNU as has it
    modes = [mode for mode, cores in _COMPRESSED.items() if target["cpu"].startswith(cores)]
    return frozenset(target["features"]).union(_OF_CORES, own.split(), modes)


def is_instructions(feature: str) -> bool:
    return feature not in _CHOICES


def signature(machine: Mapping[str, Any]) -> dict[str, object]:
    """What must be equal for modules to link, besides the fields that are marked so."""
    hard = machine["float_abi"] == "hard"
    fixed = hard and machine["fp_mode"] != "xx" and machine["abi"] == "o32"
    found = {"abicalls": machine["abicalls"], "single_float": hard and machine["single_float"]}
    return found | ({"fp_mode": machine["fp_mode"]} if fixed else {})
