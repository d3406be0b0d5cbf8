"""How clang's driver spells a RISC-V tuple."""

from __future__ import annotations

from ...model.features import on
from .._spelling import for_clang
from . import isa
from .fields import REGISTERS, bits_of
from .fields import RiscVTuple as RiscV

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.problem import Report
    from ...model.target import Target

SPELLED = (RiscV.endian, RiscV.arch, RiscV.cpu, RiscV.tune, RiscV.abi, RiscV.float_abi)


def compiler(machine: RiscV, target: Target, report: Report) -> list[str]:
    backend, features = target.backend, machine.features
    words = [f"-march={isa.spell_briefly(bits_of(machine.arch), features)}"]
    if backend and not str(backend.cpu).startswith("generic-"):
        words.append(f"-mcpu={backend.cpu}")
    if any(map(isa.is_experimental, features)):
        words.insert(0, "-menable-experimental-extensions")
    if backend and backend.tune_cpu:
        words.append(f"-mtune={backend.tune_cpu}")
    changes = {name: name in features for name in ("unaligned-scalar-mem", "unaligned-vector-mem")}
    changes |= on(*sorted(features & REGISTERS))
    return [*words, f"-mabi={machine.abi}", *for_clang(target, changes)]
