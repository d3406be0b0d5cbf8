"""clang-cl's dialect, which is also cl's. Each option becomes clang's own, or a build flag."""

from __future__ import annotations

import os

from . import bare_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

ARCH = "/arch="  # how a family's rows spell /arch:
# These are the same in both of clang's drivers.
SHARED = ("-m", "-Xclang", "-fms-compatibility-version=", "-fmsc-version=", "--")
_CONVENTIONS = {"Gr": "fastcall", "Gz": "stdcall", "Gv": "vectorcall", "Gregcall": "regcall"}
_TAKE_A_WORD = frozenset(
    "D U I FI Fo: Fe: Fi: Fp: Tc Tp imsvc external:I o sourceDependencies vctoolsdir AI FU "
    "vctoolsversion winsdkdir winsdkversion winsysroot diasdkdir ifcOutput reference".split()
)


def usual_triple(compiler: str, is_arm64ec: bool) -> str:
    from .aliases import VISUAL_STUDIO

    folder = os.path.basename(os.path.dirname(compiler.replace("\\", "/"))).lower()
    return f"{'arm64ec' if is_arm64ec else VISUAL_STUDIO.get(folder, 'x86_64')}-pc-windows-msvc"


def is_option(word: str) -> bool:
    """/Users/me/a.c is a file, and /Foa.obj an option."""
    is_path = word[:1] == "/" and "/" in word[1:] and not word.startswith(("/D", "/I", "/F", "/T"))
    if is_path and ":" not in word and bare_words.is_input(word):
        return False
    return word.startswith(("/", "-"))


def target_flag(word: str) -> str | None:
    """As clang's own driver spells it."""
    option, _, value = word[1:].partition(":")
    if option in _CONVENTIONS:
        return f"-fdefault-calling-conv={_CONVENTIONS[option]}"
    if option.startswith("Zp") and (option[2:] or "1").isdigit():
        return f"-fpack-struct={option[2:] or 1}"
    return {"J": "-funsigned-char", "tune": f"-mtune={value}", "arch": ARCH + value}.get(option)


def build_flag(word: str, rest: Iterator[str]) -> tuple[str, ...]:
    if word[1:] == "link":
        return word, *rest
    return (word, next(rest, "")) if word[1:] in _TAKE_A_WORD else (word,)
