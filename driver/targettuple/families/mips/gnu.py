"""MIPS in the GNU tools: what GCC rejects, and how GCC, as and ld spell a tuple."""

from __future__ import annotations

from .fields import ISAS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.target import TargetTuple


def rejected(machine: TargetTuple) -> Iterator[str]:
    features, hard = machine.features, machine.float_abi == "hard"
    wide, release = machine.abi in ("n32", "n64"), ISAS[machine.arch][1]
    if "mips16" in features and wide and (machine.abicalls or hard):
        yield f"MIPS16 code with abicalls or hard float under {machine.abi}"
    if features >= {"mips16", "micromips"}:
        yield "MIPS16 together with microMIPS"
    if release == 6 and features & {"mips16", "micromips"}:
        yield "compressed code on release 6"
    if hard and machine.single_float and machine.fp_mode != "32":
        yield f"-mfp{machine.fp_mode} with single float"
    if wide and machine.single_float and not release:
        yield f"single float under {machine.abi} before MIPS64"
    if hard and machine.cpu == "r5900" and not machine.single_float:
        yield "double float on the R5900"
