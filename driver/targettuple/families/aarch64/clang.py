"""How clang's driver spells an AArch64 tuple."""

from __future__ import annotations

from ...model.features import off, on
from .. import load
from .._spelling import compiler_of, for_clang, raw
from . import tables
from .fields import FEATURES, REGISTERS, features_of_arch
from .fields import AArch64Tuple as AArch64

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.compiler import Compiler
    from ...model.problem import Report
    from ...model.target import Target

SPELLED = (
    *(AArch64.endian, AArch64.arch, AArch64.cpu, AArch64.tune, AArch64.abi),
    *(AArch64.float_abi, AArch64.ilp32, AArch64.subarch),
)
_GROUPS = (
    ("aes", "sha2", "sha3", "sm4"),
    ("sve2", "sve-aes", "sve-bitperm", "sve-sha3", "sve-sm4"),
)


def compiler(machine: AArch64, target: Target, report: Report) -> list[str]:
    backend = target.backend
    clang = compiler_of(target, "clang")
    known, of_arch = clang.takes.cpus, features_of_arch(machine.arch, clang)
    cpu = machine.cpu if machine.cpu in known else str(backend and backend.cpu)
    arch, row, *_ = clang.row(cpu, tables.CPUS)
    of_cpu, wanted = FEATURES.of(row), machine.features - REGISTERS
    changes = on(*sorted(machine.features & REGISTERS))
    words = [f"-m{machine.endian}-endian", f"-mcpu={cpu}"]
    if backend and backend.tune_cpu:
        words.append(f"-mtune={machine.tune if machine.tune in known else backend.tune_cpu}")
    modifiers, have = _modifiers(clang, of_cpu, wanted)
    # Turning one off takes others of its group along, which only the front end can undo.
    whole_groups = all(wanted.isdisjoint(group) or of_cpu & {*group} <= wanted for group in _GROUPS)
    keeps_arch = arch == machine.arch and of_arch & of_cpu <= wanted
    if keeps_arch and have == wanted and whole_groups and cpu != "generic":
        words[1] += modifiers
    elif (arch, of_cpu) != (machine.arch, wanted):
        modifiers, have = _modifiers(clang, of_arch, wanted)
        words.append(f"-march={machine.arch}{modifiers}")
        # The backend still has the CPU's own features, unless it is told.
        surplus = (have if cpu == "generic" else have | of_cpu) - wanted
        changes |= off(*sorted(surplus)) | on(*sorted(wanted - have))
    # Clang 18 adds the core's features after it has read -mnocrc.
    late = off("crc") if clang.release == 18 and "crc" in of_cpu - wanted else {}
    return [*words, f"-mabi={machine.abi}", *for_clang(target, changes), *raw(target, late)]


def _modifiers(
    clang: Compiler, have: frozenset[str], wanted: frozenset[str]
) -> tuple[str, frozenset[str]]:
    """Their text, and the features that they give. Removals come first, as they take others."""
    modifiers = []
    takes = clang.takes.extensions
    names = {feature: name for name, feature in reversed(tables.MODIFIERS.items()) if name in takes}
    if have >= {"aes", "sha2"} and wanted.isdisjoint(_GROUPS[0]):
        have = FEATURES.changed(have, off(*_GROUPS[0]))
        modifiers.append("nocrypto")
    for name in sorted((have - wanted) & names.keys(), key=lambda f: (len(FEATURES.needs(f)), f)):
        if name in have:
            have = FEATURES.turn(have, name, False)
            modifiers.append(f"no{names[name]}")
    graph = load("aarch64").graph_in(clang)  # an early release does not bring all that one needs
    added = graph.roots((wanted - have) & names.keys())
    modifiers += (names[name] for name in added)
    if clang.release == 18 and "sve" in FEATURES.close(added) - have and "f32mm" not in wanted:
        modifiers.append("nof32mm")  # which SVE brings there, from Armv8.6 on
    if "fullfp16" in FEATURES.close(added) - have and "fp16fml" not in wanted:
        modifiers.append("nofp16fml")
        modifiers.sort(key="nosimd".__eq__)  # or the extension that +fp16 implies brings it back
    return "".join(f"+{name}" for name in modifiers), have | FEATURES.close(added) | (
        graph.close(added) & wanted
    )
