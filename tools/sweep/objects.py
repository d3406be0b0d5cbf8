"""Hold an object that a compiler built against the tuple, with the readers of `check`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from elftools.elf.enums import ENUM_E_MACHINE

from targettuple import Target, families
from targettuple.compare.sources.elf import properties_in
from targettuple.families import compatibility as linking
from targettuple.model.elf import ABI_FLAGS, ATTRIBUTES, Header
from targettuple.model.field import Facts

from .facts import Differences

_SECTIONS = {
    ".MIPS.abiflags": ABI_FLAGS,
    ".ARM.attributes": ATTRIBUTES,
    ".riscv.attributes": ATTRIBUTES,
}


def facts_in(family: str, described: dict[str, Any]) -> dict[str, Any]:
    """What `check` reads from an object that `describe_object` has described."""
    order: Any = "little" if described["little"] else "big"
    sections = {
        kind: bytes.fromhex(described[name])
        for name, kind in _SECTIONS.items()
        if name in described
    }
    machine = ENUM_E_MACHINE.get(described["machine"], described["machine"])
    header = Header(machine, described["class"], order, described["flags"], False, sections)
    if note := described.get(".note.gnu.property"):
        found = properties_in(bytes.fromhex(note)[16:], order, header.bits)
        header = header._replace(properties=dict(found))
    return {
        "family": family,
        "endian": order,
        **families.load(family).objects.read(header, []).values,
    }


def check_object(ours: Target, described: dict[str, Any], stated: Mapping[str, Any]) -> Differences:
    """An object must pass `check --against` the line that built it.

    Where a compiler misstates a field in its objects, a departure gives `check FIELD` its value.
    """
    if "class" not in described:
        return {}
    facts, board = facts_in(ours.tuple.family, described), linking.facts_of(ours.tuple)
    for name, value in stated.items():
        if name.startswith("check "):
            facts[name.removeprefix("check ")] = value
    code = Facts(facts)
    clashes = [*linking.abi_clashes(code, board), *linking.shortfalls(code, board)]
    return {f"check {clash.field}": (clash.second, clash.first) for clash in clashes}
