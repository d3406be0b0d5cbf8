"""Arguments for `zig cc`, which takes the whole machine in -target and -mcpu."""

from __future__ import annotations

from .. import families
from ..errors import TargetError
from ..model.features import read_edit, spell_edit
from ..model.values import zig_word
from ..names.ecosystems import zig_name
from ._arguments import one_line
from ._llvm import backend_for
from ._options import chooses_pic, handed_on, pic_flags, stated_conventions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..model.family import ZigTarget
    from ..model.machine import TargetTuple
    from ..model.target import Backend, Target


def render(target: Target, warnings: list[str]) -> str:
    machine, backend = target.tuple, backend_for("zig cc", target, warnings)
    family = families.load(machine.family)
    named, triple = family.languages.zig(machine, backend), zig_name(target)
    if not named or not triple:
        raise TargetError(f"zig cc has no target with the ABI of {target.llvm_name} as given here")
    cpu = zig_word(named.cpu or backend.cpu or "generic")
    edits = dict(map(read_edit, _features(machine, named, backend)))
    words = [
        *("-target", triple),
        "".join(["-mcpu=", cpu, *(spell_edit(zig_word(name), on) for name, on in edits.items())]),
        *named.options,
        *stated_conventions(target, warnings),
        *(pic_flags(machine, "gcc") if chooses_pic(target) else []),
    ]
    return one_line(words + handed_on(target, "clang", target.build_flags, warnings))


def _features(machine: TargetTuple, named: ZigTarget, backend: Backend) -> Iterator[str]:
    """Zig has LLVM's processors and features, and adds what a feature needs."""
    family = families.load(machine.family)
    graph, cpu = family.features, named.cpu or backend.cpu or ""
    start = family.cpu(cpu).features if cpu in family.cpus else frozenset()
    yield from named.features
    if named.features and cpu.startswith("generic"):  # an architecture's feature brings its own
        start |= family.features_of_arch(machine.arch)
    yield from (spell_edit(name, False) for name in sorted(start - machine.features))
    yield from (spell_edit(name, True) for name in graph.roots(machine.features - start))
    for row in family.lowered:
        yield from row.features.get(machine.value_of(row), "").split()
