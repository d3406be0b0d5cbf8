"""The names that compilers go by."""

from __future__ import annotations

from .startup import lru_cache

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


def release_in_name(path: str) -> int | None:
    """The 14 of `aarch64-linux-gnu-gcc-14`, or of `gcc-14.2.0`."""
    name = program_name(path)
    after = name.rpartition(split_program(path)[1])[2].lstrip("-")
    major = after.partition("-")[0].partition(".")[0]
    return int(major) if major.isdecimal() and len(major) <= 2 else None
