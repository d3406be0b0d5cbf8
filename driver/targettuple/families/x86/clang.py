"""How clang's driver spells an x86 tuple."""

from __future__ import annotations

from .._spelling import changes, for_clang, raw
from . import tables
from .backend import usual_long_double
from .fields import COMPANIONS, FEATURES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.target import Target, TargetTuple

SPELLED = "endian arch cpu tune abi float_abi code16 long_double fpmath".split()
# What some platform or distribution adds to a CPU, or takes from it.
_UNSURE = {"android": ("ssse3", "sse4.2", "popcnt", "cx16"), "windows": ("push2pop2", "ppx")}


def mode(machine: TargetTuple) -> str:
    return (
        "-m16"
        if machine.code16
        else {"x32": "-mx32", "x86-64": "-m64", "iamcu": "-miamcu"}.get(machine.abi, "-m32")
    )


def edits_from(machine: TargetTuple, start: frozenset[str], every: bool = False) -> list[str]:
    """Both compilers add a feature's companions unless they are turned off."""
    coming = {name for name, leader in COMPANIONS.items() if leader in machine.features}
    return changes(machine, start | (coming - machine.features), every)


def compiler(target: Target, problems: list[str], warnings: list[str]) -> list[str]:
    machine, backend = target.tuple, target.backend
    cpu, tune = str(backend and backend.cpu), backend and backend.tune_cpu
    unsure = FEATURES.close(_UNSURE.get(machine.libc or "", ())) | {*_UNSURE.get(machine.os, ())}
    unsure |= {"sse2"} if machine.arch == "i386" and "sse3" not in machine.features else set()
    if target.llvm_name.startswith("x86_64h"):  # the driver takes these from any core
        unsure |= {"rdrnd", "aes", "pclmul", "rtm", "fsgsbase", "vaes", "vpclmulqdq"}
    start = (FEATURES.of(tables.CPUS[cpu][1]) - unsure) | (unsure - machine.features)
    usual = machine.long_double == usual_long_double(machine.abi, machine.os, machine.libc)
    if (
        target.llvm_name.startswith(("i486-apple", "i586-apple", "i686-apple"))
        and target.origins["cpu"].kind != "toolchain"
    ):
        problems.append(f"cpu {cpu} under that triple, which names one; use x86_64 or i386")
    return [
        f"-march={cpu}",
        *[f"-mtune={tune}"] * bool(tune),
        *for_clang(machine, edits_from(machine, start)),
        *raw(["+soft-float"] * (machine.float_abi == "soft")),
        *[f"-mlong-double-{machine.long_double}"] * (not usual),
    ]
