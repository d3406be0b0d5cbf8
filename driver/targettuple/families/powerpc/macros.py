"""PowerPC's predefined macros."""

from __future__ import annotations

from ...model.values import numbers_of
from .._macros import clang_of, without
from ..small import macros
from ..small.macros import other_sizes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.compiler import Compiler
    from ...model.target import Target
    from .fields import PowerPcTuple

__all__ = ["as_in_gcc", "define", "other_sizes"]

_LONG_DOUBLES = {"ibm128": "__LONG_DOUBLE_IBM128__", "binary128": "__LONG_DOUBLE_IEEE128__"}
_ESTIMATES = {"frsqrte": "__RSQRTE__", "frsqrtes": "__RSQRTEF__"}
_AIX_RELEASES = (32, 41, 43, 50, 51, 52, 53, 61, 71, 72, 73)


def define(machine: PowerPcTuple, target: Target) -> Iterator[str]:
    yield from macros.define(machine, target)
    if machine.abi:
        yield f"_CALL_ELF={machine.abi[-1]}"
    if machine.abi == "elfv2":
        yield "__STRUCT_PARM_ALIGN__=16"
    if machine.long_double in _LONG_DOUBLES:
        yield f"__LONG_DOUBLE_128__ __LONGDOUBLE128 {_LONG_DOUBLES[machine.long_double]}"
    if machine.float_abi == "soft" and clang_of(target).release >= 20:
        yield "_SOFT_FLOAT _SOFT_DOUBLE __NO_FPRS__"
    if machine.cpu in ("e500", "8548"):
        yield "__NO_LWSYNC__"
    if "spe" in machine.features:
        yield "__SPE__ __NO_FPRS__"
    if machine.float_abi == "hard":
        yield from (macro for name, macro in _ESTIMATES.items() if name in machine.features)
    if machine.os == "aix":
        major, minor, *_ = numbers_of(machine.os_version)
        yield from (f"_AIX{number}" for number in _AIX_RELEASES if number <= major * 10 + minor)
        yield "__EXTABI__" if machine.extended_vector_abi else ""


def as_in_gcc(machine: PowerPcTuple, gcc: Compiler, macros: dict[str, str]) -> dict[str, str]:
    own = {name: macros[name] for name in ("__BIG_ENDIAN__", "__LITTLE_ENDIAN__") if name in macros}
    return (
        without(macros, "__POWERPC__", "__ppc__", "__NATURAL_ALIGNMENT__", "__LONGDOUBLE128") | own
    )
