"""QEMU's PowerPC processors."""

from __future__ import annotations

from ...model.problem import Report
from .._qemu import smallest
from . import PowerPcTuple

_MODELS = {
    "powerpc": {
        "750": ("750", ""),
        "7400": ("7400", ""),
        "7450": ("7450", ""),
        "440epx": ("440", ""),
        "mpc8548": ("e500", "spe"),
        "e500mc": ("e500mc", ""),
    },
    "powerpc64": {
        "970": ("970", ""),
        "power5+": ("pwr5x", ""),
        **{f"power{number}": (f"pwr{number}", "") for number in (7, 8, 9, 10)},
    },
}


def cpu(machine: PowerPcTuple, report: Report) -> str | None:
    models = _MODELS[machine.arch]
    if machine.endian == "little":  # its ABI begins with POWER8
        models = {
            name: row for name, row in models.items() if name in ("power8", "power9", "power10")
        }
    found = smallest(machine, models)
    if not found:
        report.problems.append(f"{machine.cpu} as given here: none of its processors has it all")
    return found
