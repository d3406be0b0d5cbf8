"""Arguments for GNU as."""

from __future__ import annotations

from .. import families
from ..model.problem import Report
from ._arguments import one_line, refuse, warn_of_unmodelled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Target


def render(target: Target, warnings: list[str]) -> str:
    report = Report(warnings)
    words = families.load(target.tuple.family).gnu.assembler(target.tuple, target, report)
    refuse("GNU as", report.problems)
    # What a compiler was told to pass on to its assembler may be other than the tuple.
    warn_of_unmodelled("GNU as", target.unmodelled, warnings)
    return one_line(words)
