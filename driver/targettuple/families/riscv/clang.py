"""How clang's driver spells a RISC-V tuple."""

from __future__ import annotations

from ...model.features import on
from .._spelling import compiler_of, for_clang
from . import isa
from .backend import listed
from .fields import REGISTERS, bits_of
from .fields import RiscVTuple as RiscV

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.problem import Report
    from ...model.target import Target

SPELLED = (RiscV.endian, RiscV.arch, RiscV.cpu, RiscV.tune, RiscV.abi, RiscV.float_abi)
_ALIGNMENT = ("unaligned-scalar-mem", "unaligned-vector-mem")


def compiler(machine: RiscV, target: Target, report: Report) -> list[str]:
    backend, features = target.backend, machine.features
    clang = compiler_of(target, "clang")
    words = [f"-march={isa.spell_briefly(bits_of(machine.arch), listed(target), clang)}"]
    if backend and not str(backend.cpu).startswith("generic-"):
        words.append(f"-mcpu={backend.cpu}")
    if features & clang.takes.experimental:
        words.insert(0, "-menable-experimental-extensions")
    if backend and backend.tune_cpu:
        words.append(f"-mtune={backend.tune_cpu}")
    changes = on(*sorted(features & REGISTERS))
    alignment = {name: name in features for name in _ALIGNMENT}
    if len({*alignment.values()}) == 1:  # every release takes these, which stand for both
        words.append("-mno-strict-align" if any(alignment.values()) else "-mstrict-align")
    else:
        changes = alignment | changes
    return [*words, f"-mabi={machine.abi}", *for_clang(target, changes)]
