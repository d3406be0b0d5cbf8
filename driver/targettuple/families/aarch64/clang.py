"""How clang's driver spells an AArch64 tuple."""

from __future__ import annotations

from ...model.features import off, on
from .._spelling import for_clang
from . import tables
from .fields import FEATURES, REGISTERS, features_of_arch
from .fields import AArch64Tuple as AArch64

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.problem import Report
    from ...model.target import Target

SPELLED = (
    *(AArch64.endian, AArch64.arch, AArch64.cpu, AArch64.tune, AArch64.abi),
    *(AArch64.float_abi, AArch64.ilp32, AArch64.subarch),
)
_MODIFIERS = {feature: name for name, feature in reversed(tables.MODIFIERS.items())}


def compiler(machine: AArch64, target: Target, report: Report) -> list[str]:
    backend = target.backend
    cpu = str(backend and backend.cpu)
    arch, row, *_ = tables.CPUS[cpu]
    of_cpu, wanted = FEATURES.of(row), machine.features - REGISTERS
    changes = on(*sorted(machine.features & REGISTERS))
    words = [f"-m{machine.endian}-endian", f"-mcpu={cpu}"]
    if backend and backend.tune_cpu:
        words.append(f"-mtune={backend.tune_cpu}")
    if (arch, of_cpu) != (machine.arch, wanted):
        march, have = _march(machine.arch, wanted)
        words.append(march)
        # The backend still has the CPU's own features, unless it is told.
        surplus = (have if cpu == "generic" else have | of_cpu) - wanted
        changes |= off(*sorted(surplus)) | on(*sorted(wanted - have))
    return [*words, f"-mabi={machine.abi}", *for_clang(target, changes)]


def _march(arch: str, wanted: frozenset[str]) -> tuple[str, frozenset[str]]:
    """The flag, and the features that it gives. Those that go come first, as they take others."""
    have, modifiers = features_of_arch(arch), []
    for name in sorted(
        (have - wanted) & _MODIFIERS.keys(), key=lambda f: (len(FEATURES.needs(f)), f)
    ):
        if name in have:
            have = FEATURES.turn(have, name, False)
            modifiers.append(f"no{_MODIFIERS[name]}")
    added = FEATURES.roots((wanted - have) & _MODIFIERS.keys())
    modifiers += (_MODIFIERS[name] for name in added)
    if "fullfp16" in FEATURES.close(added) - have and "fp16fml" not in wanted:
        modifiers.append("nofp16fml")
    return "+".join([f"-march={arch}", *modifiers]), have | FEATURES.close(added)
