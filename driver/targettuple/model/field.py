"""One row declares a field: its type, its values, the flags that set it and what LLVM is told.

The row is also the field's key. `MipsTuple.nan` is the row, `draft[MipsTuple.nan]` its value in a
draft, and `machine.nan` its value in a tuple. The type checker knows the type of both.
"""

from __future__ import annotations

from ..errors import remedy
from .record import Generic
from .startup import lru_cache
from .values import boolean, show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Mapping
    from typing import Any, Never, Self, TypedDict, TypeVar, Unpack, overload

    from .values import Value

    T = TypeVar("T")
    Read = TypeVar("Read", covariant=True)

    class Options(TypedDict, total=False):
        """What a row may say besides its description, values and flags. See `Field`."""

        name: str
        default: Value
        aliases: Mapping[str, Value]
        nullable: bool
        separator: str
        respell: Callable[[str], str]
        lenient: bool
        links: bool
        advisory: bool
        since: int
        features: Mapping[Value, str]
        llvm: Mapping[Value, str]
        cc1: Mapping[Value, str]
        llc: Mapping[Value, str]
        rustc: Mapping[Value, str]


# In `Field.flags`: the flag carries its own value, as `-mabi=` does.
GIVEN = "<given>"


@lru_cache(4096)
def split_flag(flag: str) -> tuple[str, str]:
    """A flag's name, as the tables have it, and its value."""
    if flag.startswith("-G"):
        return "-G", flag[2:].removeprefix("=")
    key, equals, given = flag.partition("=")
    return key + equals, given


class Key(Generic["Read"]):
    """The name of something that can be read about a target, and its type."""

    def __init__(self, name: str = "") -> None:
        self.name = name

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return f"<{self.name}>"

    if TYPE_CHECKING:  # at run time, a tuple's own value hides its class's row

        @overload
        def __get__(self, instance: None, owner: type) -> Self: ...
        @overload
        def __get__(self, instance: object, owner: type) -> Read: ...
        def __get__(self, instance: object, owner: type) -> Any: ...
        def __set__(self, instance: object, value: Never) -> None: ...


class Fact(Key["T"]):
    """A key that can also be written. On its own it is no field, as with the group of an OS."""


class Field(Fact["T"]):
    """A field of a tuple, or a request such as `-m64` that completion turns into fields."""

    default: Value = None
    aliases: Mapping[str, Value] = {}
    nullable = False
    # What begins each modifier, where the value may have some, as in `cortex-m33+nodsp`.
    separator = ""
    # Undoes other ways to write a value, where they are too many for `aliases`.
    respell: Callable[[str], str] | None = None
    # Clang ignores a flag's bad value here, so it draws a warning instead of an error.
    lenient = False
    # Objects that differ in this field do not work together.
    links = False
    # It changes no ABI, so a compiler that has no flag for it gets a warning and not a refusal.
    advisory = False
    # The first version of the stored formats that has the field. Earlier ones mean its default.
    since = 1
    # By value: LLVM's features and options, and options for cc1 or llc alone.
    # Under GIVEN, a template for any other value.
    features: Mapping[Value, str] = {}
    llvm: Mapping[Value, str] = {}
    cc1: Mapping[Value, str] = {}
    llc: Mapping[Value, str] = {}
    rustc: Mapping[Value, str] = {}  # an option for its -C

    def __init__(
        self,
        doc: str,
        values: Collection[str] | Callable[[str], Value],
        flags: Mapping[str, Value] | None = None,
        **options: Unpack[Options],
    ) -> None:
        self.name = ""
        self.doc = doc
        self.values = values
        self.flags = flags or {}
        self.__dict__.update(options)

    def parse(self, given: object) -> Value:
        """The canonical form of `given`. A ValueError holds the remedy."""
        return _parse(self, given if type(given) is str else show(given))

    def parse_anew(self, text: str) -> Value:
        values = self.values
        if self.separator:
            text = text.lower().partition(self.separator)[0]
        text = self.respell(text) if self.respell else text
        if text in self.aliases:
            return self.aliases[text]
        if text == "null" and self.nullable:
            return None
        if callable(values):
            return values(text)
        if text in values:
            return text
        # A config's values are folded to lower case, and a few names, such as zEC12, are not.
        if twin := next((value for value in values if value.lower() == text), None):
            return twin
        spellings = [*values, *self.aliases]
        raise ValueError(remedy(text, spellings, f"see `targettuple list {self.name}s`"))


_parse = lru_cache(4096)(Field.parse_anew)


def switch(doc: str, flag: str, **options: Unpack[Options]) -> Field[bool]:
    """A field that is set by a flag such as `-mxgot`, and cleared by `-mno-xgot`."""
    options.setdefault("default", False)
    return Field(doc, boolean, {flag: True, f"{flag[:2]}no-{flag[2:]}": False}, **options)


class Facts:
    """What is known of a target so far, read and written through typed keys."""

    def __init__(self, values: dict[str, Any] | None = None) -> None:
        self.values: dict[str, Any] = {} if values is None else values

    def __getitem__(self, key: Key[T]) -> T:
        """The value of a key that is known to be there."""
        return self.values[key.name]  # type: ignore[no-any-return]

    def get(self, key: Key[T]) -> T | None:
        return self.values.get(key.name)

    def __contains__(self, key: Key[object]) -> bool:
        return key.name in self.values

    def __setitem__(self, key: Fact[T], value: T) -> None:
        self.values[key.name] = value
