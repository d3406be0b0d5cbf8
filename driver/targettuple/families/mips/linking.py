"""Which MIPS targets link together, and which code runs where."""

from __future__ import annotations

from ...model.machine import CORE
from . import tables
from .fields import ISAS, OTHER_EXTENSIONS
from .fields import MipsTuple as Mips

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Set

    from ...model.field import Facts
    from ...model.values import Value
    from ..defaults.linking import Reasons

# Each ISA runs the code of those listed, and of all that they run. Release 6 starts afresh.
_INCLUDES = {
    **{f"mips{level}": [f"mips{level - 1}"] for level in range(2, 6)},
    **{"mips32": ["mips2"], "mips32r2": ["mips32"], "mips32r3": ["mips32r2"]},
    **{"mips32r5": ["mips32r3"], "mips64": ["mips5", "mips32"], "mips64r6": ["mips32r6"]},
    **{"mips64r2": ["mips64", "mips32r2"], "mips64r3": ["mips64r2", "mips32r3"]},
    "mips64r5": ["mips64r3", "mips32r5"],
}
# Any named core is taken to have these.
_OF_CORES = ("mt", "virt", "eva", "mips3d", "crc", "ginv")
# The cores that run compressed code, though a compiler writes it only when asked.
_COMPRESSED = {
    "mips16": ("4ke", "4ks", "m4k", "24k", "34k", "74k", "1004k", "interaptiv"),
    "micromips": ("m14k", "m510"),
}
_LOONGSON_3 = ("loongson3a", "gs464", "gs264e")
# How the names of the cores begin that have each of the extensions that no feature stands for.
_CORES_WITH = {
    **{"mcu": ("m14k", "m510"), "mdmx": ("sb1",), "smartmips": ("4ks",), "xpa": ("p5600",)},
    **{"mips16e2": ("interaptiv",), "loongson-mmi": ("loongson2", *_LOONGSON_3)},
    **{"loongson-cam": _LOONGSON_3, "loongson-ext": _LOONGSON_3},
    "loongson-ext2": ("gs464e", "gs264e"),
}
# In each of these lines a core runs the code of those before it.
_LINES = (
    ["octeon", "octeon+", "octeon2", "octeon3"],
    ["gs464", "gs464e", "gs264e"],
    ["vr4100", "vr4111", "vr4120", "vr4130"],
    ["vr5400", "vr5500"],
    ["r10000", "r12000", "r14000", "r16000"],
    ["sb1", "sb1a"],
    ["xlr", "xlp"],
)
_SAME_CORE = {"loongson3a": "gs464"}
# These are choices of code, which every processor allows.
_CHOICES = ("sym32", "use-tcc-in-div")


def includes(arch: str, other: str) -> bool:
    return arch == other or any(includes(older, other) for older in _INCLUDES.get(arch, ()))


def clashes(first: Facts, second: Facts, differing: Set[str]) -> Reasons:
    same_abi = Mips.abi.name not in differing
    hard = "soft" not in (first.get(Mips.float_abi), second.get(Mips.float_abi))
    if hard and Mips.single_float.name in differing:
        yield Mips.single_float, "doubles are passed in FPU registers by only one"
    elif hard and same_abi and {first.get(Mips.fp_mode), second.get(Mips.fp_mode)} == {"32", "64"}:
        yield Mips.fp_mode, "the width of the FPU's registers; FPXX goes with either"
    if Mips.arch.name in differing:
        ours, theirs = first[Mips.arch], second[Mips.arch]
        if (ISAS[ours].release == 6) != (ISAS[theirs].release == 6):
            yield Mips.arch, "release 6 changed the encoding of instructions"
        elif ISAS[ours].release == 6 and same_abi:
            yield Mips.arch, "the linkers keep MIPS32 and MIPS64 apart in release 6"
        elif not includes(ours, theirs) and not includes(theirs, ours):
            yield Mips.arch, "neither ISA includes the other"
    for one, other in ((first, second), (second, first)):
        core, rival = one.get(CORE), other.get(CORE)
        beyond = Mips.arch.name in differing and not includes(one[Mips.arch], other[Mips.arch])
        is_apart = core and rival and not (_runs_code_of(core, rival) or _runs_code_of(rival, core))
        if core and (beyond or is_apart):
            yield CORE, "it has instructions of its own, and the other does not run on it"
    if Mips.abicalls.name in differing:
        yield Mips.abicalls, "the calling sequence of shared objects"
    modes = [_COMPRESSED.keys() & (side.get(Mips.features) or ()) for side in (first, second)]
    if all(modes) and not modes[0] & modes[1]:
        yield Mips.features, "no core has both MIPS16 and microMIPS"


def shortfalls(code: Facts, target: Facts) -> Reasons:
    if Mips.arch in code and not includes(target[Mips.arch], code[Mips.arch]):
        yield Mips.arch, "instruction set"
    elif CORE in code and not _runs_code_of(target[Mips.cpu], code[CORE]):
        yield CORE, "that processor's own instructions"
    elif any(
        not target[Mips.cpu].startswith(_CORES_WITH[name])
        for name in code.get(OTHER_EXTENSIONS) or ()
    ):
        yield OTHER_EXTENSIONS, "extensions that this processor is not known to have"


def _runs_code_of(cpu: str, core: str) -> bool:
    cpu, core = _SAME_CORE.get(cpu, cpu), _SAME_CORE.get(core, core)
    line = next((line for line in _LINES if core in line), [core])
    return cpu in line[line.index(core) :]


def available(target: Facts) -> frozenset[str]:
    """The compilers say nothing of the extensions that a named core has for its system software."""
    cpu, features = target[Mips.cpu], target[Mips.features]
    if cpu in ISAS or cpu not in tables.CPUS:
        return features
    own = "msa" if cpu == "p6600" else tables.CPUS[cpu][1]  # so GNU as has it
    modes = [mode for mode, cores in _COMPRESSED.items() if cpu.startswith(cores)]
    return features.union(_OF_CORES, own.split(), modes)


def is_instructions(feature: str) -> bool:
    return feature not in _CHOICES


def signature(machine: Facts) -> dict[str, Value]:
    hard = machine[Mips.float_abi] == "hard"
    found: dict[str, Value] = {
        Mips.abicalls.name: machine[Mips.abicalls],
        Mips.single_float.name: hard and machine[Mips.single_float],
    }
    if hard and machine[Mips.fp_mode] != "xx" and machine[Mips.abi] == "o32":
        found[Mips.fp_mode.name] = machine[Mips.fp_mode]
    return found
