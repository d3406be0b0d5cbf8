"""QEMU's plainest x86 processor, with just the target's features."""

from __future__ import annotations

from ...model.problem import Report
from .fields import X86Tuple

# Feature -> QEMU's name, for each that it emulates and that a program can use.
_EMULATED = {
    **{
        name: name
        for name in "mmx sse sse2 ssse3 sse4.1 sse4.2 sse4a popcnt cx16 movbe aes xsave xsaveopt "
        "avx avx2 f16c fma bmi2 adx fsgsbase clflushopt clwb vaes".split()
    },
    **{"sse3": "pni", "sahf": "lahf-lm", "pclmul": "pclmulqdq", "rdrnd": "rdrand"},
    **{"bmi": "bmi1", "lzcnt": "abm"},
}
_OF_THE_BASE = ("mmx", "sse", "sse2", "sse3", "cx16", "sahf")
# A compiler uses these unasked. The others that QEMU lacks come only from intrinsics.
_BEYOND_QEMU = ("avx512f", "amx-tile", "egpr", "fma4", "tbm", "avxvnni", "gfni")


def cpu(machine: X86Tuple, report: Report) -> str | None:
    features, wide = machine.features, machine.arch == "x86-64"
    report.problems += (f"the feature {name}" for name in _BEYOND_QEMU if name in features)
    # A 64-bit C library takes these for granted, whatever a program's own code avoids.
    granted = {"mmx", "sse", "sse2"} if wide else set()
    off = [f"-{_EMULATED[name]}" for name in _OF_THE_BASE if name not in features | granted]
    on = [f"+{_EMULATED[name]}" for name in sorted(features - granted) if name in _EMULATED]
    return ",".join(["qemu64" if wide else "qemu32", *off, *on])
