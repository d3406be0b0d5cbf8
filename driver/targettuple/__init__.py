"""Resolve cross-compilation targets from triples, compiler flags and config files.

>>> import targettuple
>>> targettuple.resolve("mips-linux-gnu -EL -mabi=n32").backend.triple
'mips64el-unknown-linux-gnuabin32'
"""

from .api import draft, freeze, function_target, render, resolve
from .errors import Error, TargetError, UsageError
from .model.draft import Draft
from .model.machine import BIG, LITTLE, TargetTuple
from .model.target import Backend, Function, Layout, Target
from .version import VERSION as __version__  # noqa: N811

__all__ = [
    "BIG",
    "LITTLE",
    "Backend",
    "Draft",
    "Error",
    "Function",
    "Layout",
    "Target",
    "TargetError",
    "TargetTuple",
    "UsageError",
    "__version__",
    "draft",
    "freeze",
    "function_target",
    "render",
    "resolve",
]
