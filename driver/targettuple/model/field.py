"""One row declares a field: its values, the flags that set it and what LLVM is told."""

from __future__ import annotations

from ..errors import remedy
from .record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Mapping
    from typing import TypeAlias

    Value: TypeAlias = str | int | bool | None

# In `Field.flags`: the flag carries its own value, as `-mabi=` does.
GIVEN = "<given>"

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


def numbers_of(release: str | None) -> list[int]:
    """A version as at least three numbers."""
    return (
        [*map(int, release.split(".")), 0, 0, 0][:4] if release and release != "null" else [0] * 4
    )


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


def split_flag(flag: str) -> tuple[str, str]:
    """A flag's name, as the tables have it, and its value."""
    if flag.startswith("-G"):
        return "-G", flag[2:].removeprefix("=")
    key, equals, given = flag.partition("=")
    return key + equals, given


class Field(Record):
    """A field of the tuple or, with `kept=False`, a request that completion turns into fields."""

    name: str
    doc: str
    values: Collection[str] | Callable[[str], Value] = boolean
    flags: Mapping[str, Value] = {}
    default: Value = None
    aliases: Mapping[str, Value] = {}
    nullable: bool = False
    # The value is case-blind, and may be followed by modifiers, as in `cortex-m33+nodsp`.
    modifiable: bool = False
    separator: str = "+"
    kept: bool = True
    # Clang ignores a flag's bad value here, so it draws a warning instead of an error.
    lenient: bool = False
    # Another field whose flags clang counts in the same group, so that the last of either wins.
    rival: str = ""
    # Objects that differ in this field do not work together.
    links: bool = False
    # By value: LLVM's features and options, and options for cc1 or llc alone.
    # Under GIVEN, a template for any other value.
    features: Mapping[Value, str] = {}
    llvm: Mapping[Value, str] = {}
    cc1: Mapping[Value, str] = {}
    llc: Mapping[Value, str] = {}

    def parse(self, given: Value) -> Value:
        """The canonical form of `given`. A ValueError holds the remedy."""
        if given is None and self.nullable:
            return None
        values = self.values
        text = given if type(given) is str else show(given)
        if self.modifiable:
            text = text.lower().partition(self.separator)[0]
        if text in self.aliases:
            return self.aliases[text]
        if callable(values):
            return None if text == "null" and self.nullable else values(text)
        if text in values:
            return text
        # A config's values are folded to lower case, and a few names, such as zEC12, are not.
        if twin := next((value for value in values if value.lower() == text), None):
            return twin
        if text == "null" and self.nullable:
            return None
        spellings = [*values, *self.aliases]
        raise ValueError(remedy(text, spellings, f"see `targettuple list {self.name}s`"))


def switch(name: str, doc: str, flag: str, default: bool = False, **more: object) -> Field:
    """A boolean field set by a flag such as `-mxgot` and cleared by `-mno-xgot`."""
    flags = {flag: True, f"{flag[:2]}no-{flag[2:]}": False}
    return Field(name, doc, boolean, flags, default).replace(**more)
