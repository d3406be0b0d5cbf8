"""AArch64 as Go and Zig name it."""

from __future__ import annotations

from ...model.family import ZigTarget
from ...model.problem import Report
from ...model.target import Backend
from .fields import AArch64Tuple

_LAST_MINOR = {"8": 9, "9": 5}


def go(machine: AArch64Tuple, report: Report) -> dict[str, str]:
    if machine.endian == "big" or machine.ilp32:
        return {}
    if "neon" not in machine.features:
        report.problems.append("AArch64 without its FPU and NEON")
    major, _, minor = machine.arch.removeprefix("armv").partition("-")[0].partition(".")
    level, options = f"v{major}.{min(int(minor or 0), _LAST_MINOR[major])}", []
    if "lse" not in machine.features:  # every later level takes it for granted
        level = "v8.0"
    elif level == "v8.0":
        options.append("lse")
    if machine.features >= {"aes", "sha2"}:
        options.append("crypto")
    return {"GOARCH": "arm64", "GOARM64": ",".join([level, *options])}


def zig(machine: AArch64Tuple, backend: Backend) -> ZigTarget | None:
    if machine.ilp32 or machine.subarch:
        return None
    version = machine.arch.removeprefix("arm").replace("-", "")
    return ZigTarget(
        "aarch64_be" if machine.endian == "big" else "aarch64", features=(f"+{version}",)
    )
