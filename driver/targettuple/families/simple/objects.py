"""What a simple target's ELF header records."""

from __future__ import annotations

from typing import Any

from ...model.elf import Header

# (e_machine, class) -> arch, where a family has more than one.
_ARCHES = {
    **{
        (20, 32): "powerpc",
        (21, 64): "powerpc64",
        (258, 32): "loongarch32",
        (258, 64): "loongarch64",
    },
    **{
        (2, 32): "sparc",
        (18, 32): "sparc",
        (43, 64): "sparcv9",
        (224, 32): "r600",
        (224, 64): "amdgcn",
    },
}
# (arch, the header's low flags) -> abi
_ABIS = {
    **{("powerpc64", 1): "elfv1", ("powerpc64", 2): "elfv2"},
    **{
        (f"loongarch{bits}", code): model + letter
        for bits, model in ((32, "ilp32"), (64, "lp64"))
        for code, letter in enumerate("sfd", 1)
    },
}


def read(header: Header, notes: list[str]) -> dict[str, Any]:
    notes.append("only the ELF header of this family's objects is read")
    if (header.machine, header.bits) == (22, 32):
        return {"family": "s390"}
    arch = _ARCHES.get((header.machine, header.bits))
    facts = {"arch": arch, "abi": _ABIS.get((str(arch), header.flags & 3))}
    return {name: value for name, value in facts.items() if value}
