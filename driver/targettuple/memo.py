"""A bounded cache for pure functions. Importing `functools` for its own would slow a query."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar, TypeVarTuple

    Arguments = TypeVarTuple("Arguments")
    Result = TypeVar("Result")

_MOST_REMEMBERED = 4096


def remembered(function: Callable[[*Arguments], Result]) -> Callable[[*Arguments], Result]:
    results: dict[object, Result] = {}

    def recall(*arguments: *Arguments) -> Result:
        try:
            return results[arguments]
        except KeyError:
            pass
        if len(results) > _MOST_REMEMBERED:
            results.clear()
        result = results[arguments] = function(*arguments)
        return result

    recall.__doc__ = function.__doc__
    return recall
