"""A MIPS processor, from its `isa` and `ASEs implemented`, or an old kernel's `cpu model`."""

from __future__ import annotations

import re

from ...model.device import CpuInfo, Processor
from ...model.field import Facts
from . import tables
from .fields import ISAS, MipsTuple

# From least to most, in the kernel's words, which have r1 where GCC's have nothing.
_ISAS = [
    *("mips1", "mips2", "mips3", "mips4"),
    *(f"mips{bits}r{release}" for release in (1, 2, 5, 6) for bits in (32, 64)),
]
_ASES = {"dsp": "dsp", "dsp2": "dspr2", "msa": "msa", "mt": "mt", "mips3d": "mips3d"}


def read(info: CpuInfo, program: Facts | None) -> Processor | None:
    models = info.values("cpu model")
    if not models or not info.values("wait instruction", "ases implemented", "isa", "system type"):
        return None
    if any("loongarch" in text.lower() for text in info.values("isa")):
        return None
    remarks, isas = [], [name for name in _ISAS if name in info.shared("isa")]
    if isas:
        arch = isas[-1].removesuffix("r1")
    elif not (arch := _by_model(models)):
        arch = (program and program.get(MipsTuple.arch)) or "mips1"
        remarks.append("Assumed: the ISA, which this kernel does not list.")
    has_fpu = all("FPU" in model for model in models) or "fpu" in info.shared("options implemented")
    abi = program.get(MipsTuple.abi) if program else "o32"
    if abi != "o32" and ISAS[arch].bits == 32:
        raise ValueError("the processor is 32-bit, and the program is 64-bit")
    if abi == "o32" and ISAS[arch].bits == 64:
        arch = arch.replace("64", "32") if ISAS[arch].release else "mips2"
    ases = [_ASES[name] for name in sorted(info.shared("ases implemented") & _ASES.keys())]
    # Compilers take these only with 64-bit FPU registers, and would then refuse to link.
    fp_mode = program.get(MipsTuple.fp_mode) if program else None
    is_hard = program.get(MipsTuple.float_abi) == "hard" if program else has_fpu
    if not is_hard or (abi == "o32" and fp_mode != "64"):
        ases = [name for name in ases if name not in ("msa", "mips3d")]
    if program and is_hard and not has_fpu:
        remarks.append("The processor has no FPU, so the kernel emulates this system's.")
    usual = {"endian": "little", "abi": "o32", "float_abi": "hard" if has_fpu else "soft"}
    return Processor({"arch": arch}, [f"+{name}" for name in ases], usual, remarks)


def _by_model(models: list[str]) -> str:
    """As in `MIPS 24Kc V7.4`, or `R4400SC V6.0`."""
    words = re.findall(r"\w+", models[0].lower().partition(" v")[0])
    names = (re.sub(r"(?<=\d{4})(sc|pc|mc|a)$", "", word) for word in words)
    return next((tables.CPUS[name][0] for name in names if name in tables.CPUS), "")
