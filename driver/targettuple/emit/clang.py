"""Arguments for clang, which give the same target whatever its own defaults."""

from __future__ import annotations

from ._arguments import for_compiler, one_line
from ._llvm import require_backend

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Target


def arguments(target: Target, warnings: list[str]) -> list[str]:
    require_backend("clang", target, warnings)
    return [f"--target={target.spellings.for_clang}", *for_compiler(target, "clang", warnings)]


def render(target: Target, warnings: list[str]) -> str:
    return one_line(arguments(target, warnings))
