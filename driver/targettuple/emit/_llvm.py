"""What the formats for LLVM's tools share."""

from __future__ import annotations

from ..errors import TargetError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Backend, Target


def backend_for(tool: str, target: Target, warnings: list[str]) -> Backend:
    """The backend options, with a warning for all that `tool` will not be told."""
    if target.backend is None:
        raise TargetError(*(f"there are no options for {tool}: {loss}" for loss in target.losses))
    warnings += target.losses
    warn_of_unmodelled(tool, target, warnings)
    return target.backend


def warn_of_unmodelled(tool: str, target: Target, warnings: list[str]) -> None:
    if target.unmodelled:
        warnings.append(f"the options for {tool} leave out {' '.join(target.unmodelled)}")
