"""`list`: what is valid for a target, and what is installed."""

from __future__ import annotations

from .. import emit, families
from ..errors import Error, UsageError, remedy
from ..model.compiler import TITLES, Compiler, titled
from ..model.draft import Draft
from ..model.family import AnyFamily
from ..model.machine import TargetTuple
from ..model.origin import COMMAND_LINE, Origin
from ..model.toolchain import Toolchain
from ..model.values import show
from ..pipeline.assemble import assemble, choose_toolchain
from ..pipeline.freeze import freeze
from ..read import documents, places
from ..read.line import Line
from ..read.triple import read_triple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence

    Row = tuple[bool, str, str]  # whether it is in use, its name and its description

_LISTED = Origin("api", "list", 2 * COMMAND_LINE)


def listing(what: str, line: Line) -> list[str]:
    if what not in SUBJECTS:
        raise UsageError(f"there is no list of '{what}'; {remedy(what, SUBJECTS)}")
    rows = list(SUBJECTS[what](line))
    width = max((len(name) for _, name, _ in rows), default=0)
    return [f"{'*' if on else ' '} {name:<{width}}  {text}".rstrip() for on, name, text in rows]


def _choices(line: Line, field: str, describe: Callable[[Draft, str], str]) -> Iterator[Row]:
    """The values of a field that give a target with the rest of the line."""
    draft, toolchain = assemble(line)
    current = freeze(draft, toolchain).tuple
    spec = draft.family.fields.get(field)
    if spec is None or callable(spec.values):
        raise UsageError(
            f"{current.family} has no list of {field}s; see `targettuple list features`"
        )

    def gives(name: str) -> bool:
        return _gives(draft.copy().set(spec, name, _LISTED), toolchain)

    groups = _alike_cpus(draft, toolchain) if field == "cpu" else [[name] for name in spec.values]
    # Trying every CPU would take longer than all the rest. A group stands with its two ends.
    valid = (
        name
        for group in groups
        for name in (group if all(map(gives, {group[0], group[-1]})) else filter(gives, group))
    )
    for name in sorted(valid):
        yield name == current.value_of(spec), name, describe(draft, name)


def _alike_cpus(draft: Draft, toolchain: Toolchain) -> list[list[str]]:
    """Those that one architecture and one compiler have, each from the poorest to the richest."""
    family, compiler = draft.family, toolchain.compiler(draft.family)
    groups: dict[object, list[str]] = {name: [name] for name in draft.cpus}
    for name in sorted(family.cpus, key=lambda name: len(family.cpu(name).features)):
        refused = compiler.takes.refused_cpus.get(name)
        groups.setdefault((family.cpus[name][0], compiler.knows_cpu(name), refused), []).append(
            name
        )
    return list(groups.values())


def _gives(draft: Draft, toolchain: Toolchain) -> bool:
    try:
        freeze(draft, toolchain)
    except Error:
        return False
    return True


def _describe_cpu(draft: Draft, name: str) -> str:
    family = draft.family
    cpu = draft.cpus.get(name) or family.cpu(name)
    parts = ["" if cpu.arch == name else cpu.arch, *family.features.roots(cpu.features)]
    if name in draft.cpus:
        parts.append("(from the config or profile)")
    else:
        parts.append(_since(family, lambda compiler: family.is_cpu_of(compiler, name)))
    return " ".join(filter(None, parts))


def _since(
    family: AnyFamily, has: Callable[[Compiler], bool], dialects: Iterable[str] = TITLES
) -> str:
    """Which releases have something, unless all of the bundled ones do."""
    parts = []
    for dialect in dialects:
        every, having = family.releases(dialect), family.releases_with(dialect, has)
        if having and having != every:
            is_kept = having == every[-len(having) :]
            parts.append(
                f"since {titled(dialect, having[:1])}"
                if is_kept
                else f"in {titled(dialect, having)}"
            )
        elif every and not having:
            parts.append(f"not in {titled(dialect, every)}")
    return f"({'; '.join(parts)})" if parts else ""


def _feature_since(family: AnyFamily, name: str) -> str:
    """GCC's tables have a feature only where a flag or an extension of that name turns it on."""
    alone = {name: True}
    flags = [flag for flag, changes in family.feature_flags.items() if changes == alone]

    def has(compiler: Compiler) -> bool:
        if compiler.dialect == "clang":
            return name not in compiler.takes.lacks
        return name in compiler.takes.extensions or any(map(compiler.heeds, flags))

    return _since(family, has, TITLES if family.releases_with("gcc", has) else ["clang"])


def _describe_arch(draft: Draft, name: str) -> str:
    return _since(draft.family, lambda clang: name not in clang.takes.lacks, ["clang"])


def _describe(field: str) -> Callable[[Draft, str], str]:
    def describe(draft: Draft, name: str) -> str:
        values = draft.family.fields[field].values
        return str(values[name]) if isinstance(values, dict) else ""

    return describe


def _features(line: Line) -> Iterator[Row]:
    draft, toolchain = assemble(line)
    family, machine = draft.family, freeze(draft, toolchain).tuple
    with_all = draft.copy()
    with_all.change(dict.fromkeys(family.features.rows, True), _LISTED)
    takes_all = _gives(with_all, toolchain)

    def is_taken(name: str) -> bool:
        if takes_all or name in machine.features:
            return True
        # Where the architecture is only a list of features, the tuple alone can say yes.
        if family.arch_lists_features and _is_valid_with(machine, name, toolchain):
            return True
        return _gives(draft.copy().turn(name, True, _LISTED), toolchain)

    for name in filter(is_taken, family.features.rows):
        text = f"{family.features.description(name)} {_feature_since(family, name)}"
        yield name in machine.features, name, text.strip()


def _is_valid_with(machine: TargetTuple, feature: str, toolchain: Toolchain) -> bool:
    family = families.load(machine.family)
    larger = type(machine)(vars(machine), family.completed(machine, machine.features | {feature}))
    clang = toolchain.compiler(family, "clang")
    return not any(family.validate(larger)) and not any(family.llvm_conflicts(larger, clang))


def _fields(line: Line) -> Iterator[Row]:
    draft, toolchain = assemble(line)
    current = freeze(draft, toolchain).tuple.as_dict()
    for name in draft.family.defaults:
        yield False, f"{name}: {show(current[name])}", draft.family.fields[name].doc


def _files(kind: str, in_use: Sequence[str]) -> Iterator[Row]:
    for name, path in sorted(places.available(kind).items()):
        try:
            data = {} if path.endswith(".cfg") else documents.load(kind, path).data
            description = data.get("description", "")
        except Error as problem:
            description = f"unreadable: {problem.args[0]}"
        is_bundled = path.startswith(places.BUNDLED)
        yield name in in_use, name, description if is_bundled else f"{description} ({path})"


def _toolchains(line: Line) -> Iterator[Row]:
    return _files("toolchain", [choose_toolchain(line, [], []).name])


def _parts(line: Line) -> Iterable[Row]:
    from ..read.parts import series

    cores: dict[str, list[str]] = {}
    for name, core in sorted(series()):
        cores.setdefault(name, []).append(core)
    return [(False, name, ", ".join(some)) for name, some in cores.items()]


def _names(line: Line) -> Iterator[Row]:
    from ..read.ecosystems import examples

    for name in examples():
        yield False, name, "-".join(read_triple(name).parts)


def _triples(line: Line) -> Iterable[Row]:
    only = line.triple and read_triple(line.triple).family
    owners = ((triple, read_triple(triple).family) for triple in families.known_triples())
    return [(False, triple, family) for triple, family in owners if only in (None, family)]


SUBJECTS: dict[str, Callable[[Line], Iterable[Row]]] = {
    "cpus": lambda line: _choices(line, "cpu", _describe_cpu),
    "archs": lambda line: _choices(line, "arch", _describe_arch),
    "abis": lambda line: _choices(line, "abi", _describe("abi")),
    "fpus": lambda line: _choices(line, "fpu", _describe("fpu")),
    "features": _features,
    "fields": _fields,
    "targets": lambda line: _files("target", line.configs),
    "parts": _parts,
    "names": _names,
    "toolchains": _toolchains,
    "triples": _triples,
    "formats": lambda _: ((False, name, text) for name, text in emit.FORMATS.items()),
}
