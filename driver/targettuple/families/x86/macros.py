"""x86 predefined macros."""

from __future__ import annotations

from .._macros import compare_and_swap, cpu_of, int128, of_features, rows_of, without

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.compiler import Compiler
    from ...model.target import Target
    from .fields import X86Tuple

_APX = frozenset("egpr ndd ccmp nf zu push2pop2 ppx".split())
_CF_PROTECTION = {"branch": 1, "return": 2, "full": 3}


def other_sizes(machine: X86Tuple, clang: Compiler) -> dict[str, int]:
    return int128(machine.arch == "x86-64")


def define(machine: X86Tuple, target: Target) -> Iterator[str]:
    cpu, features, wide = cpu_of(target), machine.features, machine.arch == "x86-64"
    yield "__amd64 __amd64__ __x86_64 __x86_64__" if wide else "i386 __i386 __i386__ __LAHF_SAHF__"
    yield f"__code_model_{machine.code_model or 'small'}__"
    of_cpu = rows_of(target, "CPUS").get(cpu, "").split()
    yield from (name for name in of_cpu if "athlon_sse" not in name)
    if "__athlon" in of_cpu and "sse" in features:
        yield "__athlon_sse__ __tune_athlon_sse__"
    for macros in of_features(rows_of(target, "FEATURES"), features):
        yield from (m for m in macros.split() if machine.fpmath == "sse" or "_MATH_" not in m)
    if features >= (_APX - {"push2pop2", "ppx"} if machine.os == "windows" else _APX):
        yield "__APX_F__"
    widest = 16 if wide and "cx16" in features else 8 if "cx8" in features else 4
    yield from compare_and_swap(0 if cpu == "i386" and widest == 4 else widest)
    if machine.cf_protection != "none":
        yield f"__CET__={_CF_PROTECTION[machine.cf_protection]}"
    if machine.libc in ("msvc", "itanium"):
        yield "_M_X64=100 _M_AMD64=100" if wide else "_M_IX86=600"
    elif machine.os == "windows" and not wide:
        yield "_X86_"
    if machine.abi == "iamcu":
        yield "__iamcu __iamcu__"
    if machine.subarch == "x86_64h":
        yield "__x86_64h __x86_64h__"


def as_in_gcc(machine: X86Tuple, gcc: Compiler, macros: dict[str, str]) -> dict[str, str]:
    return without(macros, *(["__code_model_small__"] if machine.arch == "i386" else []))
