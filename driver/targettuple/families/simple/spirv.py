"""SPIR-V: code for Vulkan may use any of the format's extensions."""

from __future__ import annotations

from . import family

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.target import TargetTuple


class Simple(family.Simple):
    def cc1_options(self, target: TargetTuple) -> list[str]:
        options = super().cc1_options(target)
        if target.os == "vulkan":
            options += "-mllvm", "-spirv-ext=all"
        return options
