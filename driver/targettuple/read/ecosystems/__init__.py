"""Other ecosystems' names for a target. Each stands for a triple and a baseline.

A module here has `WHOSE`, for messages, and `read(text)`, which gives None for a name that is not
of its form and raises ValueError for one that is, and does not exist.
"""

from __future__ import annotations

from ...errors import remedy
from ...model.record import Record
from ...model.startup import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from ...model.values import Value

# What may come before a colon, and the module for each.
PREFIXES = {
    "debian": "debian",
    "oci": "go",
    "go": "go",
    "wheel": "wheels",
    "android": "android",
    "openwrt": "openwrt",
    "zig": "zig",
}


class Meaning(Record):
    triple: str
    baseline: Mapping[str, Value] = {}  # fields, which any flag or config overrides
    whose: str = ""
    toolchain: str = ""  # the profile that has the rest of its defaults


def meaning_of(text: str) -> Meaning | None:
    prefix, colon, name = text.rpartition(":")
    if colon:
        if prefix not in PREFIXES:
            raise ValueError(f"'{prefix}' is not an ecosystem; {remedy(prefix, PREFIXES)}")
        if found := _read(PREFIXES[prefix], name):
            return found
        raise ValueError(f"{prefix} has no such name; see `targettuple list names`")
    return next(filter(None, (_read(module, text) for module in _likely(text))), None)


def others_with(word: str) -> list[str]:
    """The prefixes under which a lone architecture is also a name."""
    return [prefix for prefix in ("debian", "android") if _read(prefix, word)]


def examples() -> list[str]:
    """All the names of those that have few, and one of each form for the rest."""
    from ...model.platforms import GO_PORTS
    from . import android, debian, openwrt

    tables = {"debian": debian.NAMES, "android": android.NAMES, "openwrt": openwrt.NAMES}
    return [
        *(f"{prefix}:{name}" for prefix, names in tables.items() for name in names),
        *(f"{system}/{arch}" for system, arches in GO_PORTS.items() for arch in arches.split()),
        *("linux/arm/v6", "linux/amd64/v3", "manylinux_2_28_aarch64", "musllinux_1_2_armv7l"),
        *("macosx_14_0_arm64", "win_amd64", "aarch64-linux-gnu.2.28", "zig:mips-linux-musleabi"),
    ]


def _likely(text: str) -> tuple[str, ...]:
    if "/" in text:
        return ("go",)
    if "." in text and "-" in text:
        return ("zig",)
    return "debian", "android", "wheels", "openwrt", "zig"


def _read(module: str, name: str) -> Meaning | None:
    reader = import_module(f"{__name__}.{module}")
    found: Meaning | None = reader.read(name)
    return found and found.replace(whose=reader.WHOSE)
