"""What an Arm ELF file records, in the build attributes that the ABI's addenda define."""

from __future__ import annotations

from typing import Any

from ...model.elf import ATTRIBUTES, Header
from ...model.field import Facts
from ...model.machine import WCHAR_BITS
from .fields import FEATURES, FP16_FORMAT, R9, VECTOR_ARGUMENTS
from .fields import ArmTuple as Arm
from .linking import includes

# Tags.
_ARCH, _PROFILE, _ARM_STATE, _THUMB_STATE, _FPU, _SIMD = 6, 7, 8, 9, 10, 12
_WCHAR, _NUMBER_MODEL, _ENUM, _PRECISION, _ARGUMENTS, _UNALIGNED = 18, 23, 26, 27, 28, 34
_HALF, _MULTIPROCESSING, _DIVISION, _DSP, _MVE, _PAC, _BTI = 36, 42, 44, 46, 48, 50, 52
# By Tag_CPU_arch.
_ARCHES = (
    "- armv4 armv4t armv5t armv5te armv5tej armv6 armv6kz armv6t2 armv6k armv7 armv6-m armv6-m "
    "armv7e-m armv8-a armv8-r armv8-m.base armv8-m.main armv8.1-a armv8.2-a armv8.3-a "
    "armv8.1-m.main armv9-a"
).split()
_ARMV7 = {ord("A"): "armv7-a", ord("R"): "armv7-r", ord("M"): "armv7-m"}  # by profile
# By Tag_FP_arch: the feature with double precision, and without.
_FPUS = {
    1: ("vfp2", "vfp2sp"),
    2: ("vfp2", "vfp2sp"),
    3: ("vfp3", "vfp3sp"),
    4: ("vfp3d16", "vfp3d16sp"),
    5: ("vfp4", "vfp4sp"),
    6: ("vfp4d16", "vfp4d16sp"),
    7: ("fp-armv8", "fp-armv8sp"),
    8: ("fp-armv8d16", "fp-armv8d16sp"),
}
# (tag, value) -> feature
_FEATURES = {
    **{(_SIMD, version): "neon" for version in range(1, 5)},
    (_HALF, 1): "fp16",
    (_MULTIPROCESSING, 1): "mp",
    (_DIVISION, 2): "hwdiv",
    (_DSP, 1): "dsp",
    (_MVE, 1): "mve",
    (_MVE, 2): "mve.fp",
    (_PAC, 2): "pacbti",
    (_BTI, 2): "pacbti",
}
# By tag. A value that is not listed suits any other.
_CONVENTIONS = {
    14: (R9, {0: "general", 1: "static-base", 2: "thread-pointer"}),
    29: (VECTOR_ARGUMENTS, {0: "core", 1: "iwmmxt"}),
    38: (FP16_FORMAT, {1: "ieee", 2: "alternative"}),
}
_OF_GO = {"5": ("armv5t", "vfp2"), "6": ("armv6", "vfp2"), "7": ("armv7-a", "vfp3d16")}
_HARD_FLAG, _SOFT_FLAG = 0x400, 0x200


def _is_text(tag: int) -> bool:
    return tag in (4, 5) or (tag > 32 and tag % 2 == 1)


def read(header: Header, notes: list[str]) -> Facts:
    facts = Facts()
    if header.is_plain_data:
        return facts
    tags: dict[int, Any] = header.attributes(ATTRIBUTES, b"aeabi", _is_text)
    eabi_version = header.flags >> 24
    facts[Arm.abi] = "aapcs" if eabi_version else "apcs-gnu"
    if setting := header.go.get("GOARM"):
        least, fpu = _OF_GO[setting[0]]
        is_soft = setting == "5" or "softfloat" in setting
        facts[Arm.arch], facts[Arm.features] = least, FEATURES.of("" if is_soft else fpu)
    if not tags:
        if header.linked and eabi_version == 5 and header.flags & (_HARD_FLAG | _SOFT_FLAG):
            facts[Arm.float_abi] = "hard" if header.flags & _HARD_FLAG else "soft"
        return facts
    of_go = facts.get(Arm.arch)
    if (arch := _arch(tags)) and not (of_go and includes(of_go, arch)):
        facts[Arm.arch] = arch
    features = {name for (tag, value), name in _FEATURES.items() if tags.get(tag) == value}
    if tags.get(_FPU) in _FPUS:
        double, single = _FPUS[tags[_FPU]]
        features.add(single if tags.get(_PRECISION) == 1 else double)
    facts[Arm.features] = FEATURES.close(features).union(facts.get(Arm.features) or ())
    if tags.get(_SIMD) == 2:  # NEON with fused multiply-add
        facts[Arm.features] |= FEATURES.of("vfp4")
    # With no number model it uses no floating point, and with 3 it passes none.
    if tags.get(_NUMBER_MODEL) and tags.get(_ARGUMENTS) == 1:
        facts[Arm.float_abi] = "hard"
    elif tags.get(_NUMBER_MODEL) and not tags.get(_ARGUMENTS):
        facts[Arm.float_abi] = "softfp" if "vfp2sp" in facts[Arm.features] else "soft"
    if tags.get(_WCHAR):
        facts[WCHAR_BITS] = 8 * tags[_WCHAR]
    if tags.get(_ENUM) in (1, 2):
        facts[Arm.short_enums] = tags[_ENUM] == 1
    if tags.get(_THUMB_STATE) and not tags.get(_ARM_STATE):
        facts[Arm.thumb] = True
    for tag, (key, values) in _CONVENTIONS.items():
        if tags.get(tag, 0) in values:
            facts[key] = values[tags.get(tag, 0)]
    if tags.get(_UNALIGNED):
        facts[Arm.strict_align] = False
    return facts


def _arch(tags: dict[int, Any]) -> str | None:
    if not 0 < tags.get(_ARCH, 0) < len(_ARCHES):
        return None
    arch = _ARCHES[tags[_ARCH]]
    if arch == "armv7":  # with no profile, it is what all three share
        return _ARMV7.get(tags.get(_PROFILE, 0))
    return str(arch)
