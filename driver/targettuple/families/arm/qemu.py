"""QEMU's Arm processors: the very core where it has that, and otherwise one with everything."""

from __future__ import annotations

from . import tables
from .fields import FEATURES, profile_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.problem import Report
    from .fields import ArmTuple

_MODELS = {
    **{name: name for name in "cortex-a7 cortex-a8 cortex-a9 cortex-a15 cortex-r5".split()},
    **{"arm1176jzf-s": "arm1176", "arm1136jf-s": "arm1136", "arm926ej-s": "arm926"},
}
_M_PROFILE = {
    "armv6-m": "cortex-m0",
    "armv7-m": "cortex-m3",
    "armv7e-m": "cortex-m7",
    "armv8.1-m.main": "cortex-m55",
}


def cpu(machine: ArmTuple, report: Report) -> str | None:
    if profile_of(machine.arch) == "m":
        return _M_PROFILE.get(machine.arch, "cortex-m33")
    if machine.cpu in _MODELS and machine.features <= FEATURES.of(tables.CPUS[machine.cpu][1]):
        return _MODELS[machine.cpu].replace("cortex-r5", "cortex-r5f")
    return "max"
