"""Hold a target flag against what the compilers take: refuse a slip, and warn of a rejection."""

from __future__ import annotations

from .. import families
from ..errors import TargetError, nearest, remedy
from ..model.compiler import Lack
from ..model.field import split_flag
from ..model.machine import TargetTuple
from ..model.platforms import group_of, usual_object_format
from ..model.startup import lru_cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

    from ..model.compiler import Compiler
    from ..model.completion import Completion
    from ..model.draft import Draft
    from ..model.family import AnyFamily
    from ..model.origin import Origin
    from ..read.line import Line

_ONLY_FOR = {
    **dict.fromkeys(("-mwindows", "-mconsole", "-mdll", "-municode", "-mthreads"), "windows"),
    "-fapple-kext": "apple",
}


def vet(draft: Draft, compiler: Compiler, origin: Origin, is_modelled: bool) -> None:
    """`compiler` is the toolchain's own."""
    family = draft.family
    if not is_modelled:
        if family.is_questioned() or split_flag(origin.flag)[0] in compiler.takes.values:
            _require_known(family, compiler, origin)
        else:
            draft.warnings.append(f"the effect of {origin.text} on {family.name} is not modelled")
        _require_its_system(draft, compiler, origin)
    if compiler.is_known and (objection := _objection(family, compiler, origin.flag, origin.text)):
        having = family.releases_with(
            compiler.dialect, lambda other: not _objection(family, other, origin.flag, origin.text)
        )
        stops_it = not compiler.ignores(origin.flag)
        draft.lacks.append(Lack(origin.text, objection, having, stops_it))


def vet_for_assembler(draft: Completion, machine: TargetTuple) -> None:
    """Neither clang's assembler nor GNU's takes these elsewhere. A config may set the OS late."""
    family = draft.family
    for flag, *_ in draft.unmodelled:
        if flag == "-Wa,-mbig-obj" and machine.object_format != "coff":
            draft.problems.append(f"{flag} is a flag for Windows' COFF; remove it")
        if flag in ("-Wa,--trap", "-Wa,--break") and not family.front_end_options(flag):
            draft.problems.append(f"{flag}: the assembler for {family.name} has no such flag")


def vet_for_gcc(draft: Draft, gcc: Compiler, line: Line) -> None:
    """The flags that it has only when it is built for Windows, or for Apple's systems."""
    system = group_of(draft.get(TargetTuple.os))
    for word in (*(words[0] for words in line.build_flags), *(flag for flag, _ in line.flags)):
        if _ONLY_FOR.get(word, system) != system:
            draft.warnings.append(f"{gcc.title} does not take {word} on this system")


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


@lru_cache(4096)
def _objection(family: AnyFamily, compiler: Compiler, flag: str, typed: str) -> str | None:
    if not compiler.heeds(flag):
        verdict = "ignores" if compiler.ignores(flag) else "does not take"
        return f"{verdict} {typed} for {family.name}"
    key, given = split_flag(flag)
    is_modified = given not in family.cpus and given[-1:] != "+"
    name = given.partition("+")[0] if is_modified else given
    if key in compiler.takes.values:
        if not compiler.has_value(key, given) and not compiler.has_value(key, name):
            close = _stand_in(family, compiler, key, name)
            hint = f"; its nearest is {key}{close}" if close else ""
            return f"does not take {typed} for {family.name}{hint}"
        return None
    rows = {row.name for row in family.flags.get(key, ())}
    if name not in family.cpus or not rows & {"cpu", "tune"} or compiler.knows_cpu(name):
        return None
    # Clang reads only the last, so another release's CPU is judged once the tuple is known.
    if compiler.dialect == "clang" and family.releases_with("clang", lambda c: c.knows_cpu(name)):
        return None
    return f"does not know the CPU in {typed}"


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
        if any(compiler.heeds(flag) for compiler in family.every_compiler())
    ]


def _takers(family: AnyFamily, own: Compiler, flag: str) -> list[Compiler]:
    return [c for c in (own, *family.every_compiler()) if c.heeds(flag) or c.ignores(flag)]


def known_values(family: AnyFamily, own: Compiler, flag: str) -> Collection[str] | None:
    """The values that compilers take for a flag, or its own if one does. None if none knows it."""
    key, given = split_flag(flag)
    if own.heeds(flag) and own.has_value(key, given):
        return [given]
    takers = _takers(family, own, flag)
    if any(compiler.has_value(key, given) for compiler in takers):
        return [given]
    return sorted({value for compiler in takers for value in compiler.takes.values[key]}) or None


def known_flags(family: AnyFamily, own: Compiler) -> set[str]:
    of_compilers = (compiler.takes.flags for compiler in (own, *family.every_compiler()))
    return {*family.flags, *family.feature_flags}.union(*of_compilers)


def _is_anothers(family: AnyFamily, own: Compiler, flag: str) -> bool:
    """Whether it is another family's flag, which only another release lets pass here, unused."""
    takers = _takers(family, own, flag)
    is_unused = all(c.dialect == own.dialect and not c.heeds(flag) for c in takers)
    return is_unused and not own.ignores(flag) and bool(owners_of(flag))


def _require_known(family: AnyFamily, own: Compiler, origin: Origin) -> None:
    key, given = split_flag(origin.flag)
    if own.heeds(origin.flag) and own.has_value(key, given):
        return  # as most are, with no other compiler's tables loaded
    values = known_values(family, own, origin.flag)
    if values and not _is_anothers(family, own, origin.flag):
        if given not in values:
            nobody = family.no_compiler()
            raise TargetError(f"{origin.text}: {nobody} takes this value; {remedy(given, values)}")
        return
    if owners := owners_of(origin.flag):
        raise TargetError(
            f"{origin.text} is a flag for {', '.join(owners[:4])}, and the target is "
            f"{family.name}; remove it, or name another target"
        )
    close = nearest(key, known_flags(family, own), 0.7)
    if close and close.endswith("=") and key.endswith("="):
        close += given
    hint = f"did you mean '{close}'?" if close else "add --help for this target's flags"
    nobody = family.no_compiler()
    raise TargetError(f"{origin.text}: {nobody} knows this flag for {family.name}; {hint}")
