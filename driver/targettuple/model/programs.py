"""The names that compilers go by."""

from __future__ import annotations

from functools import lru_cache

DIALECTS = {
    **dict.fromkeys(("gcc", "g++"), "gcc"),
    **dict.fromkeys(("clang", "clang++", "cl"), "clang"),  # clang-cl's own words end at the door
    **dict.fromkeys(("cc", "c++"), ""),
}
WRAPPERS = ("ccache", "sccache", "distcc", "icecc")


@lru_cache(256)
def program_name(path: str) -> str:
    """The last part of a path from any system. Windows pays no heed to its case, or to `.exe`."""
    name = path.replace("\\", "/").rpartition("/")[2]
    return name.lower().removesuffix(".exe") if name.lower().endswith(".exe") else name


@lru_cache(256)
def split_program(path: str) -> tuple[str, str]:
    """The prefix and the program in a name such as /opt/bin/arm-none-eabi-gcc-12.exe."""
    parts = program_name(path).split("-")
    while parts[1:] and (parts[-1].replace(".", "").isdigit() or parts[-1] in ("posix", "win32")):
        parts.pop()
    return "-".join(parts[:-1]), parts[-1].rstrip("0123456789.")
