"""The kinds of value that a field can hold, each as a parser whose ValueError gives the remedy."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeAlias

    Value: TypeAlias = str | int | bool | None

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def boolean(text: str) -> bool:
    if text not in _TRUTH:
        raise ValueError("write true or false")
    return _TRUTH[text]


def number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise ValueError("write a whole number, such as 8")
    return int(text)


def word(text: str) -> str:
    """A free-form name. It is printed among unquoted arguments, so it must stay one plain word."""
    if not (text.isascii() and text.replace("_", "a").replace(".", "a").isalnum()):
        raise ValueError("use only letters, digits, '_' and '.'")
    return text


def version(text: str) -> str | None:
    """A dotted version without trailing zeros, so that 11 and 11.0.0 are one value."""
    try:
        numbers = [number(part) for part in text.split(".", 3)]
    except ValueError:
        raise ValueError("write numbers joined by dots, such as 13.1") from None
    while numbers and not numbers[-1]:
        numbers.pop()
    return ".".join(map(str, numbers)) or None


def msvc_version(text: str) -> str | None:
    """Dotted, or with the dots left out, as in _MSC_VER and _MSC_FULL_VER."""
    if text.isdigit() and len(text) > 2:
        text = f"{text[:-2]}.{text[-2:]}" if len(text) < 5 else f"{text[:2]}.{text[2:4]}.{text[4:]}"
    return version(".".join(text.split(".")[:3]))


def numbers_of(release: str | None) -> list[int]:
    """A version as four numbers."""
    if not release or release == "null":
        return [0, 0, 0, 0]
    return [*map(int, release.split(".")), 0, 0, 0][:4]


def show(value: object) -> str:
    """A value as a config file spells it."""
    if value is None:
        return "null"
    return str(value).lower() if isinstance(value, bool) else str(value)


def whole_number(*choices: int) -> Callable[[str], int]:
    """A parser for a field that holds one of a few numbers."""

    def parse(text: str) -> int:
        if text not in map(str, choices):
            raise ValueError(f"choices: {', '.join(map(str, choices))}")
        return int(text)

    return parse


def zig_word(name: str) -> str:
    """Zig's spelling of one of LLVM's CPUs or features."""
    return name.replace("-", "_").replace(".", "_")
