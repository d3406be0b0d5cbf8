"""How clang's driver spells a RISC-V tuple."""

from __future__ import annotations

from .._spelling import changes, for_clang
from . import isa, tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.target import Target

SPELLED = "endian arch cpu tune abi float_abi".split()


def compiler(target: Target, problems: list[str], warnings: list[str]) -> list[str]:
    machine, backend = target.tuple, target.backend
    tune = backend and backend.tune_cpu
    registers = [
        edit for edit in changes(machine, frozenset()) if edit in tables.REGISTER_FLAGS.values()
    ]
    alignment = [
        f"{'-+'[name in machine.features]}{name}"
        for name in ("unaligned-scalar-mem", "unaligned-vector-mem")
    ]
    return [
        *["-menable-experimental-extensions"] * any(map(isa.is_experimental, machine.features)),
        f"-march={machine.arch}",
        f"-mcpu={backend and backend.cpu}",
        *[f"-mtune={tune}"] * bool(tune),
        f"-mabi={machine.abi}",
        *for_clang(machine, [*alignment, *registers]),
    ]
