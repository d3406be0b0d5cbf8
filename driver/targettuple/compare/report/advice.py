"""How to mend what `check` finds."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from ... import families
from ...emit import render
from ...errors import Error
from ...families._spelling import flags_for
from ...families.compatibility import ABI_FLAGS, Clash
from ...model.family import AnyFamily
from ...model.field import Facts
from ...model.machine import CORE, WCHAR_BITS, TargetTuple
from ...model.target import Target
from ..check import Group, Mismatch
from ..remarks import Remark

_OF_INSTRUCTIONS = (TargetTuple.arch.name, TargetTuple.features.name, CORE.name)


def family_of(facts: Facts) -> AnyFamily:
    return families.load(facts[TargetTuple.family])


def flag_to_match(facts: Facts, clash: Clash) -> str | None:
    """The flag that would give this group the other side's value."""
    family = family_of(facts)
    if clash.field == WCHAR_BITS.name:
        return "-fshort-wchar" if clash.second == 16 else "-fno-short-wchar"
    if clash.feature:
        flags = flags_for(family, family.compiler("gcc"), {clash.feature: False})[0]
        return next(iter(flags), None)
    is_release = clash.field == TargetTuple.os_version.name  # whose flag depends on the system
    if is_release or clash.field not in family.fields or not isinstance(clash.second, str | int):
        return None
    field, compilers = family.fields[clash.field], reversed(family.compilers())
    return next(filter(None, (family.flag_for(field, clash.second, c) for c in compilers)), None)


def flag_to_run(target: Target, facts: Facts, clash: Clash) -> str | None:
    """Failing a flag for one feature, the target's own processor."""
    if (flag := flag_to_match(facts, clash)) or clash.field not in _OF_INSTRUCTIONS:
        return flag
    if family_of(facts).fields[TargetTuple.cpu.name].separator:  # its name alone may say too much
        with suppress(Error):
            words = render(target, "gcc").text.split()
            return " ".join(w for w in words if w.startswith(("-mcpu=", "-march=", "-mfpu=")))
    return family_of(facts).flag_that_limits(target.tuple, clash.feature)


def for_mismatch(group: Group, mismatch: Mismatch) -> Iterator[str]:
    clash = mismatch.clash
    if clash.field == ABI_FLAGS.name:
        yield "give every file the same such flags"
    if flag := flag_to_match(group.facts, clash):
        yield f"rebuild with {flag}"
    back = flag_to_match(group.facts, clash.replace(first=clash.second, second=clash.first))
    if back and group.is_prebuilt and mismatch.other:
        yield f"if it is a vendor's and cannot be rebuilt, build the rest with {back}"


def for_need(target: Target, group: Group, remark: Remark) -> Iterator[str]:
    flag, places = flag_to_run(target, group.facts, remark.clash), remark.places
    # A record with no instruction to show for it most likely came with the others' code.
    places = places or [p for other in group.remarks(remark.verdict) for p in other.places]
    if flag and not (places and all(place.is_toolchains for place in places)):
        yield f"rebuild with {flag}"
    if any(place.is_toolchains for place in places):
        yield (
            "the toolchain's own start-up files or libraries need this, and no flag rebuilds them: "
            f"link with a toolchain or a sysroot that was built for {target.tuple.cpu}"
        )
    elif flag and group.is_prebuilt:
        yield f"if it is a vendor's and cannot be rebuilt, ask for one for {target.tuple.cpu}"
    if remark.clash.field in (TargetTuple.libc_version.name, TargetTuple.os_version.name):
        yield f"build for {remark.clash.second}, against a sysroot or an SDK of that release"
