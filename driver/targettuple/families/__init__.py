"""The processor families, each loaded only when a target needs it.

A deep family is a folder of its own. The rest are rows in `simple`.
"""

from __future__ import annotations

from .. import lazy
from ..errors import nearest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..model.family import Family

# How each deep family's architecture names begin. The first match wins.
_PREFIXES = {
    "mips": ("mips", "xc32", "pic32"),
    "aarch64": ("aarch64", "arm64"),
    "arm": ("arm", "thumb", "xscale", "iwmmxt"),
    "riscv": ("riscv",),
    "x86": ("x86", "amd64", *(f"i{generation}86" for generation in range(3, 10))),
}
_ELF_MACHINES = {
    8: "mips",
    10: "mips",
    40: "arm",
    183: "aarch64",
    243: "riscv",
    3: "x86",
    6: "x86",
    62: "x86",
}
DEEP = tuple(_PREFIXES)
_EXAMPLES = "mips mipsel mips64 mips64el aarch64 arm armv7a thumbv7m riscv32 riscv64 x86_64 i686"

_loaded: dict[str, Family] = {}


def _simple_rows() -> Any:
    return lazy.module(f"{__name__}.simple.rows")


def names() -> tuple[str, ...]:
    return (*DEEP, *_simple_rows().ROWS)


def load(name: str) -> Family:
    if name not in _loaded:
        folder = lazy.module(f"{__name__}.{name if name in DEEP else 'simple'}")
        _loaded.setdefault(name, folder.FAMILY if name in DEEP else folder.load(name))
    return _loaded[name]


def load_all() -> list[Family]:
    return [load(name) for name in names()]


def name_for_arch(word: str) -> str | None:
    """The family that an architecture's name would belong to. No family is loaded."""
    for name, prefixes in _PREFIXES.items():
        if word.startswith(prefixes):
            return name
    return _simple_rows().WORDS.get(word, (None,))[0]  # type: ignore[no-any-return]


def name_for_machine(machine: int) -> str | None:
    """The family of an ELF header's e_machine."""
    if machine in _ELF_MACHINES:
        return _ELF_MACHINES[machine]
    return next(
        (name for name, row in _simple_rows().ROWS.items() if machine in row.machines), None
    )


def family_of_arch(word: str) -> Family | None:
    name = name_for_arch(word)
    return load(name) if name else None


def knows_arch(word: str) -> bool:
    family = family_of_arch(word)
    return bool(family and family.read_arch(word, ""))


def unknown_arch(word: str) -> str:
    close = nearest(word, [*_EXAMPLES.split(), *_simple_rows().WORDS], 0.7)
    hint = f"did you mean '{close}'?" if close else "see `targettuple list triples`"
    return f"'{word}' is not an architecture that targettuple knows; {hint}"
