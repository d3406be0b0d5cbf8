"""A 32-bit Arm processor, or a 64-bit one as a 32-bit program finds it."""

from __future__ import annotations

import re

from ...model.device import CpuInfo, Processor
from ...model.features import spell_edit
from ...model.field import Facts
from .fields import ArmTuple, version_of

# The words of a 64-bit kernel -> those of a 32-bit one.
_OF_AARCH64 = {"fp": "vfp vfpv3 vfpv4 vfpd32 idiva idivt thumb edsp", "asimd": "neon"}
_LISTED = {"crc": "crc32", "crypto": "neon aes pmull sha1 sha2"}
_ARM11 = {"0xb76": "armv6kz", "0xb02": "armv6k", "0xb36": "armv6", "0xb56": "armv6t2"}


def read(info: CpuInfo, program: Facts | None) -> Processor | None:
    names = info.values("model name", "processor")
    versions = [int(n) for name in names for n in re.findall(r"\(v(\d)[lb]\)", name)]
    versions = versions or [_number(text) for text in info.values("cpu architecture")]
    listed = info.shared("features")
    if not versions or ("fp" in listed and "asimd" in listed and not program):
        return None
    if "fp" in listed:
        listed = listed.union(*(_OF_AARCH64[word].split() for word in listed & {*_OF_AARCH64}))
        versions = [8]
    arch = _arch(min(versions), listed, info.values("cpu part"))
    fpu, edits = _fpu(arch, listed), []
    if arch == "armv8-a":
        edits = [spell_edit(name, listed >= {*words.split()}) for name, words in _LISTED.items()]
    if program and program.get(ArmTuple.float_abi) == "hard" and fpu == "none":
        raise ValueError("the processor has no FPU, and the program is hard float")
    fields = {"arch": arch, "cpu": "generic", "fpu": fpu}
    # Code for a soft-float system may still use the FPU, so long as no argument goes there.
    if program and program.get(ArmTuple.float_abi) != "hard":
        fields["float_abi"] = "soft" if fpu == "none" else "softfp"
    is_big = any(name.endswith("b)") for name in names)
    usual = {
        "endian": "big" if is_big else "little",
        "float_abi": "hard" if fpu != "none" and version_of(arch) >= 6 else "soft",
    }
    return Processor(fields, edits, usual)


def _number(architecture: str) -> int:
    return int(architecture[0]) if architecture[:1].isdigit() else 8


def _arch(version: int, listed: set[str], parts: list[str]) -> str:
    """The kernel calls an ARM11 architecture 7, and an Armv8 core in a 32-bit system v7."""
    if version < 4:
        raise ValueError("no compiler still builds for this processor, which is before Armv4")
    if eleven := [_ARM11[part] for part in parts if part in _ARM11]:
        return min(eleven)
    if version >= 8 or "crc32" in listed:
        return "armv8-a"
    if version == 7:
        return "armv7ve" if listed >= {"idiva", "idivt"} else "armv7-a"
    if version == 6:
        return "armv6"
    if version == 5:
        return "armv5te" if "edsp" in listed else "armv5t"
    return "armv4t" if "thumb" in listed else "armv4"


def _fpu(arch: str, listed: set[str]) -> str:
    if "vfp" not in listed:
        return "none"
    if version_of(arch) < 7 or not listed & {"vfpv3", "vfpv3d16", "vfpv4", "neon"}:
        return "vfpv2"
    if arch == "armv8-a":
        return "neon-fp-armv8" if "neon" in listed else "fp-armv8"
    version = "vfpv4" if "vfpv4" in listed else "vfpv3"
    if "neon" in listed:
        return "neon-vfpv4" if version == "vfpv4" else "neon"
    return version if "vfpd32" in listed else f"{version}-d16"
