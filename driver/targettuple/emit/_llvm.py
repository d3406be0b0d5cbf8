"""What the formats for LLVM's tools share."""

from __future__ import annotations

from ..errors import TargetError
from ._arguments import warn_of_unmodelled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Backend, Target


def require_backend(tool: str, target: Target, warnings: list[str]) -> Backend:
    if target.backend is None:
        raise TargetError(*(f"there are no options for {tool}: {loss}" for loss in target.losses))
    warnings += target.losses
    return target.backend


def backend_for(tool: str, target: Target, warnings: list[str]) -> Backend:
    """The backend options, with a warning for all that `tool` will not be told."""
    backend = require_backend(tool, target, warnings)
    warn_of_unmodelled(tool, target.unmodelled, warnings)
    return backend
