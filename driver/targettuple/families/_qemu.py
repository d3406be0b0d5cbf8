"""The least of QEMU's processors that runs a target's code, and so traps where the device would."""

from __future__ import annotations

from ..model.field import Facts
from . import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from ..model.machine import TargetTuple


def smallest(machine: TargetTuple, models: Mapping[str, tuple[str, str]]) -> str | None:
    """`models` gives each one's core and the features that it adds to that, the least first."""
    family = load(machine.family)
    rules, code = family.linking, Facts({"arch": machine.arch})
    needed = set(filter(rules.is_instructions, machine.features))
    of_its_own_core = [name for name, (core, _) in models.items() if core == machine.cpu]
    for name in (*of_its_own_core, *models):
        core, more = models[name]
        cpu = family.cpu(core)
        features = cpu.features | family.features.of(more)
        model = Facts({**vars(machine), "arch": cpu.arch or machine.arch, "features": features})
        if needed <= rules.available(model) and not any(rules.shortfalls(code, model)):
            return name
    return None
