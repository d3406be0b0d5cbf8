"""Arm predefined macros, most of them from the Arm C Language Extensions."""

from __future__ import annotations

from .. import _acle
from .._macros import cpu_of, in_decimal, of_features, rows_of, without
from . import tables
from .fields import has_thumb2, profile_of, version_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.compiler import Compiler
    from ...model.target import Target
    from .fields import ArmTuple

_FEATURES = {
    "vfp2sp": "__ARM_VFPV2__",
    "vfp3d16sp": "__ARM_VFPV3__",
    "vfp4d16sp": "__ARM_VFPV4__",
    "fp-armv8d16sp": "__ARM_FPV5__",
    "dsp": "__ARM_FEATURE_DSP __ARM_FEATURE_QBIT",
    "fullfp16": "__ARM_FEATURE_FP16_SCALAR_ARITHMETIC",
    "fullfp16 neon": "__ARM_FEATURE_FP16_VECTOR_ARITHMETIC",
    "dotprod": "__ARM_FEATURE_DOTPROD",
    "i8mm": "__ARM_FEATURE_MATMUL_INT8",
    "bf16": "__ARM_FEATURE_BF16 __ARM_FEATURE_BF16_VECTOR_ARITHMETIC __ARM_BF16_FORMAT_ALTERNATIVE",
    "mve": "__ARM_FEATURE_MVE=1",
    "mve.fp": "__ARM_FEATURE_MVE=3",
    "pacbti": "__ARM_FEATURE_PAUTH __ARM_FEATURE_BTI",
}
_FROM_ARMV8 = {
    "": "__ARM_FEATURE_NUMERIC_MAXMIN __ARM_FEATURE_DIRECTED_ROUNDING",
    "crc": "__ARM_FEATURE_CRC32",
    "sha2": "__ARM_FEATURE_SHA2",
    "aes": "__ARM_FEATURE_AES",
    "sha2 aes": "__ARM_FEATURE_CRYPTO",
}


def other_sizes(machine: ArmTuple, clang: Compiler) -> dict[str, int]:
    return {}


def define(machine: ArmTuple, target: Target) -> Iterator[str]:
    yield "__arm __arm__ __APCS_32__ __VFP_FP__"
    yield "__ARMEB__" if machine.endian == "big" else "__ARMEL__"
    if cpu_of(target) == "xscale":
        yield "__XSCALE__"
    if machine.os == "liteos":
        yield "__LITEOS__ unix __unix __unix__"
    yield from _architecture(machine, target)
    yield from _floating_point(machine)
    yield from _abi(machine)
    # 32-bit Arm has one key, and does not sign with the program counter.
    protection = _acle.parts_of(machine.branch_protection) - {"b-key", "pc"}
    yield from _acle.macros(target, machine.strict_align, protection)
    yield from of_features(_FEATURES, machine.features)


def _architecture(machine: ArmTuple, target: Target) -> Iterator[str]:
    arch, features = machine.arch, machine.features
    version, profile = version_of(arch), profile_of(arch)
    is_plain = arch == "xscale" and cpu_of(target) != "xscale"
    for macro in rows_of(target, "ARCHES")["armv5te" if is_plain else arch].split():
        # Before Armv6, only the DSP instructions set the Q flag.
        if version >= 6 or macro != "__ARM_FEATURE_QBIT":
            yield macro
    if machine.thumb:
        yield "__thumb__ __THUMBEL__"
        yield "__thumb2__" if has_thumb2(arch) else "__ARM_FEATURE_COPROC=0x0"
    if 5 <= version <= 8 and machine.os != "windows":
        yield "__THUMB_INTERWORK__"
    if ("hwdiv" if machine.thumb else "hwdiv-arm") in features:
        yield "__ARM_FEATURE_IDIV __ARM_ARCH_EXT_IDIV__"
    if version >= 6 and (profile != "m" or "dsp" in features):
        yield "__ARM_FEATURE_SIMD32"
    if version >= 8:
        yield from of_features(_FROM_ARMV8, features)
    if version >= 8 and profile == "m":
        yield f"__ARM_FEATURE_CMSE={3 if machine.cmse else 1}"
    if coprocessors := sum(1 << number for number in range(8) if f"cdecp{number}" in features):
        yield f"__ARM_FEATURE_CDE __ARM_FEATURE_CDE_COPROC={coprocessors:#x}"


def _floating_point(machine: ArmTuple) -> Iterator[str]:
    features, version = machine.features, version_of(machine.arch)
    widths = sum(bit for name, bit in (("fp16", 2), ("vfp2sp", 4), ("fp64", 8)) if name in features)
    if widths:
        yield f"__ARM_FP={widths:#x}"
    elif machine.float_abi != "hard":
        yield "__SOFTFP__"
    if version >= 7 and "vfp4d16sp" in features:
        yield "__ARM_FEATURE_FMA"
    if version >= 7 and "neon" in features:
        yield f"__ARM_NEON __ARM_NEON__ __ARM_NEON_FP={widths & 6:#x}"


def _abi(machine: ArmTuple) -> Iterator[str]:
    if machine.abi in ("aapcs", "aapcs-linux"):
        yield "__ARM_PCS"
        if machine.object_format == "elf":
            yield "__ARM_EABI__"
    if machine.float_abi == "hard" or machine.abi == "aapcs16":
        yield "__ARM_PCS_VFP"
    if machine.libc == "msvc":
        yield f"_M_ARM={tables.ARCHES[machine.arch][0][1:]} _M_ARM_NT _M_ARM_FP=31"
        yield "_M_ARMT=_M_ARM _M_THUMB=_M_ARM"
    elif machine.os == "windows" and machine.libc != "itanium":
        yield "_ARM_"
    if machine.ropi:
        yield "__ARM_ROPI"
    if machine.rwpi:
        yield "__ARM_RWPI"


def as_in_gcc(machine: ArmTuple, gcc: Compiler, macros: dict[str, str]) -> dict[str, str]:
    lacking = """
        _ILP32 __ILP32__ __arm __ARM_VFPV2__ __ARM_VFPV3__ __ARM_VFPV4__ __ARM_FPV5__
        __ARM_FP16_FORMAT_IEEE __ARM_FP16_ARGS __ARM_FEATURE_DIRECTED_ROUNDING
    """.split()
    profile, thumb1 = profile_of(machine.arch), machine.thumb and not has_thumb2(machine.arch)
    if machine.float_abi == "hard":
        lacking.append("__ARM_PCS")
    if profile == "m":
        lacking += "__GCC_HAVE_SYNC_COMPARE_AND_SWAP_8", "__ARM_FEATURE_NUMERIC_MAXMIN"
    if thumb1:
        lacking.append("__ARM_32BIT_STATE")
    if thumb1 or (version_of(machine.arch) >= 8 and profile != "m"):
        lacking.append("__ARM_FEATURE_COPROC")
    found = in_decimal(without(macros, *lacking))
    if machine.endian == "big" and machine.thumb:
        found["__THUMBEB__"] = found.pop("__THUMBEL__")
    if "fp64" not in machine.features and "__ARM_FP" in found:
        found["__ARM_FP"] = "4"  # it announces half precision only beside double
    return found
