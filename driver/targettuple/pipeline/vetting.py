"""Hold a target flag against what the compilers take: refuse a slip, and warn of a rejection."""

from __future__ import annotations

from .. import families
from ..errors import TargetError, nearest, remedy
from ..model.compiler import NEITHER
from ..model.field import split_flag
from ..model.machine import TargetTuple
from ..model.platforms import group_of, usual_object_format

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
            _require_known(family, [compiler, *family.compilers()], origin)
        else:
            draft.warnings.append(f"the effect of {origin.text} on {family.name} is not modelled")
        _require_its_system(draft, compiler, origin)
    if compiler.is_known and (objection := _objection(family, compiler, origin)):
        draft.warnings.append(f"{compiler.title_of_lists} {objection}")


def _require_its_system(draft: Draft, compiler: Compiler, origin: Origin) -> None:
    key, system = split_flag(origin.flag)[0], draft.get(TargetTuple.os)
    is_elf = (draft.get(TargetTuple.object_format) or usual_object_format(system or "")) == "elf"
    if key == "-mtls-dialect=" and compiler.dialect == "clang" and not is_elf:
        raise TargetError(f"{origin.text} is a flag for ELF; remove it")
    systems = compiler.takes.only_for.get(key)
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
            close = _stand_in(family, compiler, key, name)
            hint = f"; its nearest is {key}{close}" if close else ""
            return f"does not take {origin.text} for {family.name}{hint}"
        return None
    rows = {row.name for row in family.flags.get(key, ())}
    is_known = name in compiler.takes.cpus or name in compiler.takes.tunings
    if name in family.cpus and rows & {"cpu", "tune"} and not is_known:
        return f"does not know the CPU in {origin.text}"
    return None


def _stand_in(family: AnyFamily, compiler: Compiler, key: str, name: str) -> str | None:
    """A value that the compiler takes. For a CPU, the largest whose code that CPU can run."""
    choices = compiler.takes.values[key]
    if name not in family.cpus:
        return nearest(name, choices)
    wanted = family.cpu(name)
    others = {n: family.cpu(n, compiler) for n in sorted(choices & family.cpus.keys())}
    lesser = {
        other: len(cpu.features)
        for other, cpu in others.items()
        if cpu.arch == wanted.arch and cpu.features <= wanted.features
    }
    return max(lesser, key=lesser.__getitem__, default=None)


def owners_of(flag: str) -> list[str]:
    """The families for which some compiler heeds a flag."""
    return [
        family.name
        for family in families.load_all()
        if any(compiler.heeds(flag) for compiler in family.compilers())
    ]


def _require_known(family: AnyFamily, compilers: list[Compiler], origin: Origin) -> None:
    flag = origin.flag
    key, given = split_flag(flag)
    if takers := [c for c in compilers if c.heeds(flag) or c.ignores(flag)]:
        if not any(compiler.has_value(key, given) for compiler in takers):
            choices = sorted({value for compiler in takers for value in compiler.takes.values[key]})
            raise TargetError(
                f"{origin.text}: {NEITHER} takes this value; {remedy(given, choices)}"
            )
        return
    if owners := owners_of(flag):
        raise TargetError(
            f"{origin.text} is a flag for {', '.join(owners[:4])}, and the target is "
            f"{family.name}; remove it, or name another target"
        )
    known = (name for compiler in compilers for name in compiler.takes.flags)
    close = nearest(key, {*family.flags, *family.feature_flags, *known}, 0.7)
    if close and close.endswith("=") and key.endswith("="):
        close += given
    hint = f"did you mean '{close}'?" if close else "add --help for this target's flags"
    raise TargetError(f"{origin.text}: {NEITHER} knows this flag for {family.name}; {hint}")
