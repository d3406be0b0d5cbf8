"""Arguments for rustc: one of its own targets, and how the tuple differs from that."""

from __future__ import annotations

from .. import families
from ..errors import TargetError
from ..model.machine import TargetTuple
from ..model.platforms import APPLE_SYSTEMS
from ..model.values import show
from ..names import rust
from ._arguments import one_line, warn_of_unmodelled
from ._llvm import backend_for
from ._options import chooses_pic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..model.family import AnyFamily, RustTarget
    from ..model.target import Backend, Target


def render(target: Target, warnings: list[str]) -> str:
    name, options = arguments(target, warnings)
    for variable, value in environment(target.tuple).items():
        warnings.append(f"rustc has no option for the OS's version; set {variable}={value}")
    return one_line(["--target", name, *options])


def arguments(target: Target, warnings: list[str]) -> tuple[str, list[str]]:
    """The name of rustc's target, and the other options."""
    machine = target.tuple
    base = rust.nearest_target(machine)
    if base is None:
        raise TargetError(f"rustc has no target with the ABI of {target.llvm_name} as given here")
    if not rust.runs_on(base, machine):
        more = f"rustc's nearest target, {base.name}, needs more than {machine.cpu} has here"
        if not _can_do_without(base, machine):
            raise TargetError(more)
        warnings.append(f"{more}, so its standard library must be built again")
    backend = backend_for("rustc", target, warnings)
    options = [f"target-cpu={backend.cpu}"] if backend.cpu else []
    features = list(_features(machine, base, backend, warnings))
    if features:
        options.append(f"target-feature={','.join(features)}")
    options += _of_fields(target, [*features, *base.given], warnings)
    # For rustc, `pie` would make even a library's code unfit for a shared object.
    if chooses_pic(target):
        options.append(f"relocation-model={'static' if machine.pic == 'none' else 'pic'}")
    return base.name, [word for option in options for word in ("-C", option)]


def environment(machine: TargetTuple) -> dict[str, str]:
    """What rustc reads only from variables."""
    if machine.os not in APPLE_SYSTEMS or not machine.os_version:
        return {}
    product = {"macos": "MACOSX", "ios": "IPHONEOS"}.get(machine.os, machine.os.upper())
    return {f"{product}_DEPLOYMENT_TARGET": machine.os_version}


def _can_do_without(base: RustTarget, machine: TargetTuple) -> bool:
    """Whether the target has only features too many, and rustc has a name for each."""
    if not rust.runs_on(base.replace(features=""), machine):
        return False
    family = families.load(machine.family)
    surplus = family.features.of(base.features) - machine.features
    must_go = filter(family.linking.is_instructions, surplus)
    return all(_rusts_name(family, name) in family.rust_tables.KNOWN for name in must_go)


def _rusts_name(family: AnyFamily, feature: str) -> str:
    return family.rust_tables.RENAMED.get(feature, feature)


def _features(
    machine: TargetTuple, base: RustTarget, backend: Backend, warnings: list[str]
) -> Iterator[str]:
    """How the tuple differs from what rustc's target and the CPU give."""
    family = families.load(machine.family)
    graph, tables, cpu = family.features, family.rust_tables, backend.cpu or ""
    of_cpu = family.cpu(cpu).features if cpu in family.cpus else frozenset()
    of_base = graph.of(base.features)
    given = of_base if family.rust_targets_fix_features else of_base | of_cpu
    matters = family.linking.is_instructions
    # A name of ours may be rustc's for another feature.
    surplus = (of_cpu | of_base) - machine.features - {*tables.RENAMED.values()}
    for name in filter(matters, graph.foundations(surplus)):
        yield f"-{_rusts_name(family, name)}"
    wanted = machine.features - given
    if reserving := sorted(name for name in wanted if "reserve" in name):
        raise TargetError(f"rustc cannot express {reserving[0]}: it has no stable option for that")
    # Code is right without an extension, so one that would draw rustc's warning is left out.
    usable = tables.STABLE or tables.KNOWN
    named = frozenset(name for name in wanted if _rusts_name(family, name) in usable)
    yield from (f"+{_rusts_name(family, name)}" for name in graph.roots(named))
    lacking = filter(matters, graph.roots(wanted - graph.close(named) - of_cpu))
    warn_of_unmodelled("rustc", (f"+{name}" for name in lacking), warnings)
    for edit in backend.features:
        if edit in family.rust_features and edit not in base.given:
            yield edit
    for row in family.rust_settings:
        if machine.value_of(row) != base.settings[row.name]:
            yield row.features[machine.value_of(row)]


def _of_fields(target: Target, features: list[str], warnings: list[str]) -> Iterator[str]:
    machine = target.tuple
    family = families.load(machine.family)
    left_out = []
    for name, row in machine.fields.items():
        value = machine.value_of(row)
        if value in row.rustc:
            yield row.rustc[value]
        elif name not in TargetTuple.fields and target.states(row) and value != row.default:
            told = row.links or row in family.rust_settings or row.features.get(value) in features
            if not told and not (row in family.of_the_processor or row in family.headline):
                left_out.append(f"{name}={show(value)}")
    warn_of_unmodelled("rustc", left_out, warnings)
