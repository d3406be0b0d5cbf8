"""The processor families. Each is a folder, loaded only when a target needs it."""

from __future__ import annotations

from .. import lazy
from ..errors import nearest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.family import Family

# How each family's architecture names begin. The first match wins.
_PREFIXES = {
    "mips": ("mips", "xc32"),
    "aarch64": ("aarch64", "arm64"),
    "arm": ("arm", "thumb", "xscale", "iwmmxt"),
    "riscv": ("riscv",),
    "x86": ("x86", "amd64", *(f"i{generation}86" for generation in range(3, 10))),
}
NAMES = tuple(_PREFIXES)
_EXAMPLES = "mips mipsel mips64 mips64el aarch64 arm armv7a thumbv7m riscv32 riscv64 x86_64 i686"


def load(name: str) -> Family:
    family: Family = lazy.module(f"{__name__}.{name}").FAMILY
    return family


def load_all() -> list[Family]:
    return [load(name) for name in NAMES]


def family_of_arch(word: str) -> Family | None:
    for name, prefixes in _PREFIXES.items():
        if word.startswith(prefixes):
            return load(name)
    return None


def knows_arch(word: str) -> bool:
    family = family_of_arch(word)
    return bool(family and family.read_arch(word, ""))


def unknown_arch(word: str) -> str:
    close = nearest(word, _EXAMPLES.split(), 0.7)
    hint = f"did you mean '{close}'?" if close else "see `targettuple list triples`"
    return f"'{word}' is not an architecture that targettuple knows; {hint}"
