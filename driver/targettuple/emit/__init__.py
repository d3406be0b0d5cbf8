"""Output formats. Each is one module whose pure `render(target, warnings)` returns its text."""

from __future__ import annotations

from ..errors import UsageError, remedy
from ..model.record import Record
from ..model.startup import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Target

FORMATS = {
    "text": "a summary to read",
    "json": "every fact, for programs",
    "yaml": "a config that gives this tuple under any toolchain",
    "tuple": "the tuple as one word, for --tuple",
    "cc1": "arguments for clang -cc1",
    "llc": "arguments for llc",
    "clang": "arguments for clang",
    "gcc": "arguments for GCC",
    "as": "arguments for GNU as",
    "ld": "arguments for GNU ld and lld",
    "rustc": "arguments for rustc",
    "zig": "arguments for zig cc",
    "qemu": "a qemu-user command",
    "ir": "the header of an LLVM module",
    "lit": "feature names for lit",
    "env": "shell exports",
    "make": "an include file for make",
    "cmake": "a CMake toolchain file",
    "meson": "a Meson cross file",
    "cargo": "a .cargo/config.toml",
    "go": "shell exports for go and cgo",
}
_MODULES = {"as": "gnu_as", "tuple": "one_word"}  # Python has a use for those names


class Output(Record):
    text: str
    warnings: tuple[str, ...]  # what the format cannot express


def check(name: str) -> None:
    if name not in FORMATS:
        raise UsageError(f"'{name}' is not a format; {remedy(name, FORMATS)}")


def render(target: Target, name: str) -> Output:
    check(name)
    warnings: list[str] = []
    text = import_module(f"{__name__}.{_MODULES.get(name, name)}").render(target, warnings)
    return Output(text, tuple(warnings))
