"""The platform tags of Python's wheels."""

from __future__ import annotations

from ...errors import remedy
from ...model.values import numbers_of
from . import Meaning, android

WHOSE = "the wheel tag"

_OLD_TAGS = {"manylinux1": "2_5", "manylinux2010": "2_12", "manylinux2014": "2_17"}
# How many numbers the release has in each kind of tag.
_NUMBERS = {"linux": 0, "android": 1, "manylinux": 2, "musllinux": 2, "macosx": 2, "ios": 2}
_WINDOWS = {"win32": "i686", "win_amd64": "x86_64", "win_arm64": "aarch64"}
# `{}` stands for the C library.
_LINUX = {
    "x86_64": Meaning("x86_64-linux-{}"),
    "i686": Meaning("i686-linux-{}", {"cpu": "i686"}),
    "aarch64": Meaning("aarch64-linux-{}"),
    "armv6l": Meaning("armv6-linux-{}eabihf", {"fpu": "vfpv2"}),
    "armv7l": Meaning("armv7a-linux-{}eabihf", {"fpu": "vfpv3-d16"}),
    "ppc64": Meaning("powerpc64-linux-{}"),
    "ppc64le": Meaning("powerpc64le-linux-{}"),
    "s390x": Meaning("s390x-linux-{}"),
    "riscv64": Meaning("riscv64-linux-{}", {"arch": "rv64gc"}),
    "loongarch64": Meaning("loongarch64-linux-{}"),
}
_APPLE = {
    "macosx": {arch: f"{arch}-apple-macos{{}}" for arch in ("arm64", "x86_64", "i386")},
    "ios": {
        "arm64_iphoneos": "arm64-apple-ios{}",
        "arm64_iphonesimulator": "arm64-apple-ios{}-simulator",
        "x86_64_iphonesimulator": "x86_64-apple-ios{}-simulator",
    },
}


def read(text: str) -> Meaning | None:
    """A wheel with several tags, joined by dots, must run on the oldest."""
    tags = text.lower().split(".")
    found = [meaning for tag in tags if (meaning := _read_one(tag))]
    if len(found) < len(tags):
        return None
    if len({meaning.triple for meaning in found}) > 1:
        raise ValueError("its tags are for several targets; give one")
    return min(found, key=lambda meaning: numbers_of(str(meaning.baseline.get("libc_version", 0))))


def _read_one(tag: str) -> Meaning | None:
    if tag in _WINDOWS:
        return Meaning(f"{_WINDOWS[tag]}-pc-windows-msvc")
    kind, _, rest = tag.partition("_")
    if kind in _OLD_TAGS:
        kind, rest = "manylinux", f"{_OLD_TAGS[kind]}_{rest}"
    if kind not in _NUMBERS or not rest:
        return None
    *numbers, arch = rest.split("_", _NUMBERS[kind])
    release = ".".join(numbers)
    if len(numbers) != _NUMBERS[kind] or not all(map(str.isdecimal, numbers)):
        raise ValueError(f"a {kind} tag has the system's release before the architecture")
    if kind in _APPLE:
        if arch in ("universal2", "universal", "intel"):
            raise ValueError(
                f"it is for several architectures; name one, as in {tag[: -len(arch)]}arm64"
            )
        return Meaning(_APPLE[kind][_among(arch, [*_APPLE[kind]])].format(release))
    if kind == "android":
        abis = {name.replace("-", "_"): meaning for name, meaning in android.NAMES.items()}
        return Meaning(abis[_among(arch, [*abis])].triple + release)
    meaning = _LINUX[_among(arch, [*_LINUX])]
    triple = meaning.triple.format("musl" if kind == "musllinux" else "gnu")
    return Meaning(triple, {**meaning.baseline, **({"libc_version": release} if release else {})})


def _among(arch: str, choices: list[str]) -> str:
    if arch not in choices:
        raise ValueError(f"such a wheel is never for '{arch}'; {remedy(arch, choices)}")
    return arch
