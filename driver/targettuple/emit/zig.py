"""Arguments for `zig cc`, which takes the whole machine in -target and -mcpu."""

from __future__ import annotations

from .. import families
from ..errors import TargetError
from ..model.features import read_edit, spell_edit
from ..model.values import numbers_of
from ._arguments import one_line
from ._llvm import backend_for
from ._options import chooses_pic, handed_on, pic_flags, stated_conventions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..model.family import ZigTarget
    from ..model.machine import TargetTuple
    from ..model.target import Backend, Target

_SYSTEMS = {"none": "freestanding", "wasip1": "wasi", "xros": "visionos", "solaris": "illumos"}
_LIBCS = ("gnu", "musl", "msvc", "android", "ohos")


def render(target: Target, warnings: list[str]) -> str:
    machine, backend = target.tuple, backend_for("zig cc", target, warnings)
    family = families.load(machine.family)
    named = family.languages.zig(machine, backend)
    if not named or machine.libc not in (None, *_LIBCS):
        raise TargetError(f"zig cc has no target with the ABI of {target.llvm_name} as given here")
    cpu = _word(named.cpu or backend.cpu or "generic")
    edits = dict(map(read_edit, _features(machine, named, backend)))
    words = [
        *("-target", _triple(machine, named)),
        "".join(["-mcpu=", cpu, *(spell_edit(_word(name), on) for name, on in edits.items())]),
        *named.options,
        *stated_conventions(target, warnings),
        *(pic_flags(machine, "gcc") if chooses_pic(target) else []),
    ]
    return one_line(words + handed_on(target, "clang", target.build_flags, warnings))


def _triple(machine: TargetTuple, named: ZigTarget) -> str:
    system = _SYSTEMS.get(machine.os, machine.os)
    if machine.os_version and machine.os != "linux":
        system += ".{}.{}".format(*numbers_of(machine.os_version))
    abi = (machine.libc or "") + named.suffix
    if machine.libc == "android":
        abi = abi.replace("eabihf", "eabi")
    if machine.libc_version and machine.libc != "msvc":
        abi += f".{machine.libc_version}"
    if machine.os_variant == "simulator":
        abi = "simulator"
    return "-".join(filter(None, (named.arch, system, abi)))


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


def _word(name: str) -> str:
    return name.replace("-", "_").replace(".", "_")
