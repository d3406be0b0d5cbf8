"""Go's `GOOS/GOARCH`, and OCI's platforms, which add one of Go's levels as a third part."""

from __future__ import annotations

from ...errors import remedy
from ...model.platforms import GO_PORTS
from . import Meaning

WHOSE = "the Go or OCI platform"

_ARM64_LEVELS = [f"v8.{n}" for n in range(1, 10)] + [f"v9.{n}" for n in range(1, 6)]
_POWER = {f"power{n}": {"cpu": f"pwr{n}"} for n in (8, 9, 10)}
# GOARCH -> (the triple's first part, and each level's baseline, with Go's default first).
_ARCHES: dict[str, tuple[str, dict[str, dict[str, str]]]] = {
    "386": ("i686", {"sse2": {"cpu": "pentium4"}, "softfloat": {"cpu": "pentium-mmx"}}),
    "amd64": (
        "x86_64",
        {"v1": {"cpu": "x86-64"}, **{f"v{n}": {"cpu": f"x86-64-v{n}"} for n in (2, 3, 4)}},
    ),
    "arm": (
        "arm",
        {
            "v7": {"arch": "armv7-a", "fpu": "vfpv3-d16"},
            "v6": {"arch": "armv6", "fpu": "vfpv2"},
            "v5": {"arch": "armv5te", "float_abi": "soft"},
            "v8": {"arch": "armv8-a"},
        },
    ),
    "arm64": (
        "aarch64",
        {
            **{level: {} for level in ("v8", "v8.0")},
            **{level: {"arch": "armv9-a"} for level in ("v9", "v9.0")},
            **{level: {"arch": f"arm{level}-a"} for level in _ARM64_LEVELS},
        },
    ),
    "loong64": ("loongarch64", {}),
    "mips": ("mips", {"": {"arch": "mips32"}}),
    "mipsle": ("mipsel", {"": {"arch": "mips32"}}),
    "mips64": ("mips64", {"": {"arch": "mips3"}}),
    "mips64le": ("mips64el", {"": {"arch": "mips3"}}),
    "ppc64": ("powerpc64", _POWER),
    "ppc64le": ("powerpc64le", _POWER),
    "riscv64": ("riscv64", {f"rva{n}u64": {"arch": f"rva{n}u64"} for n in (20, 22, 23)}),
    "s390x": ("s390x", {"": {"cpu": "z13"}}),
    "wasm": ("wasm32", {}),
}
# What container tools also take, and turn into Go's word.
_ALIASES = {"x86_64": "amd64", "x86-64": "amd64", "aarch64": "arm64", "i386": "386"}
_SYSTEMS = {
    "aix": "ibm-aix",
    "android": "linux-android",
    "darwin": "apple-macos",
    "illumos": "pc-solaris",
    "ios": "apple-ios",
    "js": "unknown-emscripten",
    "linux": "linux-gnu",
    "solaris": "pc-solaris",
    "windows": "w64-mingw32",  # as cgo has it
}


def read(text: str) -> Meaning | None:
    if "/" not in text:
        return None
    system, arch, variant, *more = *text.lower().split("/"), ""
    if system not in GO_PORTS or any(more):
        return None
    arch, ports = _ALIASES.get(arch, arch), GO_PORTS[system].split()
    if arch not in ports:
        raise ValueError(f"Go has no port of {system} to '{arch}'; {remedy(arch, ports)}")
    word, levels = _ARCHES[arch]
    level = f"v{variant}" if variant[:1].isdigit() else variant
    if level and level not in levels:
        hint = remedy(level, filter(None, levels), "remove it")
        raise ValueError(f"{arch} has no variant '{level}'; {hint}")
    baseline = levels[level] if level else next(iter(levels.values()), {})
    rest = _SYSTEMS.get(system, f"unknown-{system}")
    if (system, arch) == ("ios", "amd64"):
        rest += "-simulator"
    elif system == "android" and not level:
        return Meaning(f"armv7a-{rest}eabi" if arch == "arm" else f"{word}-{rest}")
    elif arch == "arm":
        rest += ("" if system == "linux" else "-") + ("eabi" if level == "v5" else "eabihf")
    elif arch.startswith("mips64"):
        rest += "abi64"
    return Meaning(f"{word}-{rest}", baseline)
