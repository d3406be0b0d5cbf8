"""MIPS predefined macros."""

from __future__ import annotations

from .._macros import compare_and_swap, cpu_of, int128, of_features
from .fields import ISAS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.target import Target, TargetTuple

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


def _has_wide_registers(machine: TargetTuple) -> bool:
    return machine.abi != "o32" and ISAS[machine.arch][0] == 64


def other_sizes(target: Target) -> dict[str, int]:
    return int128(_has_wide_registers(target.tuple))


def define(target: Target) -> Iterator[str]:
    machine, layout, cpu = target.tuple, target.layout, cpu_of(target)
    order = "MIPSEB" if machine.endian == "big" else "MIPSEL"
    bits, release = ISAS[machine.arch]
    wide = _has_wide_registers(machine)
    yield f"mips _mips __mips__ {order} _{order} __{order} __{order}__ {_ABIS[machine.abi]}"
    yield "__mips64 __mips64__" * wide
    # To GCC __mips is the ISA's level, and to clang the ABI's width.
    gcc = target.toolchain.dialect == "gcc"
    level = (bits if release else machine.arch[4:]) if gcc else 64 if wide else 32
    yield f"__mips={level} _MIPS_ISA=_MIPS_ISA_MIPS{level}"
    yield f"__mips_isa_rev={release}" * bool(release or not gcc)
    yield f'_MIPS_ARCH="{cpu}" _MIPS_ARCH_{cpu.upper().replace("+", "P")}'
    yield "__OCTEON__" * cpu.startswith("octeon")
    yield f"_MIPS_SZPTR={layout.pointer_bits} _MIPS_SZINT=32 _MIPS_SZLONG={layout.long_bits}"
    if machine.abicalls:
        yield "__mips_abicalls" + " __ABICALLS__" * (machine.os in ("freebsd", "openbsd"))
    yield f"__mips_{machine.float_abi}_float" + " __mips_single_float" * machine.single_float
    mode = machine.fp_mode or ("64" if wide or release == 6 else "32")
    if gcc and machine.single_float and not machine.fp_mode:
        mode = "32"
    yield f"__mips_fpr={mode.replace('xx', '0')}"
    yield f"_MIPS_FPSET={32 if mode == '64' or machine.single_float else 16}"
    yield f"_MIPS_SPFPSET={32 if machine.odd_spreg else 16}"
    yield "__mips_nan2008" * (machine.nan == "2008")
    yield "__mips_abs2008" * (machine.abs == "2008")
    yield "__mips_no_madd4" * (not machine.madd4)
    if machine.os == "windows":
        yield "_M_MRX000=4000" if machine.libc == "msvc" else "_MIPS_"
    yield from of_features(_FEATURES, machine.features)
    yield from compare_and_swap(8 if wide else 0 if machine.arch == "mips1" else 4)
