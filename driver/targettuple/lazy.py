"""Import a module by name when it is first needed. `importlib` itself would slow a query."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Unlike sys.modules, this never holds a module that another thread is still running.
_loaded: dict[str, Any] = {}


def module(name: str) -> Any:
    if name not in _loaded:
        __import__(name)
        _loaded[name] = sys.modules[name]
    return _loaded[name]
