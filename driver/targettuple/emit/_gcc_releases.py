"""Where no release of GCC was named, spell a target for the oldest that can compile for it."""

from __future__ import annotations

from .. import families
from ..errors import TargetError
from ..families._spelling import compiler_of
from ..model.compiler import titled
from ._arguments import refuse
from ._dialects import goes_to
from ._options import of_the_tuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Target


def for_the_oldest_gcc(target: Target, warnings: list[str]) -> tuple[Target, list[str]]:
    """The target with that release in its toolchain, and the options."""
    if "gcc" in target.toolchain.releases:
        return target, _options(target, warnings)
    family, usual = families.load(target.tuple.family), compiler_of(target, "gcc")
    later = [
        target.replace(toolchain=target.toolchain.at_release("gcc", release))
        for release in family.releases("gcc")
        if release > usual.release
    ]
    refusals = []
    for candidate in sorted([target, *later], key=_left_out):
        own: list[str] = []
        try:
            words = _options(candidate, own)
        except TargetError as problem:
            refusals.append(problem)
            continue
        if candidate is not target:
            own.append(f"these options need {compiler_of(candidate, 'gcc').title} or later")
        elif own and later:
            own += _of_a_later_cpu(target)
        warnings += own
        return candidate, words
    raise refusals[-1]


def _options(target: Target, warnings: list[str]) -> list[str]:
    gcc = compiler_of(target, "gcc")
    refuse(gcc.title, families.load(target.tuple.family).gnu.rejected(target.tuple, gcc))
    return of_the_tuple(target, "gcc", warnings)


def _left_out(target: Target) -> int:
    return sum(not goes_to(compiler_of(target, "gcc"), target, flag) for flag in target.carried)


def _of_a_later_cpu(target: Target) -> list[str]:
    """An older GCC gives the same machine without the CPU's name, and only schedules worse."""
    cpu, family = target.tuple.cpu, families.load(target.tuple.family)
    having = family.releases_with("gcc", lambda gcc: family.is_cpu_of(gcc, cpu))
    if not having or family.is_cpu_of(compiler_of(target, "gcc"), cpu):
        return []
    return [f"{cpu} is in {titled('gcc', having)}; for its name, add --toolchain gcc-{having[0]}"]
