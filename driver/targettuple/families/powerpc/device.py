"""A PowerPC processor, from its name in `cpu`."""

from __future__ import annotations

import re

from ...model.device import CpuInfo, Processor
from ...model.field import Facts
from . import tables
from .fields import PowerPcTuple

# By how the kernel's name begins. The first that matches is the CPU.
_CPUS = {
    r"power([3-9]|1[01])": r"pwr\1",
    "ppc970": "970",
    r"(e5500|e6500|e500mc)": r"\1",
    "e500": "e500",
    "74[45]\\d": "7450",
    "74[01]0": "7400",
    "7[45][05]": "750",
    "604": "604",
    "(powerpc )?603|e300|82xx|g2": "603",
}
_WIDE = ("pwr", "970", "e5500", "e6500")


def read(info: CpuInfo, program: Facts | None) -> Processor | None:
    names = [name.lower() for name in info.values("cpu")]
    if not names or not info.values("revision", "timebase", "clock", "motherboard"):
        return None
    if info.values("cpu family", "prom", "cpu revision"):  # PA-RISC, SPARC and Alpha
        return None
    cpus = {_cpu(name) for name in names}
    cpu, remarks = cpus.pop(), []
    if cpus or cpu not in tables.CPUS:
        cpu = "ppc"
        remarks.append(f"Assumed: a plain PowerPC, as no table has {names[0].upper()}.")
    is_wide = program[PowerPcTuple.arch] == "powerpc64" if program else cpu.startswith(_WIDE)
    if is_wide and not cpu.startswith(_WIDE):
        cpu = "ppc64"
    has_altivec = all("altivec supported" in name for name in names)
    edits = ["-altivec"] if not has_altivec and cpu.startswith(("74", *_WIDE, "ppc64")) else []
    is_little = cpu in ("pwr8", "pwr9", "pwr10", "pwr11")
    usual = {"endian": "little" if is_little else "big"}
    if cpu in ("ppc", "e500"):  # many of these have no classic FPU
        usual["float_abi"] = "soft"
    fields = {"arch": "powerpc64" if is_wide else "powerpc", "cpu": cpu}
    return Processor(fields, edits, usual, remarks)


def _cpu(name: str) -> str:
    matches = ((re.match(pattern, name), cpu) for pattern, cpu in _CPUS.items())
    return next((match.expand(cpu) for match, cpu in matches if match), "")
