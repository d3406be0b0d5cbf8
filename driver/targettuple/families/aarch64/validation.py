"""Which AArch64 fields do not go together."""

from __future__ import annotations

from ...model.problem import Feature, Problem
from .. import _acle
from .fields import DATA_MODELS
from .fields import AArch64Tuple as AArch64

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_FORMATS = {"arm64e": "macho", "arm64ec": "coff"}


def validate(machine: AArch64) -> Iterator[Problem]:
    yield from _acle.validate_byte_order(machine)
    abi, object_format = machine.abi, machine.object_format
    if abi in DATA_MODELS:
        yield Problem(AArch64.abi, why="that is a data model; set the field ilp32")
    if abi == "aapcs-soft" and "fp-armv8" in machine.features:
        why = "that ABI is for cores with no FPU; add +nofp to -march"
        yield Problem(AArch64.abi, Feature("fp-armv8"), why=why)
    if abi == "pauthtest" and machine.os_variant != "pauthtest":
        yield Problem(AArch64.abi, why="it needs the triple aarch64-linux-pauthtest")
    if machine.os_variant == "pauthtest" and machine.branch_protection not in ("none", "bti"):
        why = "that ABI signs return addresses itself"
        yield Problem(AArch64.branch_protection, AArch64.os_variant, why=why)
    if machine.code_model == "tiny" and object_format != "elf":
        yield Problem(AArch64.code_model, AArch64.os, why="only ELF has that model")
    needs_static = machine.code_model == "large" and object_format != "macho" and not machine.ilp32
    if needs_static and machine.pic != "none":
        yield Problem(AArch64.code_model, AArch64.pic, why="add -fno-pic")
    if machine.ilp32 and object_format == "coff":
        yield Problem(AArch64.ilp32, AArch64.os, why="it has 64-bit pointers")
    if machine.subarch and _FORMATS[machine.subarch] != object_format:
        yield Problem(AArch64.subarch, AArch64.os, why="that ABI is another system's")
