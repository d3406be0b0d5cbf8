"""The names that compilers go by."""

from __future__ import annotations

DIALECTS = {"gcc": "gcc", "g++": "gcc", "clang": "clang", "clang++": "clang", "cc": "", "c++": ""}
WRAPPERS = ("ccache", "sccache", "distcc", "icecc")


def split_program(path: str) -> tuple[str, str]:
    """The prefix and the program in a name such as /opt/bin/arm-none-eabi-gcc-12.exe."""
    parts = path.replace("\\", "/").rpartition("/")[2].removesuffix(".exe").split("-")
    while parts[1:] and (parts[-1].replace(".", "").isdigit() or parts[-1] in ("posix", "win32")):
        parts.pop()
    return "-".join(parts[:-1]), parts[-1].rstrip("0123456789.")
