"""QEMU's MIPS processors. Its default lacks most extensions, and refuses the other NaN encoding."""

from __future__ import annotations

from .linking import includes, is_instructions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.problem import Report
    from .fields import MipsTuple

# (name, ISA, NaN encoding, extensions), the plainest first.
_MODELS = {
    "o32": (
        ("4Kc", "mips32", "legacy", ""),
        ("24Kc", "mips32r2", "legacy", "mips16"),
        ("24Kf", "mips32r2", "legacy", "mips16"),
        ("74Kf", "mips32r2", "legacy", "mips16 dsp dspr2"),
        ("34Kf", "mips32r2", "legacy", "mips16 dsp mt"),
        ("M14Kc", "mips32r2", "legacy", "micromips"),
        ("P5600", "mips32r5", "2008", "msa eva virt"),
        ("mips32r6-generic", "mips32r6", "2008", "micromips"),
    ),
    "wide": (
        ("R4000", "mips3", "legacy", ""),
        ("VR5432", "mips4", "legacy", ""),
        ("5Kf", "mips64", "legacy", ""),
        ("MIPS64R2-generic", "mips64r2", "legacy", "mips3d"),
        ("mips64dspr2", "mips64r2", "legacy", "dsp dspr2"),
        ("Octeon68XX", "mips64r2", "legacy", "cnmips cnmipsp"),
        ("I6400", "mips64r6", "2008", "msa"),
    ),
}
_WITHOUT_FPU = ("4Kc", "24Kc", "M14Kc", "Octeon68XX")
# Cores with instructions of their own, which no feature stands for.
_CORES = {
    **dict.fromkeys(("loongson3a", "gs464"), "Loongson-3A1000"),
    **dict.fromkeys(("gs464e", "gs264e"), "Loongson-3A4000"),
    **{"loongson2e": "Loongson-2E", "loongson2f": "Loongson-2F"},
}


def cpu(machine: MipsTuple, report: Report) -> str | None:
    if machine.cpu in _CORES and machine.abi != "o32":
        return _CORES[machine.cpu]
    needed = set(filter(is_instructions, machine.features))
    for name, isa, nan, extensions in _MODELS["o32" if machine.abi == "o32" else "wide"]:
        fits = (
            includes(isa, machine.arch) and nan == machine.nan and needed <= {*extensions.split()}
        )
        if fits and (name not in _WITHOUT_FPU or machine.float_abi == "soft"):
            return name
    wanted = " ".join([machine.arch, *sorted(needed)])
    floats = f"{machine.float_abi} float and {machine.nan} NaNs"
    report.problems.append(f"{machine.abi} on {wanted} with {floats}: it has no such CPU")
    return None
