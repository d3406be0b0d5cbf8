"""Arguments for GCC, which give the same machine from any GCC of the family."""

from __future__ import annotations

from ._arguments import one_line
from ._command import Options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Target


def render(target: Target, warnings: list[str]) -> str:
    return one_line(Options(target, "gcc", warnings).words())
