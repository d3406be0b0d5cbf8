"""What a query needs of `functools` and `importlib`, which would add a tenth to its time."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from functools import lru_cache as lru_cache
    from types import ModuleType
else:
    from _functools import _lru_cache_wrapper

    def lru_cache(maxsize):
        return lambda function: _lru_cache_wrapper(function, maxsize, False, lambda *info: info)


def import_module(name: str) -> ModuleType:
    __import__(name)
    return sys.modules[name]
