"""Arguments for clang, which give the same target whatever its own defaults."""

from __future__ import annotations

from ._arguments import for_compiler, one_line
from ._llvm import require_backend

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Target


def arguments(target: Target, warnings: list[str]) -> list[str]:
    backend = require_backend("clang", target, warnings)
    # Its driver takes GNU with an unknown system for the Hurd.
    triple = backend.triple.replace("-unknown-unknown-gnu", "-unknown-none-gnu")
    return [f"--target={triple}", *for_compiler(target, "clang", warnings)]


def render(target: Target, warnings: list[str]) -> str:
    return one_line(arguments(target, warnings))
