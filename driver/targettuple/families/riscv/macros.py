"""RISC-V predefined macros, from the RISC-V C API."""

from __future__ import annotations

from .._macros import clang_of, compare_and_swap, int128, of_features, without
from . import backend, isa, tables
from .fields import bits_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.compiler import Compiler
    from ...model.target import Target
    from .fields import RiscVTuple

_FLOAT_ABIS = {"f": "single", "d": "double"}
# Where two rows give one macro, the later wins.
_FEATURES = {
    "zmmul": "__riscv_mul",
    "m": "__riscv_mul __riscv_div __riscv_muldiv",
    "a": "__riscv_atomic",
    "c": "__riscv_compressed",
    "f": "__riscv_flen=32 __riscv_fdiv __riscv_fsqrt",
    "d": "__riscv_flen=64",
    "q": "__riscv_flen=128",
    "zve32x": "__riscv_vector __riscv_v_elen=32 __riscv_v_elen_fp=0",
    "zve64x": "__riscv_v_elen=64",
    "zve32f": "__riscv_v_elen_fp=32",
    "zve64d": "__riscv_v_elen_fp=64",
    **{f"zvl{1 << power}b": f"__riscv_v_min_vlen={1 << power}" for power in range(5, 17)},
    "zvl65536b zve32x": "__riscv_v_fixed_vlen=65536",  # no vector is longer
}


def other_sizes(machine: RiscVTuple, clang: Compiler) -> dict[str, int]:
    return int128(bits_of(machine.arch) == 64)


def define(machine: RiscVTuple, target: Target) -> Iterator[str]:
    features, bits = machine.features, bits_of(machine.arch)
    clang = clang_of(target)
    listed = backend.listed(target) if target.toolchain.dialect == "clang" else features
    yield f"__riscv __riscv_arch_test __riscv_xlen={bits} __riscv_cmodel_{machine.code_model}"
    yield f"__riscv_float_abi_{_FLOAT_ABIS.get(machine.abi[-1], 'soft')}"
    if machine.abi.endswith("e"):
        yield "__riscv_abi_rve"
    if "e" in features:
        yield f"__riscv_{bits}e"
    yield f"__riscv_misaligned_{'fast' if 'unaligned-scalar-mem' in features else 'avoid'}"
    for name in listed & tables.VERSIONS.keys():
        major, minor = map(int, isa.version_in(clang, name).split("p"))
        yield f"__riscv_{name}={major * 1_000_000 + minor * 1000}"
    yield from of_features(_FEATURES, listed)
    if machine.vector_bits:
        yield f"__riscv_v_fixed_vlen={machine.vector_bits}"
    if machine.cf_protection in ("branch", "full"):
        yield "__riscv_landing_pad"
    if machine.cf_protection in ("return", "full"):
        yield "__riscv_shadow_stack"
    yield from compare_and_swap(
        bits // 8 if "zalrsc" in features and (clang.release > 21 or "a" in features) else 0
    )


def as_in_gcc(machine: RiscVTuple, gcc: Compiler, macros: dict[str, str]) -> dict[str, str]:
    lacking = [f"__riscv_{name}" for name in machine.features - gcc.takes.extensions | {"zmmul"}]
    if gcc.release < 14:
        lacking += (name for name in macros if name.startswith("__riscv_misaligned"))
        lacking += (f"__GCC_HAVE_SYNC_COMPARE_AND_SWAP_{size}" for size in (1, 2))
    return without(macros, "_ILP32", "__ILP32__", *lacking)
