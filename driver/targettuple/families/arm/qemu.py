"""QEMU's Arm processors."""

from __future__ import annotations

from ...model.problem import Report
from .._qemu import smallest
from .fields import ArmTuple, profile_of

_MODELS = {
    "sa1100": ("strongarm", ""),
    "ti925t": ("arm920t", ""),
    "arm946": ("arm946e-s", ""),
    "arm926": ("arm926ej-s", "vfp2"),
    "pxa270": ("iwmmxt", ""),
    "arm1136-r2": ("arm1136jf-s", ""),
    "arm1176": ("arm1176jzf-s", ""),
    "cortex-a8": ("cortex-a8", ""),
    "cortex-a9": ("cortex-a9", ""),
    "cortex-a7": ("cortex-a7", ""),
    "cortex-a15": ("cortex-a15", ""),
}
_OF_OTHER_PROFILES = {
    "r": {"cortex-r5": ("cortex-r4", "hwdiv-arm"), "cortex-r5f": ("cortex-r5", "")},
    "m": {f"cortex-m{number}": (f"cortex-m{number}", "") for number in (0, 3, 4, 7, 33, 55)},
}


def cpu(machine: ArmTuple, report: Report) -> str | None:
    profile = profile_of(machine.arch) or ""
    found = smallest(machine, _OF_OTHER_PROFILES.get(profile, _MODELS))
    if not found and profile == "m":
        report.problems.append(
            f"{machine.cpu} as given here: none of its M-profile cores has it all"
        )
    return found or "max"
