"""Arguments for GCC, which give the same target from any GCC of the family."""

from __future__ import annotations

from .. import families
from ..families._spelling import compiler_of
from ._arguments import for_compiler, one_line, refuse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Target


def arguments(target: Target, warnings: list[str]) -> list[str]:
    machine = target.tuple
    refuse("GCC", families.load(machine.family).gnu.rejected(machine, compiler_of(target, "gcc")))
    return for_compiler(target, "gcc", warnings)


def render(target: Target, warnings: list[str]) -> str:
    return one_line(arguments(target, warnings))
