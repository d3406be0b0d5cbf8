"""How clang's driver spells an AArch64 tuple."""

from __future__ import annotations

from .._spelling import for_clang
from . import tables
from .fields import FEATURES, features_of_arch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.target import Target

SPELLED = "endian arch cpu tune abi float_abi ilp32 subarch".split()
_MODIFIERS = {feature: name for name, feature in reversed(tables.MODIFIERS.items())}
_REGISTERS = frozenset(edit[1:] for edit in tables.REGISTER_FLAGS.values())


def compiler(target: Target, problems: list[str], warnings: list[str]) -> list[str]:
    machine, backend = target.tuple, target.backend
    cpu, tune = str(backend and backend.cpu), backend and backend.tune_cpu
    arch, row, *_ = tables.CPUS[cpu]
    of_cpu, wanted = FEATURES.of(row), machine.features - _REGISTERS
    edits = [f"+{name}" for name in sorted(machine.features & _REGISTERS)]
    words = [f"-m{machine.endian}-endian", f"-mcpu={cpu}", *[f"-mtune={tune}"] * bool(tune)]
    if (arch, of_cpu) != (machine.arch, wanted):
        march, have = _march(machine.arch, wanted)
        words.append(march)
        # The backend still has the CPU's own features, unless it is told.
        surplus = (have if cpu == "generic" else have | of_cpu) - wanted
        edits += [
            *(f"-{name}" for name in sorted(surplus)),
            *(f"+{name}" for name in sorted(wanted - have)),
        ]
    return [*words, f"-mabi={machine.abi}", *for_clang(machine, edits)]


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
