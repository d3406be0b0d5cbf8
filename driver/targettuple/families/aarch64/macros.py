"""AArch64 predefined macros, most of them from the Arm C Language Extensions."""

from __future__ import annotations

from .. import _acle
from .._macros import clang_of, compare_and_swap, in_decimal, int128, of_features, without
from . import tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.compiler import Compiler
    from ...model.target import Target
    from .fields import AArch64Tuple

_ALWAYS = (
    "__ARM_64BIT_STATE __ARM_ARCH_ISA_A64 __ARM_PCS_AAPCS64 __ARM_ALIGN_MAX_STACK_PWR=4 "
    "__ARM_STATE_ZA __ARM_STATE_ZT0 __ARM_PREFETCH_RANGE "
    "__FP_FAST_FMA __FP_FAST_FMAF"
)
# Features that must all be there -> the names that follow __ARM_FEATURE_.
ACLE_FEATURES = {
    "": "CLZ FMA LDREX=0xF IDIV DIV NUMERIC_MAXMIN DIRECTED_ROUNDING",
    **{
        name: name.upper().replace("-", "_")
        for name in (
            "aes sha2 dotprod mops ls64 gcs bti pauth pauth-lr cssc fp8 fp8fma fp8dot2 fp8dot4 "
            "f8f16mm f8f32mm fprcvt sve2 sme-f16f16 sme-b16b16 sme-f8f16 sme-f8f32 ssve-aes "
            "ssve-fp8fma ssve-fp8dot2 ssve-fp8dot4 sve-aes2 sve-bfscale sve-f16f32mm sme2 "
            "f16f32dot f16f32mm f16mm sve-b16mm tme"
        ).split()
    },
    **{
        f"{name}p{level}": f"{name.upper()}p{level}"
        for name in ("sve2", "sme2")
        for level in (1, 2, 3)
    },
    **{"sve2 sve-aes": "SVE2_AES", "sve2 sve-bitperm": "SVE2_BITPERM"},
    **{"sve2-sha3": "SVE2_SHA3", "sve2-sm4": "SVE2_SM4"},
    # Clang announces these only from the version that made them mandatory.
    **{
        "v8.1a rdm": "QRDMX",
        "v8.3a complxnum": "COMPLEX",
        "v8.3a jsconv": "JCVT",
        "v8.5a": "FRINT",
    },
    **{"crc": "CRC32", "lse": "ATOMICS", "rand": "RNG", "mte": "MEMORY_TAGGING"},
    **{"aes sha2": "CRYPTO", "sha3": "SHA3 SHA512", "sm4": "SM3 SM4", "d128": "SYSREG128"},
    **{"rcpc": "RCPC", "rcpc3": "RCPC=3"},
    "fullfp16": "FP16_SCALAR_ARITHMETIC",
    "fullfp16 neon": "FP16_VECTOR_ARITHMETIC",
    "fp16fml": "FP16_FML",
    "i8mm": "MATMUL_INT8",
    "bf16": "BF16 BF16_VECTOR_ARITHMETIC BF16_SCALAR_ARITHMETIC",
    "sve neon": "SVE SVE_VECTOR_OPERATORS=2",
    "sve bf16": "SVE_BF16",
    "sve i8mm": "SVE_MATMUL_INT8",
    "f32mm neon": "SVE_MATMUL_FP32",
    "f64mm neon": "SVE_MATMUL_FP64",
    "sve-b16b16": "SVE_B16B16",
    "sme": "SME LOCALLY_STREAMING",
}
_OTHERS = {
    "fp-armv8": "__ARM_FP=0xE",
    "neon": "__ARM_NEON __ARM_NEON_FP=0xE",
    "bf16": "__ARM_BF16_FORMAT_ALTERNATIVE",
}


def other_sizes(machine: AArch64Tuple, clang: Compiler) -> dict[str, int]:
    return int128(True)


def define(machine: AArch64Tuple, target: Target) -> Iterator[str]:
    arch = machine.arch
    features = machine.features.union(tables.ARCHES[arch][0].split())
    yield f"{_ALWAYS} __ARM_ARCH={arch[4]} __ARM_ARCH_PROFILE='{arch[-1].upper()}'"
    yield "__AARCH64EB__ __AARCH_BIG_ENDIAN" if machine.endian == "big" else "__AARCH64EL__"
    yield f"__AARCH64_CMODEL_{machine.code_model.upper()}__"
    yield from (
        f"__ARM_FEATURE_{n}" for row in of_features(ACLE_FEATURES, features) for n in row.split()
    )
    yield from of_features(_OTHERS, features)
    release = clang_of(target).release
    if release == 18 and "v8.5a" in features:
        yield "__ARM_FEATURE_BTI"
    if release >= 20 or features >= {"sve", "neon"}:
        yield "__ARM_NEON_SVE_BRIDGE"
    protection = _acle.parts_of(machine.branch_protection)
    if release == 18:
        protection -= {"pc"}  # which it takes and does not announce
    if "gcs" in protection:
        yield "__ARM_FEATURE_GCS_DEFAULT"
    if machine.sve_vector_bits:
        yield f"__ARM_FEATURE_SVE_BITS={machine.sve_vector_bits}"
    yield from _acle.macros(target, machine.strict_align, protection)
    yield from compare_and_swap(16)
    yield from _platform(machine)


def _platform(machine: AArch64Tuple) -> Iterator[str]:
    mixed = machine.subarch == "arm64ec"
    yield "__arm64ec__ __amd64 __amd64__ __x86_64 __x86_64__" if mixed else "__aarch64__"
    if machine.libc == "msvc":
        yield "_M_ARM64EC _M_X64=100 _M_AMD64=100" if mixed else "_M_ARM64"
    if machine.object_format == "macho":
        yield "__arm64 __arm64__ __AARCH64_SIMD__ __ARM_NEON__"
        yield "__ARM64_ARCH_8_32__" if machine.ilp32 else "__ARM64_ARCH_8__"
    if machine.subarch == "arm64e":
        yield "__arm64e__"


def as_in_gcc(machine: AArch64Tuple, gcc: Compiler, macros: dict[str, str]) -> dict[str, str]:
    lacking = """
        __ARM_STATE_ZA __ARM_STATE_ZT0 __ARM_PREFETCH_RANGE __ARM_NEON_SVE_BRIDGE __ARM_NEON_FP
        __ARM_FEATURE_LDREX __ARM_FEATURE_DIV __ARM_FEATURE_DIRECTED_ROUNDING __AARCH_BIG_ENDIAN
    """
    return in_decimal(without(macros, *lacking.split())) | {"__ARM_ALIGN_MAX_STACK_PWR": "16"}
