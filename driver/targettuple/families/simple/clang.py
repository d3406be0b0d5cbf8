"""How clang's driver spells a simple target's tuple."""

from __future__ import annotations

from .. import load
from .._spelling import changes, for_clang, raw
from .family import GENERIC

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.target import Target
    from .family import Simple

SPELLED = "endian arch cpu tune abi float_abi long_double".split()


def core(family: Simple, target: Target, cpu: str) -> list[str]:
    """The flags that clang and GCC spell alike."""
    machine, row = target.tuple, family.row
    words = (
        [row.cpu_flags.split()[0] + cpu] if cpu != GENERIC and family.fields["cpu"].flags else []
    )
    words += [f"-mtune={machine.tune}"] * (machine.tune != machine.cpu and family.tables.TUNES)
    words += [f"-mabi={machine.abi}"] * bool(machine.abi)
    words += [f"-m{machine.float_abi}-float"] * (row.float_abi == "either")
    return words + family.type_flags(machine)


def start_of(family: Simple, target: Target, cpu: str) -> frozenset[str]:
    features = family.features.of(family.cpus[cpu][1])
    facts = family.platform(vars(target.tuple))
    soft = family.tables.EFFECTS.get("soft", "") * (target.tuple.float_abi == "soft")
    for (
        edit
    ) in f"{facts['features']} {facts['default_features'] * (cpu == GENERIC)} {soft}".split():
        features = family.features.turn(features, edit[1:], edit[0] == "+")
    return features


def compiler(target: Target, problems: list[str], warnings: list[str]) -> list[str]:
    machine = target.tuple
    family: Simple = load(machine.family)  # type: ignore[assignment]
    cpu = family.known_cpu(machine)
    edits = [e for e in changes(machine, start_of(family, target, cpu)) if e not in family.unspoken]
    # Its driver lets one flag imply or forbid others, and its front end takes features as given.
    plain = (
        len(edits) == 1
        and edits[0] not in family.tables.EFFECTS
        and edits[0] not in family.tables.CONFLICTS
    )
    exact = (
        [*edits, *(f"+{name}" for name in sorted(machine.features))]
        if any(e[0] == "-" for e in edits) and not plain
        else edits
    )
    return core(family, target, cpu) + (
        for_clang(machine, edits) if plain else raw(dict.fromkeys(exact))
    )
