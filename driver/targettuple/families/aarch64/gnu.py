"""AArch64 in the GNU tools: what GCC rejects, and how GCC, as and ld spell a tuple."""

from __future__ import annotations

from .._spelling import (
    byte_order,
    changes,
    feature_flags,
    gcc_knows,
    gcc_tuning,
    missing,
    warn_of_unknown_cpu,
)
from . import tables
from .fields import FEATURES, features_of_arch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.target import Target, TargetTuple

SPELLED = "endian arch cpu tune abi float_abi ilp32 subarch".split()
_MODIFIERS = {
    feature: name
    for name, feature in tables.MODIFIERS.items()
    if f" {name} " in tables.GCC_MODIFIERS
}
# GCC 12's intrinsics for these need them under their joint name.
_CRYPTO = {"aes", "sha2"}
# GCC knows SVE2's extensions only by their old names.
_OLD_NAMES = {f"sve-{name}": f"sve2-{name}" for name in ("aes", "bitperm", "sha3", "sm4")}


def rejected(machine: TargetTuple) -> Iterator[str]:
    if machine.abi not in ("aapcs", "aapcs-soft") or machine.subarch:
        yield f"the ABI {machine.subarch or machine.abi}"
    if "sve" in machine.features and "neon" not in machine.features:
        yield "SVE without Advanced SIMD"
    if machine.ilp32 and "pac-ret" in machine.branch_protection:
        yield "signed return addresses under ILP32"
    if {"gcs", "pc"} & {*machine.branch_protection.split("+")}:
        yield f"the branch protection {machine.branch_protection}; name bti and pac-ret alone"


def _extend(machine: TargetTuple, name: str, start: frozenset[str]) -> tuple[str, list[str]]:
    """A name with its modifiers, and the problems with that."""
    wanted = machine.features
    if "sve2" in wanted:
        wanted = wanted.union(old for new, old in _OLD_NAMES.items() if new in wanted)
    added = FEATURES.roots((wanted - start) & _MODIFIERS.keys())
    have = start | FEATURES.close(added)
    # From Armv8.4 on, GCC takes half precision to include FP16FML.
    latent = {"fp16fml"} if "fullfp16" in have else set()
    surplus = ((have | latent) - wanted) & _MODIFIERS.keys() - _OLD_NAMES.values()
    removed = [f for f in sorted(surplus) if not (FEATURES.needs(f) - {f}) & surplus]
    for feature in removed:
        have = FEATURES.turn(have, feature, False)
    modifiers = [*(_MODIFIERS[f] for f in added), *(f"no{_MODIFIERS[f]}" for f in removed)]
    if wanted >= _CRYPTO and not start >= _CRYPTO:
        modifiers = ["crypto", *(modifier for modifier in modifiers if modifier not in _CRYPTO)]
    own = FEATURES.of(tables.CPUS.get(name, ("", ""))[1])
    return "+".join([name, *modifiers]), missing(
        machine, FEATURES.roots(machine.features - have - own)
    )


def _by_arch(machine: TargetTuple, problems: list[str]) -> str:
    arch = machine.arch
    if not gcc_knows(machine, "-march=", arch):
        problems.append(f"the architecture {arch}")
    start = (
        FEATURES.of(tables.GCC_ARCHES[arch])
        if arch in tables.GCC_ARCHES
        else features_of_arch(arch)
    )
    spelled, lacking = _extend(machine, arch, start)
    problems += lacking
    return f"-march={spelled}"


def _by_cpu(machine: TargetTuple) -> str | None:
    if machine.cpu == "generic" or not gcc_knows(machine, "-mcpu=", machine.cpu):
        return None
    arch, row, *_ = tables.GCC_CPUS.get(machine.cpu) or tables.CPUS[machine.cpu]
    spelled, lacking = _extend(machine, machine.cpu, FEATURES.of(row))
    # What a core has as `crypto` would outlive +noaes.
    return (
        f"-mcpu={spelled}"
        if arch == machine.arch
        and not lacking
        and "+noaes" not in spelled
        and "+nosha2" not in spelled
        else None
    )


def compiler(target: Target, problems: list[str], warnings: list[str]) -> list[str]:
    machine = target.tuple
    by_cpu = _by_cpu(machine)
    if not by_cpu:
        warn_of_unknown_cpu(machine, "GCC", machine.arch, warnings)
    registers = [
        edit for edit in changes(machine, frozenset()) if edit in tables.REGISTER_FLAGS.values()
    ]
    return [
        f"-m{machine.endian}-endian",
        by_cpu or _by_arch(machine, problems),
        *gcc_tuning(target, warnings, unless=machine.cpu * bool(by_cpu)),
        "-mabi=ilp32" if machine.ilp32 else "-mabi=lp64",
        *feature_flags(machine, "gcc", registers)[0],
    ]


def assembler(target: Target, problems: list[str], warnings: list[str]) -> list[str]:
    machine = target.tuple
    unspoken: list[str] = []
    march = _by_arch(machine, unspoken)
    # A core that it knows may have more than its modifiers can name, and that is no fault.
    problems += [
        problem for problem in unspoken if "architecture" in problem or not _by_cpu(machine)
    ]
    return [byte_order(machine), march, "-mabi=ilp32" if machine.ilp32 else "-mabi=lp64"]


def linker(machine: TargetTuple) -> list[str]:
    if machine.object_format == "coff":
        return ["-m", "arm64pe"]
    system = "linux" if machine.os == "linux" else "elf"
    emulation = f"aarch64{system}{'32' * machine.ilp32}{'b' * (machine.endian == 'big')}"
    return ["-m", emulation, byte_order(machine)]
