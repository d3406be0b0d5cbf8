"""Arguments for rustc: one of its own targets, and how the tuple differs from that."""

from __future__ import annotations

from .. import families
from ..errors import TargetError
from ..names import rust
from ._arguments import one_line
from ._llvm import backend_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..model.family import RustTarget
    from ..model.machine import TargetTuple
    from ..model.target import Backend, Target

_RELOCATION = {"none": "static", "pic": "pic", "pie": "pie"}


def render(target: Target, warnings: list[str]) -> str:
    machine = target.tuple
    base = rust.nearest_target(machine)
    if base is None:
        raise TargetError(f"rustc has no target with the ABI of {target.llvm_name} as given here")
    if not rust.runs_on(base, machine):
        raise TargetError(
            f"rustc's nearest target, {base.name}, needs more than {machine.cpu} has here"
        )
    backend = backend_for("rustc", target, warnings)
    options = {
        "target-cpu": backend.cpu,
        "target-feature": ",".join(_features(machine, base, backend)),
        "relocation-model": _RELOCATION[machine.pic],
    }
    words = [word for name, value in options.items() if value for word in ("-C", f"{name}={value}")]
    return one_line(["--target", base.name, *words])


def _features(machine: TargetTuple, base: RustTarget, backend: Backend) -> Iterator[str]:
    """How the tuple differs from what rustc's target and the CPU give."""
    family = families.load(machine.family)
    graph, renamed = family.features, family.rust_tables.RENAMED
    cpu = backend.cpu or ""
    of_cpu = family.cpu(cpu).features if cpu in family.cpus else frozenset()
    of_base = graph.of(base.features)
    given = of_base if family.rust_targets_fix_features else of_base | of_cpu
    matters = family.linking.is_instructions
    for name in filter(matters, graph.foundations((of_cpu | of_base) - machine.features)):
        yield f"-{renamed.get(name, name)}"
    for name in graph.roots(machine.features - given):
        if matters(name) or "reserve" in name:
            yield f"+{renamed.get(name, name)}"
    yield from (edit for edit in backend.features if edit in family.rust_features)
    for row in family.rust_settings:
        if machine.value_of(row) != base.settings[row.name]:
            yield row.features[machine.value_of(row)]
