"""Hold a target flag against what the compilers take: refuse a slip, and warn of a rejection."""

from __future__ import annotations

from .. import families
from ..errors import TargetError, nearest, remedy
from ..model.field import split_flag
from ..model.machine import TargetTuple
from ..model.platforms import group_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.compiler import Compiler
    from ..model.draft import Draft
    from ..model.family import AnyFamily
    from ..model.origin import Origin


def vet(draft: Draft, compiler: Compiler, origin: Origin, is_modelled: bool) -> None:
    """`compiler` is the toolchain's own."""
    family = draft.family
    if not is_modelled:
        if all(known.is_known or not family.has_compiler(known) for known in family.compilers()):
            _require_known(family, origin)
        else:
            draft.warnings.append(f"the effect of {origin.text} on {family.name} is not modelled")
        _require_its_system(draft, compiler, origin)
    if compiler.is_known and (objection := _objection(family, compiler, origin)):
        draft.warnings.append(f"{compiler.title} {objection}")


def _require_its_system(draft: Draft, compiler: Compiler, origin: Origin) -> None:
    systems, system = (
        compiler.takes.only_for.get(split_flag(origin.flag)[0]),
        draft.get(TargetTuple.os),
    )
    if systems and group_of(system) not in systems:
        if not any(
            c.heeds(origin.flag) for c in draft.family.compilers() if c.dialect != compiler.dialect
        ):
            raise TargetError(
                f"{origin.text} is a flag for {' and '.join(sorted(systems))}; remove it"
            )
        draft.warnings.append(f"{compiler.title} does not take {origin.text} on this system")


def _objection(family: AnyFamily, compiler: Compiler, origin: Origin) -> str | None:
    flag = origin.flag
    if not compiler.heeds(flag):
        verdict = "ignores" if compiler.ignores(flag) else "does not take"
        return f"{verdict} {origin.text} for {family.name}"
    key, given = split_flag(flag)
    name = given if given in family.cpus else given.partition("+")[0]
    if key in compiler.takes.values:
        if not compiler.has_value(key, given) and not compiler.has_value(key, name):
            close = nearest(given, compiler.takes.values[key])
            hint = f"; its nearest is {key}{close}" if close else ""
            return f"does not take {origin.text} for {family.name}{hint}"
        return None
    rows = {row.name for row in family.flags.get(key, ())}
    is_known = name in compiler.takes.cpus or name in compiler.takes.tunings
    if name in family.cpus and rows & {"cpu", "tune"} and not is_known:
        return f"does not know the CPU in {origin.text}"
    return None


def _require_known(family: AnyFamily, origin: Origin) -> None:
    flag = origin.flag
    key, given = split_flag(flag)
    if takers := [c for c in family.compilers() if c.heeds(flag) or c.ignores(flag)]:
        if not any(compiler.has_value(key, given) for compiler in takers):
            choices = sorted({value for compiler in takers for value in compiler.takes.values[key]})
            raise TargetError(
                f"{origin.text}: no compiler takes this value; {remedy(given, choices)}"
            )
        return
    owners = [
        other.name
        for other in families.load_all()
        if any(compiler.heeds(flag) for compiler in other.compilers())
    ]
    if owners:
        raise TargetError(
            f"{origin.text} is a flag for {', '.join(owners[:4])}, and the target is "
            f"{family.name}; remove it, or name another target"
        )
    known = (name for compiler in family.compilers() for name in compiler.takes.flags)
    close = nearest(key, {*family.flags, *family.feature_flags, *known}, 0.7)
    if close and close.endswith("=") and key.endswith("="):
        close += given
    hint = f"did you mean '{close}'?" if close else "add --help for this target's flags"
    raise TargetError(f"{origin.text}: no compiler knows this flag for {family.name}; {hint}")
