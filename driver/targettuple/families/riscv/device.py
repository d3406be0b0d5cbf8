"""A RISC-V processor, from the `isa` of each hart."""

from __future__ import annotations

import re

from ...model.device import CpuInfo, Processor
from ...model.field import Facts
from . import isa, tables
from .fields import RiscVTuple

_T_HEAD = "0x5b7"


def read(info: CpuInfo, program: Facts | None) -> Processor | None:
    strings = [re.match(r"rv(32|64)([a-z0-9]*)(\w*)", text.lower()) for text in info.values("isa")]
    harts = [match for match in strings if match]
    if not harts:
        return None
    bits, remarks = min(int(hart[1]) for hart in harts), []
    names = set.intersection(*(_extensions(hart[2], hart[3]) for hart in harts))
    # T-Head's first cores list V for a draft of it, whose instructions are not the standard's.
    makers, designs = info.values("mvendorid"), info.values("marchid")
    may_be_draft = not makers or (_T_HEAD in makers and "0x0" in designs)
    if "v" in names and "zve64d" not in names and may_be_draft:
        names.remove("v")
        remarks.append("Left out: v, which on this processor may be the incompatible draft 0.7.")
    if program and program[RiscVTuple.abi].startswith("ilp32"):
        bits = 32
    elif program and bits == 32:
        raise ValueError("the processor is 32-bit, and the program is 64-bit")
    base = "".join(name for name in "imafdc" if name in names)
    more = isa.FEATURES.roots(frozenset(names) - {*base, "zicsr", "zifencei", "zcf"})
    abi = ("lp64" if bits == 64 else "ilp32") + ("d" if "d" in names else "")
    fields = {"arch": f"rv{bits}{base}_zicsr_zifencei"}
    of_base = isa.close(bits, frozenset(base))
    return Processor(fields, [f"+{n}" for n in more if n not in of_base], {"abi": abi}, remarks)


def _extensions(letters: str, others: str) -> set[str]:
    """Less the supervisor's, the vendors', and the S and U of old kernels."""
    single = re.sub(r"\d+p\d+", "", letters.partition("x")[0]).replace("g", "imafd")
    named = (name for name in others.split("_") if name.startswith("z"))
    return {*named, *(letter for letter in single if letter in "imafdcbv")} & tables.VERSIONS.keys()
