"""The rustc target that has a tuple's ABI."""

from __future__ import annotations

from .. import families
from ..families.signature import signature
from ..model.field import Facts
from ..model.machine import WCHAR_BITS, TargetTuple
from ..model.startup import lru_cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.family import AnyFamily, RustTarget
    from ..model.values import Value

_NEUTRAL_VENDORS = ("unknown", "pc", "apple")


def abi_of(machine: TargetTuple) -> dict[str, Value]:
    """What a Rust target must share with the tuple. Rust has its own enums, and no wchar_t."""
    facts = signature(machine)
    ignored = [key.name for key in families.load(machine.family).rust_ignores]
    for name in (TargetTuple.short_enums.name, WCHAR_BITS.name, *ignored):
        facts.pop(name, None)
    if machine.libc == "qnx":
        facts[TargetTuple.libc_version.name] = machine.libc_version
    return facts


def runs_on(rust: RustTarget, machine: TargetTuple) -> bool:
    """Whether its standard library does."""
    family, facts = families.load(machine.family), Facts(vars(machine))
    rules = family.linking
    lacking = family.features.of(rust.features) - rules.available(facts)
    if any(map(rules.is_instructions, lacking)):
        return False
    return not any(rules.shortfalls(_with_arch(rust.arch), facts))


def nearest_target(machine: TargetTuple) -> RustTarget | None:
    """Of those with this ABI, the most capable that runs on it, or else the least demanding."""
    family = families.load(machine.family)
    candidates = _candidates(family, tuple(abi_of(machine).items()), machine.arch)
    if len(candidates) < 2:
        return candidates[0] if candidates else None
    settings = {row.name: machine.value_of(row) for row in family.rust_settings}

    def merit(rust: RustTarget) -> tuple[object, ...]:
        runs, size = runs_on(rust, machine), len(family.features.of(rust.features))
        same_vendor = rust.vendor == machine.vendor
        fitting_vendor = same_vendor or rust.vendor in _NEUTRAL_VENDORS
        same_arch, alike = rust.arch == machine.arch, rust.settings == settings
        ability = (same_arch, same_arch and alike, size, rust.arch) if runs else (-size,)
        return fitting_vendor, runs, same_vendor, ability, alike, -len(rust.name)

    return max(candidates, key=merit)


@lru_cache(4096)
def _candidates(
    family: AnyFamily, abi: tuple[tuple[str, Value], ...], arch: str
) -> list[RustTarget]:
    wanted, ours = dict(abi), _with_arch(arch)
    return [
        rust
        for rust in family.rust_tables.TARGETS
        if rust.abi == wanted
        if rust.arch == arch
        or not any(family.linking.clashes(_with_arch(rust.arch), ours, {"arch"}))
    ]


def _with_arch(arch: str) -> Facts:
    return Facts({TargetTuple.arch.name: arch})
