"""Zig's targets, `ARCH-OS[.VERSION][-ABI[.VERSION]]`. Their baselines are in the `zig` profile."""

from __future__ import annotations

from ... import families
from ...model.platforms import APPLE_SYSTEMS, SYSTEMS
from ...model.values import version
from . import Meaning

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.values import Value

WHOSE = "Zig's target"

_ARCHES = {"x86": "i386", "thumb": "arm", "thumbeb": "armeb"}
_SYSTEMS = {
    "freestanding": "none",
    "other": "none",
    "illumos": "solaris",
    "maccatalyst": "ios",
    "visionos": "xros",
    "wasi": "wasip1",
}
_ABIS = ("gnu", "musl", "android", "msvc", "ohos", "itanium", "simulator", "none", "eabi")
# The architectures on which Zig's ABI names the float ABI, as LLVM's does on Arm alone.
_WITH_EABI = ("arm", "thumb", "mips", "powerpc", "csky")


def read(text: str) -> Meaning | None:
    arch, system, abi, *more = *text.split("-"), "", ""
    (system, _, releases), (abi, _, release) = system.partition("."), abi.partition(".")
    if arch == "native" or system == "native":
        raise ValueError("Zig would ask the machine that it runs on; name the target")
    word = _ARCHES.get(arch, arch)
    is_zigs = system in (*_SYSTEMS, *SYSTEMS) and not any(more) and families.knows_arch(word)
    if not is_zigs or (abi and not abi.startswith(_ABIS)):
        return None
    has_eabi = arch.startswith(_WITH_EABI) and "64" not in arch
    abi = abi or _usual_abi(arch, system, has_eabi)
    baseline: dict[str, Value] = {"thumb": True} if arch.startswith("thumb") else {}
    for field, number in (("os_version", releases.partition("...")[0]), ("libc_version", release)):
        if number:
            baseline[field] = version(number)
    if system == "windows" and abi.startswith("gnu"):  # where floats have one convention
        abi = "gnu"
    elif has_eabi and "eabi" in abi and abi != "androideabi":
        baseline["float_abi"] = "hard" if abi.endswith("hf") else "soft"
        abi = abi if word.startswith("arm") else abi.partition("eabi")[0]
    if system == "maccatalyst":
        abi = "macabi"
    elif system == "wasi" or abi == "none":
        abi = ""
    system = _SYSTEMS.get(system, system)
    vendor = "apple" if system in APPLE_SYSTEMS else "unknown"
    return Meaning("-".join(filter(None, (word, vendor, system, abi))), baseline, toolchain="zig")


def _usual_abi(arch: str, system: str, has_eabi: bool) -> str:
    if system == "windows":
        return "gnu"
    if system == "linux" and has_eabi:
        return "musleabihf"
    if system == "linux":
        return "muslabi64" if arch.startswith("mips64") else "musl"
    if has_eabi:
        is_soft = _SYSTEMS.get(system) == "none" or system in ("netbsd", "openbsd")
        return "eabi" if is_soft else "eabihf"
    return ""
