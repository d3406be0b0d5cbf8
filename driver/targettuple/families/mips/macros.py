"""MIPS predefined macros."""

from __future__ import annotations

from .._macros import compare_and_swap, cpu_of, int128, of_features, without
from .fields import ISAS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.compiler import Compiler
    from ...model.target import Target
    from .fields import MipsTuple

_ABIS = {
    "o32": "__mips_o32 _ABIO32=1 _MIPS_SIM=_ABIO32",
    "n32": "__mips_n32 _ABIN32=2 _MIPS_SIM=_ABIN32",
    "n64": "__mips_n64 _ABI64=3 _MIPS_SIM=_ABI64",
    "o64": "_ABIO64=4 _MIPS_SIM=_ABIO64",
    "eabi": "__mips_eabi",
}
_FEATURES = {
    "mips16": "__mips16",
    "micromips": "__mips_micromips",
    "msa": "__mips_msa",
    "dsp": "__mips_dsp __mips_dsp_rev=1",
    "dspr2": "__mips_dspr2 __mips_dsp_rev=2",
}


def _has_wide_registers(machine: MipsTuple) -> bool:
    return machine.abi != "o32" and ISAS[machine.arch].bits == 64


def other_sizes(machine: MipsTuple, clang: Compiler) -> dict[str, int]:
    return int128(_has_wide_registers(machine))


def define(machine: MipsTuple, target: Target) -> Iterator[str]:
    layout, cpu, wide = target.layout, cpu_of(target), _has_wide_registers(machine)
    order = "MIPSEB" if machine.endian == "big" else "MIPSEL"
    yield f"mips _mips __mips__ {order} _{order} __{order} __{order}__ {_ABIS[machine.abi]}"
    if wide:
        yield "__mips64 __mips64__"
    yield from _isa(machine, target.toolchain.dialect == "gcc")
    yield f'_MIPS_ARCH="{cpu}" _MIPS_ARCH_{cpu.upper().replace("+", "P")}'
    if cpu.startswith("octeon"):
        yield "__OCTEON__"
    yield f"_MIPS_SZPTR={layout.pointer_bits} _MIPS_SZINT=32 _MIPS_SZLONG={layout.long_bits}"
    if machine.abicalls:
        yield "__mips_abicalls"
    if machine.abicalls and machine.os in ("freebsd", "openbsd"):
        yield "__ABICALLS__"
    if machine.os == "windows":
        yield "_M_MRX000=4000" if machine.libc == "msvc" else "_MIPS_"
    yield from _floating_point(machine, target.toolchain.dialect == "gcc")
    yield from of_features(_FEATURES, machine.features)
    yield from compare_and_swap(8 if wide else 0 if machine.arch == "mips1" else 4)


def _isa(machine: MipsTuple, by_gcc: bool) -> Iterator[str]:
    """To GCC __mips is the ISA's level, and to clang the ABI's width."""
    isa = ISAS[machine.arch]
    if by_gcc:
        level = str(isa.bits) if isa.release else machine.arch.removeprefix("mips")
    else:
        level = "64" if _has_wide_registers(machine) else "32"
    yield f"__mips={level} _MIPS_ISA=_MIPS_ISA_MIPS{level}"
    if isa.release or not by_gcc:
        yield f"__mips_isa_rev={isa.release}"


def _floating_point(machine: MipsTuple, by_gcc: bool) -> Iterator[str]:
    wide = _has_wide_registers(machine) or ISAS[machine.arch].release == 6
    if by_gcc and machine.single_float:
        wide = False
    mode = machine.fp_mode or ("64" if wide else "32")
    yield f"__mips_{machine.float_abi}_float __mips_fpr={0 if mode == 'xx' else mode}"
    yield f"_MIPS_FPSET={32 if mode == '64' or machine.single_float else 16}"
    yield f"_MIPS_SPFPSET={32 if machine.odd_spreg else 16}"
    if machine.single_float:
        yield "__mips_single_float"
    if machine.nan == "2008":
        yield "__mips_nan2008"
    if machine.abs == "2008":
        yield "__mips_abs2008"
    if not machine.madd4:
        yield "__mips_no_madd4"


def as_in_gcc(machine: MipsTuple, gcc: Compiler, macros: dict[str, str]) -> dict[str, str]:
    return without(macros, "_ILP32", "__ILP32__", "__mips_o32", "__mips_n32", "__mips_n64")
