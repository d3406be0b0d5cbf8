"""Frozen records, as `dataclasses` would give without the time that importing it takes."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar, Self, dataclass_transform
    from typing import Generic as Generic
else:

    def dataclass_transform(**_):
        return lambda cls: cls

    class Generic:
        """Type arguments are only for the type checker, and importing `typing` is slow."""

        def __class_getitem__(cls, _):
            return cls


class Frozen:
    """A value that is equal to another of its class with the same attributes."""

    if not TYPE_CHECKING:  # a type checker that saw this would let any attribute be set

        def __setattr__(self, name, value):
            raise AttributeError(f"{type(self).__name__} is frozen")

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"{type(self).__name__} is frozen")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other.__dict__ == self.__dict__

    def __hash__(self) -> int:
        return hash(frozenset(self.__dict__.items()))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self.as_dict().items())
        return f"{type(self).__name__}({fields})"

    def as_dict(self) -> dict[str, Any]:
        return dict(self.__dict__)


@dataclass_transform(frozen_default=True)
class Record(Frozen):
    """An immutable value whose fields are its class's annotations."""

    if TYPE_CHECKING:  # at run time, an annotation here would count as a field
        _names: ClassVar[tuple[str, ...]]
        _defaults: ClassVar[dict[str, object]]  # in declared order, and `...` where there is none
        _required: ClassVar[int]

    def __init_subclass__(cls) -> None:
        cls._names = tuple(cls.__annotations__)
        cls._defaults = {name: vars(cls).get(name, ...) for name in cls._names}
        cls._required = sum(name not in vars(cls) for name in cls._names)

    def __init__(self, *values: object, **named: object) -> None:
        state, names, given = self.__dict__, self._names, len(values)
        if given < len(names):
            state.update(self._defaults)
        state.update(zip(names, values))  # noqa: B905 (a keyword would double its cost)
        if named or not self._required <= given <= len(names):
            self._check(given, named)
            state.update(named)

    def _check(self, given: int, named: dict[str, object]) -> None:
        kind, names = type(self).__name__, self._names
        if given > len(names):
            raise TypeError(f"{kind} has {len(names)} fields, and was given {given}")
        for name in named:
            if name not in names[given:]:
                raise TypeError(f"{kind} has no field '{name}', or was given it twice")
        for name in names[given : self._required]:
            if name not in named:
                raise TypeError(f"{kind} needs its field '{name}'")

    def replace(self, **changes: object) -> Self:
        """A copy with some fields changed."""
        copy = object.__new__(type(self))
        copy.__dict__.update(self.__dict__, **changes)
        if len(copy.__dict__) > len(self._names):
            self._check(0, copy.__dict__)
        return copy
