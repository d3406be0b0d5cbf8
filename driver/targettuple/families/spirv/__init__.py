"""SPIR-V: code for Vulkan may use any of the format's extensions."""

from __future__ import annotations

from ...model.machine import LITTLE
from ...model.name import WORD
from ...model.problem import Problem
from ..small import Small
from ..small.dialects import Driver
from ..small.fields import SmallTuple, architectures
from ..small.rows import Variant
from . import tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.completion import Completion
    from ...model.toolchain import Toolchain

VARIANTS = (
    Variant("spirv", LITTLE, ("spirv", "spirv1.5", "spirv1.6")),
    Variant("spirv32", LITTLE, ("spirv32", *(f"spirv32v1.{n}" for n in range(7))), meson="spirv"),
    Variant("spirv64", LITTLE, ("spirv64", *(f"spirv64v1.{n}" for n in range(7))), meson="spirv"),
)
_VULKANS = {"spirv1.5": "1.2", "spirv1.6": "1.3"}


class SpirVTuple(SmallTuple):
    arch = architectures(VARIANTS)


class _Driver(Driver):
    def edit(self, draft: Completion) -> None:
        word, release = draft.named(WORD) or "", draft.get(SpirVTuple.os_version) or "1.2"
        is_checked = draft.compiler.release >= 23 and draft[SpirVTuple.os] == "vulkan"
        if is_checked and _VULKANS.get(word, release) != release:
            draft.refuse(Problem(SpirVTuple.os, why=f"{word} goes with vulkan{_VULKANS[word]}"))


class SpirV(Small[SpirVTuple]):
    name = "spirv"
    machine = SpirVTuple
    variants = VARIANTS
    tables = tables
    in_gcc = False
    dialects = dict.fromkeys(("clang", "gcc"), _Driver())
    own_systems = ("unknown-vulkan", "amd-amdhsa")
    triples = "spirv64"

    def own_cc1_options(self, machine: SpirVTuple) -> list[str]:
        return (
            ["-mllvm", "-spirv-ext=all"]
            if (machine.arch, machine.os) == ("spirv", "vulkan")
            else []
        )

    def llvm_lacks(self, machine: SpirVTuple, toolchain: Toolchain) -> Iterator[str]:
        if toolchain.compiler(self, "clang").release < (20 if machine.arch == "spirv" else 21):
            yield machine.arch  # it leaves that to the separate program llvm-spirv
        else:
            yield from super().llvm_lacks(machine, toolchain)


FAMILY = SpirV()
