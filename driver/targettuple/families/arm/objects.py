"""What an Arm ELF file records, in the build attributes that the ABI's addenda define."""

from __future__ import annotations

from typing import Any

from ...model.elf import ATTRIBUTES, Header
from .fields import FEATURES

_ARCH, _PROFILE, _ARM_STATE, _THUMB_STATE, _FPU, _SIMD = 6, 7, 8, 9, 10, 12
_WCHAR, _NUMBER_MODEL, _ENUM, _PRECISION, _ARGUMENTS, _UNALIGNED = 18, 23, 26, 27, 28, 34
_ARCHES = (
    "- armv4 armv4t armv5t armv5te armv5tej armv6 armv6kz armv6t2 armv6k armv7 armv6-m armv6-m "
    "armv7e-m armv8-a armv8-r armv8-m.base armv8-m.main armv8.1-a armv8.2-a armv8.3-a "
    "armv8.1-m.main armv9-a"
).split()
# By Tag_FP_arch: the feature with double precision, and without.
_FPUS = {
    **dict.fromkeys((1, 2), ("vfp2", "vfp2sp")),
    **{3: ("vfp3", "vfp3sp"), 4: ("vfp3d16", "vfp3d16sp"), 5: ("vfp4", "vfp4sp")},
    **{
        6: ("vfp4d16", "vfp4d16sp"),
        7: ("fp-armv8", "fp-armv8sp"),
        8: ("fp-armv8d16", "fp-armv8d16sp"),
    },
}
# (tag, value) -> feature
_FEATURES = {
    **{(_SIMD, version): "neon" for version in range(1, 5)},
    **{(44, 2): "hwdiv", (46, 1): "dsp", (48, 1): "mve", (48, 2): "mve.fp"},
}
# Conventions that the tuple does not hold and that linkers compare. Other values suit any.
_CONVENTIONS = {
    14: ("r9", {0: "general", 1: "static-base", 2: "thread-pointer"}),
    38: ("fp16_format", {1: "ieee", 2: "alternative"}),
}
_HARD_FLAG, _SOFT_FLAG = 0x400, 0x200


def _is_text(tag: int) -> bool:
    return tag in (4, 5) or (tag > 32 and tag % 2 == 1)


def read(header: Header, notes: list[str]) -> dict[str, Any]:
    if header.is_plain_data:
        return {}
    tags: dict[int, Any] = header.attributes(ATTRIBUTES, b"aeabi", _is_text)
    facts: dict[str, Any] = {"abi": "aapcs" if header.flags >> 24 else "apcs-gnu"}
    if not tags:
        if header.linked and header.flags >> 24 == 5 and header.flags & (_HARD_FLAG | _SOFT_FLAG):
            facts["float_abi"] = "hard" if header.flags & _HARD_FLAG else "soft"
        return facts
    arch = _ARCHES[tags[_ARCH]] if tags.get(_ARCH, 0) < len(_ARCHES) and _ARCH in tags else "-"
    if arch == "armv7":  # with no profile, it is what all three share
        arch = {ord(letter): f"armv7-{letter.lower()}" for letter in "ARM"}.get(
            tags.get(_PROFILE, 0), "-"
        )
    facts |= {"arch": arch} if arch != "-" else {}
    features = {name for (tag, value), name in _FEATURES.items() if tags.get(tag) == value}
    if tags.get(_FPU) in _FPUS:
        features.add(_FPUS[tags[_FPU]][tags.get(_PRECISION) == 1])
    facts["features"] = FEATURES.close(features)
    # With no number model it uses no floating point, and with 3 it passes none.
    if tags.get(_NUMBER_MODEL) and tags.get(_ARGUMENTS, 0) < 2:
        facts["float_abi"] = (
            "hard"
            if tags.get(_ARGUMENTS)
            else "softfp"
            if "vfp2sp" in facts["features"]
            else "soft"
        )
    if tags.get(_WCHAR):
        facts["wchar_bits"] = 8 * tags[_WCHAR]
    if tags.get(_ENUM) in (1, 2):
        facts["short_enums"] = tags[_ENUM] == 1
    if tags.get(_THUMB_STATE) and not tags.get(_ARM_STATE):
        facts["thumb"] = True
    for tag, (name, values) in _CONVENTIONS.items():
        if tags.get(tag, 0) in values:
            facts[name] = values[tags.get(tag, 0)]
    if tags.get(_UNALIGNED):
        facts["strict_align"] = False
    return facts
