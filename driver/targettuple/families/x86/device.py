"""An x86 processor, from its `flags`."""

from __future__ import annotations

from ...model.device import CpuInfo, Processor
from ...model.field import Facts
from . import FAMILY
from .fields import LEVELS, NEED_64_BITS, X86Tuple

# They need the kernel's leave, or are of use only to the kernel.
_NOT_FOR_PROGRAMS = frozenset(
    "enqcmd hreset invpcid kl pconfig sgx shstk uintr wbnoinvd widekl xsaves".split()
)
_ONLY_WIDE = {"cx16", *NEED_64_BITS}
_NARROW_CPUS = ("i386", "i486", "i586", "i686")


def read(info: CpuInfo, program: Facts | None) -> Processor | None:
    if not info.values("flags") or not info.values("vendor_id", "cpu family", "fpu", "fdiv_bug"):
        return None
    flags = {flag.replace("_", "") for flag in info.shared("flags")}
    is_wide = program[X86Tuple.arch] == "x86-64" if program else "lm" in flags
    if is_wide and "lm" not in flags:
        raise ValueError("the processor has no 64-bit mode, and the program is 64-bit")
    graph = FAMILY.features
    listed = {
        name
        for name in graph.rows.keys() - _NOT_FOR_PROGRAMS
        if flags & {*map(_plain, FAMILY.host_names(name, "linux"))}
    }
    features = graph.supported(frozenset(listed if is_wide else listed - _ONLY_WIDE))
    cpus = ("x86-64", *LEVELS) if is_wide else _NARROW_CPUS
    needs = {cpu: FAMILY.cpu(cpu).features - {"vzeroupper"} for cpu in cpus}
    fitting = [cpu for cpu in cpus if needs[cpu] <= features]
    cpu = fitting[-1] if fitting and info.values("cpu family")[:1] != ["3"] else cpus[0]
    edits = [f"+{name}" for name in graph.roots(features - needs[cpu])]
    return Processor({"arch": "x86-64" if is_wide else "i386", "cpu": cpu}, edits)


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name))
