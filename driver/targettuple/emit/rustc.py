"""Arguments for rustc: one of its own targets, and how the tuple differs from that."""

from __future__ import annotations

from .. import families
from ..errors import TargetError
from ..names import rust
from ._arguments import one_line
from ._llvm import backend_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Target

_RELOCATION = {"none": "static", "pic": "pic", "pie": "pie"}


def render(target: Target, warnings: list[str]) -> str:
    machine = target.tuple
    family = families.load(machine.family)
    base = rust.nearest_target(machine)
    if base is None:
        raise TargetError(f"rustc has no target with the ABI of {target.llvm_name} as given here")
    if not base.runs_on(machine):
        raise TargetError(
            f"rustc's nearest target, {base.name}, needs more than {machine.cpu} has here"
        )
    backend = backend_for("rustc", target, warnings)
    graph, renamed = family.features, family.part("rust").RENAMED
    of_cpu = graph.of(family.cpus.get(backend.cpu or "", ("", ""))[1])
    of_base = graph.of(base.features)
    # An Arm target turns off what it does not want, which would beat the CPU.
    given = of_base if machine.family == "arm" else of_base | of_cpu
    matters = family.part("linking").is_instructions
    surplus = (of_cpu | of_base) - machine.features
    edits = [
        *(
            f"-{name}"
            for name in sorted(surplus)
            if matters(name) and not (graph.needs(name) - {name}) & surplus
        ),
        *(
            f"+{name}"
            for name in graph.roots(machine.features - given)
            if matters(name) or "reserve" in name
        ),
        *(
            edit
            for edit in backend.features
            if edit in ("+fp64", "+fpxx", "+strict-align") and edit[1:] not in graph
        ),
    ]
    if getattr(machine, "thumb", False) != base.thumb:
        edits.append("-+"[machine.thumb] + "thumb-mode")
    options = {
        "target-cpu": backend.cpu,
        "target-feature": ",".join(edit[0] + renamed.get(edit[1:], edit[1:]) for edit in edits),
        "relocation-model": _RELOCATION[machine.pic],
    }
    words = [word for name, value in options.items() if value for word in ("-C", f"{name}={value}")]
    return one_line(["--target", base.name, *words])
