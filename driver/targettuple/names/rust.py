"""The rustc target that has a tuple's ABI."""

from __future__ import annotations

from .. import families
from ..families.signature import signature
from ..memo import remembered
from ..model.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.family import Family
    from ..model.target import TargetTuple

# Rust has its own enums and no long double, and a module can say how it calls.
_NOT_OF_RUST = ("short_enums", "long_double", "wchar_bits", "abicalls", "fp_mode")
_NEUTRAL_VENDORS = ("unknown", "pc", "apple")


class RustTarget(Record):
    name: str
    vendor: str
    arch: str
    features: str
    thumb: bool

    def runs_on(self, machine: TargetTuple) -> bool:
        """Whether its standard library does."""
        family = families.load(machine.family)
        rules, facts = family.part("linking"), vars(machine)
        needed = filter(
            rules.is_instructions, family.features.of(self.features) - rules.available(facts)
        )
        return not any(needed) and not any(rules.shortfalls({"arch": self.arch}, facts))


def key_of(machine: TargetTuple) -> str:
    facts = signature(machine)
    version = [str(machine.libc_version)] * (machine.libc == "qnx")
    return " ".join([facts[name] for name in facts if name not in _NOT_OF_RUST] + version)


def nearest_target(machine: TargetTuple) -> RustTarget | None:
    """Of those with this ABI, the most capable that runs on it, or else the least demanding."""
    family = families.load(machine.family)
    candidates = _candidates(family, key_of(machine), machine.arch)
    if len(candidates) < 2:
        return candidates[0] if candidates else None
    thumb = getattr(machine, "thumb", False)

    def merit(candidate: RustTarget) -> tuple[object, ...]:
        runs, size = candidate.runs_on(machine), len(family.features.of(candidate.features))
        vendor = candidate.vendor == machine.vendor, candidate.vendor in _NEUTRAL_VENDORS
        same_arch, same_state = candidate.arch == machine.arch, candidate.thumb == thumb
        ability = (same_arch, same_arch and same_state, size, candidate.arch) if runs else (-size,)
        return any(vendor), runs, vendor[0], ability, same_state, -len(candidate.name)

    return max(candidates, key=merit)


@remembered
def _candidates(family: Family, key: str, arch: str) -> list[RustTarget]:
    return [
        RustTarget(*row)
        for row in family.part("rust").TARGETS.get(key, ())
        if row[2] == arch
        or not any(family.part("linking").clashes({"arch": row[2]}, {"arch": arch}, {"arch"}))
    ]
