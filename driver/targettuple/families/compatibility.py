"""Whether two targets link, and whether code runs on a target. Every comparison uses this.

Both sides are facts: a tuple's fields, of which a file records only some. What is missing on
either side is never held against it. Each family's `linking` module adds its own rules.
"""

from __future__ import annotations

from ..model.field import Fact, Facts, Key
from ..model.machine import CORE, POINTER_BITS, WCHAR_BITS, TargetTuple
from ..model.record import Record
from . import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from ..model.family import AnyFamily

_FAMILY, _FEATURES = TargetTuple.family, TargetTuple.features
# Flags that no field holds, and that change how values are laid out or passed.
ABI_FLAGS: Fact[frozenset[str]] = Fact("abi_flags")
_CHANGE_THE_ABI = (
    *"-fpack-struct -fpcc-struct-return -freg-struct-return -fshort-double -fcall-saved-".split(),
    *"-fcall-used- -fdefault-calling-conv= -mms-bitfields -mstructure-size-boundary=".split(),
    *"-malign-double -mregparm= -mrtd -msseregparm -mint8 -mabi=ms -mabi=sysv".split(),
)


class Clash(Record):
    field: str
    first: object
    second: object
    why: str
    feature: str | None = None  # one that the first side needs and the second lacks


def facts_of(machine: TargetTuple, carried: Iterable[str] | None = None) -> Facts:
    """`carried` is the target's unmodelled flags, where they are known."""
    family, facts = load(machine.family), Facts(dict(vars(machine)))
    if carried is not None:
        facts[ABI_FLAGS] = frozenset(flag for flag in carried if flag.startswith(_CHANGE_THE_ABI))
    if core := family.core_of(machine):
        facts[CORE] = core
    facts[POINTER_BITS] = family.sizes(machine).pointer
    facts[WCHAR_BITS] = machine.wchar_bits
    return facts


def abi_clashes(first: Facts, second: Facts) -> list[Clash]:
    if first[_FAMILY] != second[_FAMILY]:
        return [_clash(_FAMILY, first, second, "different processors")]
    family = load(first[_FAMILY])
    ours, theirs = first.values, second.values
    differing = {name for name in ours.keys() & theirs.keys() if ours[name] != theirs[name]}
    reasons: list[tuple[Key[object], str]] = [
        (family.fields[name], family.fields[name].doc)
        for name in family.linked
        if name in differing
    ]
    if WCHAR_BITS.name in differing:
        reasons.append((WCHAR_BITS, "the size of wchar_t"))
    if ABI_FLAGS.name in differing:
        reasons.append((ABI_FLAGS, "they change how values are laid out or passed"))
    reasons += family.linking.clashes(first, second, differing)
    found = {key.name: _clash(key, first, second, why) for key, why in reasons}
    explained = any(key.name in found for key in family.sets_pointer_size)
    if POINTER_BITS.name in differing and not explained:
        found[POINTER_BITS.name] = _clash(POINTER_BITS, first, second, "the size of a pointer")
    return list(found.values())


def shortfalls(code: Facts, target: Facts) -> Iterator[Clash]:
    """What `code` needs and `target` lacks."""
    if code[_FAMILY] != target[_FAMILY]:
        return
    family = load(code[_FAMILY])
    rules, graph = family.linking, family.features
    for key, why in rules.shortfalls(code, target):
        yield _clash(key, code, target, why)
    missing = (code.get(_FEATURES) or frozenset()) - rules.available(target)
    for name in graph.roots(filter(rules.is_instructions, missing)):
        yield lacking_feature(family, name)


def lacking_feature(family: AnyFamily, name: str) -> Clash:
    return Clash(_FEATURES.name, f"+{name}", f"-{name}", family.features.description(name), name)


def _clash(key: Key[object], first: Facts, second: Facts, why: str) -> Clash:
    return Clash(key.name, first.get(key), second.get(key), why)
