"""LoongArch's predefined macros."""

from __future__ import annotations

from .._macros import clang_of, without
from ..small import macros
from ..small.macros import other_sizes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.compiler import Compiler
    from ...model.target import Target
    from . import LoongArchTuple

__all__ = ["as_in_gcc", "define", "other_sizes"]

_FLOATS = {
    "d": "__loongarch_hard_float __loongarch_double_float",
    "f": "__loongarch_hard_float __loongarch_single_float",
    "s": "__loongarch_soft_float",
}
_OF_VERSION_1_1 = frozenset("div32 frecipe lam-bh lamcas ld-seq-sa scq".split())


def define(machine: LoongArchTuple, target: Target) -> Iterator[str]:
    yield from macros.define(machine, target)
    features, abi, backend = machine.features, machine.abi or "s", target.backend
    yield f"__loongarch_frlen={64 if 'd' in features else 32 if 'f' in features else 0}"
    yield _FLOATS[abi[-1]]
    if abi.startswith("lp64"):
        yield "__loongarch_lp64"
    if "lsx" in features:
        yield f"__loongarch_simd_width={256 if 'lasx' in features else 128}"
    cpu = (backend.cpu or "") if backend else machine.cpu
    yield f'__loongarch_arch="{_version(cpu, features) if clang_of(target).release > 18 else cpu}"'
    yield f'__loongarch_tune="{(backend and backend.tune_cpu) or cpu}"'


def _version(cpu: str, features: frozenset[str]) -> str:
    """A plain core is named for the version of the ISA that its features amount to."""
    if cpu == "loongarch32":
        return "la32v1.0" if "32s" in features else "la32rv1.0"
    if cpu != "loongarch64" or "lsx" not in features:
        return cpu
    return "la64v1.1" if features >= _OF_VERSION_1_1 else "la64v1.0"


def as_in_gcc(machine: LoongArchTuple, gcc: Compiler, macros: dict[str, str]) -> dict[str, str]:
    return without(macros)
