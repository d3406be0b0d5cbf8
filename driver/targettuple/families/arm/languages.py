"""Arm as Go and Zig name it."""

from __future__ import annotations

from ...model.family import ZigTarget
from ...model.problem import Report
from ...model.target import Backend
from .fields import FEATURES, FPU_FEATURES, ArmTuple, profile_of, version_of

_VERSIONS = {"armv8-m.base": "v8m", "armv8-m.main": "v8m-main", "armv8.1-m.main": "v8.1m-main"}


def go(machine: ArmTuple, report: Report) -> dict[str, str]:
    version = min(version_of(machine.arch), 7)
    if machine.endian == "big" or version < 5 or profile_of(machine.arch) == "m":
        return {}
    # Its floating point needs double precision, and from Armv7 on, VFPv3.
    has_fpu = ("vfp3d16" if version == 7 else "vfp2") in machine.features
    return {"GOARCH": "arm", "GOARM": f"{version},{'hard' if has_fpu else 'soft'}float"}


def zig(machine: ArmTuple, backend: Backend) -> ZigTarget | None:
    state = "thumb" if profile_of(machine.arch) == "m" or machine.os == "windows" else "arm"
    version = _VERSIONS.get(machine.arch) or machine.arch.removeprefix("arm").replace("-", "")
    features = [f"+{version}"]
    if machine.thumb:
        features.append("+thumb-mode")
    # Zig's cores have less of an FPU than LLVM's, or more, so all of it is said.
    features += (f"-{name}" for name in FEATURES.foundations(FPU_FEATURES - machine.features))
    features += (f"+{name}" for name in FEATURES.roots(FPU_FEATURES & machine.features))
    suffix = "eabihf" if machine.float_abi == "hard" else "eabi"
    return ZigTarget(
        state + ("eb" if machine.endian == "big" else ""), suffix, None, tuple(features)
    )
