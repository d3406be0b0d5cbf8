"""How clang's driver spells a small family's tuple."""

from __future__ import annotations

from ...model.features import off, on
from ...model.field import GIVEN, Key
from .._spelling import changes, compiler_of, for_clang, raw
from .fields import SmallTuple
from .lookup import family_of
from .rows import UNNAMED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.problem import Report
    from ...model.target import Target

SPELLED: tuple[Key[object], ...] = (
    *(SmallTuple.endian, SmallTuple.arch, SmallTuple.cpu, SmallTuple.tune),
    *(SmallTuple.abi, SmallTuple.float_abi),
    Key("long_double"),  # where a family has that field, `type_flags` spells it
)


def core(machine: SmallTuple, cpu: str, tune: str) -> list[str]:
    """The flags that clang and GCC spell alike."""
    family = family_of(machine)
    words: list[str] = []
    if cpu != UNNAMED:
        words += (flag + cpu for flag, value in type(machine).cpu.flags.items() if value is GIVEN)
    if machine.tune != machine.cpu and family.tables.TUNES:
        words.append(f"-mtune={tune}")
    if machine.abi:
        words.append(f"-mabi={machine.abi}")
    if family.has_float_flags:
        words.append(f"-m{machine.float_abi}-float")
    return words + family.type_flags(machine)


def feature_changes(machine: SmallTuple, target: Target, cpu: str) -> dict[str, bool]:
    """What leads from the features that `core` gives to the tuple's."""
    family = family_of(machine)
    clang, graph = compiler_of(target, "clang"), family.features
    platform = family.platform_of(machine, clang)
    start = graph.changed(family.cpu(cpu, clang).features, platform.features)
    if cpu == UNNAMED:
        start = graph.changed(start, platform.default_features)
    if machine.float_abi == "soft":
        start = graph.changed(start, family.soft_changes(clang))
    return changes(machine, start)


def compiler(machine: SmallTuple, target: Target, report: Report) -> list[str]:
    family, takes = family_of(machine), compiler_of(target, "clang").takes
    cpu = family.known_cpu(machine, compiler_of(target, "clang"))
    every = feature_changes(machine, target, cpu).items()
    wanted = {name: state for name, state in every if family.unspoken.get(name) != state}
    words = core(machine, cpu, machine.tune if machine.tune in takes.cpus else cpu)
    if not family.in_upstream_llvm:  # its front end takes no more than the processor
        words = [word for word in words if not word.startswith("-mabi=")]
    wanted |= off(*sorted(family.surplus_of_renamed_cpu(machine, compiler_of(target, "clang"))))
    # Its driver lets one flag imply or forbid others, and its front end takes features as given.
    if len(wanted) == 1 and not wanted.items() & {*takes.effects, *takes.refusals}:
        return words + for_clang(target, wanted)
    needed = family.features.close(wanted) if all(wanted.values()) else machine.features
    wanted |= on(*sorted(needed))
    if target.backend:  # an early release refuses to be told of some that it has
        wanted = {
            n: is_on
            for n, is_on in wanted.items()
            if not is_on or f"+{n}" in target.backend.features
        }
    return words + raw(target, wanted)
