"""AArch64 in the GNU tools: what GCC rejects, and how GCC, as and ld spell a tuple."""

from __future__ import annotations

from ...model.features import on
from .. import _acle, load
from .._spelling import byte_order, compiler_of, for_gcc, gcc_tuning, missing, warn_of_unknown_cpu
from . import tables
from .clang import SPELLED
from .fields import FEATURES, REGISTERS, features_of_arch
from .fields import AArch64Tuple as AArch64

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.compiler import Compiler
    from ...model.problem import Report
    from ...model.target import Target

__all__ = ["SPELLED", "assembler", "compiler", "linker", "rejected"]

# GCC 12's intrinsics for these need them under their joint name.
_CRYPTO = {"aes", "sha2"}
# GCC knows SVE2's extensions only by their old names.
_OLD_NAMES = {f"sve-{name}": f"sve2-{name}" for name in ("aes", "bitperm", "sha3", "sm4")}


def rejected(machine: AArch64, gcc: Compiler) -> Iterator[str]:
    if machine.abi not in ("aapcs", "aapcs-soft") or machine.subarch:
        yield f"the ABI {machine.subarch or machine.abi}"
    if "sve" in machine.features and "neon" not in machine.features:
        yield "SVE without Advanced SIMD"
    if "nocomdat" in machine.harden_sls:
        yield "nocomdat in -mharden-sls"
    protection = _acle.parts_of(machine.branch_protection)
    if machine.ilp32 and "pac-ret" in protection:
        yield "signed return addresses under ILP32"
    if "sme" in machine.features and "sve2" not in machine.features:
        yield "SME without SVE2"
    if protection & ({"pc"} if gcc.release >= 15 else {"gcs", "pc"}):
        yield f"the branch protection {machine.branch_protection}; name bti and pac-ret alone"


def _extend(
    machine: AArch64, gcc: Compiler, name: str, start: frozenset[str]
) -> tuple[str, list[str]]:
    """A name with its modifiers, and the problems with that."""
    wanted = machine.features
    names = {f: name for name, f in tables.MODIFIERS.items() if name in gcc.takes.extensions}
    if "sve2" in wanted:
        wanted = wanted.union(old for new, old in _OLD_NAMES.items() if new in wanted)
    added = FEATURES.roots((wanted - start) & names.keys())
    have = start | FEATURES.close(added)
    # From Armv8.4 on, GCC takes half precision to include FP16FML.
    latent = {"fp16fml"} if "fullfp16" in have else set()
    surplus = ((have | latent) - wanted) & names.keys() - _OLD_NAMES.values()
    removed = FEATURES.foundations(surplus)
    for feature in removed:
        have = FEATURES.turn(have, feature, False)
    modifiers = [*(names[f] for f in added), *(f"no{names[f]}" for f in removed)]
    if wanted >= _CRYPTO and not start >= _CRYPTO:
        modifiers = ["crypto", *(modifier for modifier in modifiers if modifier not in _CRYPTO)]
    own = FEATURES.of(tables.CPUS.get(name, ("", ""))[1])
    return "+".join([name, *modifiers]), missing(
        machine, FEATURES.roots(machine.features - have - own)
    )


def _by_arch(machine: AArch64, gcc: Compiler, problems: list[str]) -> str:
    arch = machine.arch
    if not gcc.has_value("-march=", arch):
        problems.append(f"the architecture {arch}")
    spelled, lacking = _extend(machine, gcc, arch, features_of_arch(arch, gcc))
    problems += lacking
    return f"-march={spelled}"


def _by_cpu(machine: AArch64, gcc: Compiler) -> str | None:
    if machine.cpu == "generic" or not gcc.has_value("-mcpu=", machine.cpu):
        return None
    cpu = load(machine.family).cpu(machine.cpu, gcc)
    spelled, lacking = _extend(machine, gcc, machine.cpu, cpu.features)
    # What a core has as `crypto` would outlive +noaes.
    if cpu.arch != machine.arch or lacking or "+noaes" in spelled or "+nosha2" in spelled:
        return None
    return f"-mcpu={spelled}"


def _abi(machine: AArch64) -> str:
    return "-mabi=ilp32" if machine.ilp32 else "-mabi=lp64"


def compiler(machine: AArch64, target: Target, report: Report) -> list[str]:
    gcc = compiler_of(target, "gcc")
    by_cpu = _by_cpu(machine, gcc)
    if not by_cpu:
        warn_of_unknown_cpu(machine, gcc.title_of_lists, machine.arch, report)
    return [
        f"-m{machine.endian}-endian",
        by_cpu or _by_arch(machine, gcc, report.problems),
        *gcc_tuning(target, report, implied=machine.cpu if by_cpu else None),
        _abi(machine),
        *for_gcc(target, on(*sorted(machine.features & REGISTERS)), report),
    ]


def assembler(machine: AArch64, target: Target, report: Report) -> list[str]:
    gcc = compiler_of(target, "gcc")
    # A core that it knows may have more than its modifiers can name, and that is no fault.
    excused = _by_cpu(machine, gcc) and gcc.has_value("-march=", machine.arch)
    march = _by_arch(machine, gcc, [] if excused else report.problems)
    return [byte_order(machine), march, _abi(machine)]


def linker(machine: AArch64, report: Report) -> list[str]:
    if machine.object_format == "coff":
        return ["-m", "arm64pe"]
    emulation = "aarch64linux" if machine.os == "linux" else "aarch64elf"
    if machine.ilp32:
        emulation += "32"
        report.warnings.append("only GNU ld links ILP32; lld does not")
    return ["-m", f"{emulation}b" if machine.endian == "big" else emulation, byte_order(machine)]
