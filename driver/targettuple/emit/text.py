"""One screen for a person to read."""

from __future__ import annotations

from .. import families
from ..model.values import show
from ..names import names_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ..model.target import Target

_WIDTH = 80
_LABEL = 15
# Shown in their own rows, or in the layout's.
_HEADLINE = frozenset(
    "endian arch cpu tune abi float_abi vendor os os_version os_variant libc libc_version "
    "object_format pic pic_level char_signed short_enums wchar".split()
)
_PIC = {"none": "not position-independent", "pie": "PIE", "pic": "PIC"}


def render(target: Target, warnings: list[str]) -> str:
    warnings += target.losses
    return "\n".join([*_target(target), *_layout(target), *_backend(target), *_rest(target)])


def row(label: str, items: Iterable[object], joint: str = ", ", indent: str = "  ") -> list[str]:
    """A label and its items, wrapped to the screen. A row with no items is left out."""
    lines: list[str] = []
    for item in map(str, filter(None, items)):
        if not lines:
            lines.append(f"{indent}{label}".ljust(_LABEL - 1) + " " + item)
        elif len(lines[-1]) + len(joint) + len(item) < _WIDTH:
            lines[-1] += joint + item
        else:
            lines[-1] += joint.rstrip()
            lines.append(" " * _LABEL + item)
    return lines


def _target(target: Target) -> list[str]:
    machine = target.tuple
    family = families.load(machine.family)
    others = [
        f"{name}={show(value)}"
        for name, field in machine.fields.items()
        if name not in _HEADLINE and (value := machine.value_of(field)) != field.default
    ]
    system = [
        "bare metal"
        if machine.os == "none"
        else f"{machine.os} {machine.os_version or ''}".strip(),
        machine.os_variant,
        machine.libc and f"{machine.libc} {machine.libc_version or ''}".strip(),
        machine.object_format.upper(),
        machine.vendor != "unknown" and f"vendor {machine.vendor}",
    ]
    cpu = [
        machine.cpu,
        machine.arch != machine.cpu and machine.arch,
        machine.tune != machine.cpu and f"tuned for {machine.tune}",
    ]
    return [
        *row("Target", [target.llvm_name], indent=""),
        *row("family", [machine.family, f"{machine.endian}-endian"]),
        *row("cpu", cpu),
        *row("features", family.features.roots(machine.features), " "),
        *row("abi", [machine.abi, f"{machine.float_abi} float", _PIC[machine.pic]]),
        *row("system", system),
        *row("details", others, " "),
    ]


def _layout(target: Target) -> list[str]:
    layout = target.layout
    sign = {True: "signed", False: "unsigned"}
    sizes = [
        f"pointer {layout.pointer_bits}",
        f"int {layout.int_bits}",
        f"long {layout.long_bits}",
        f"long double {layout.long_double_bits} ({layout.long_double_format})",
    ]
    types = [
        f"char {sign[layout.char_signed]}",
        f"wchar_t {sign[layout.wchar_signed]} {layout.wchar_bits}",
        f"enum at least {layout.enum_bits}",
    ]
    return ["Layout", *row("bits", sizes), *row("types", types)]


def _backend(target: Target) -> list[str]:
    backend = target.backend
    if backend is None:
        return row("Backend", [f"none: {target.losses[0]}"], indent="")
    return [
        "Backend",
        *row("triple", [backend.triple]),
        *row("cpu", [backend.cpu, backend.tune_cpu and f"tuned for {backend.tune_cpu}"]),
        *row("abi", [backend.abi]),
        *row("features", backend.features, " "),
        *row("options", backend.llvm_options, " "),
        *row("data layout", [backend.data_layout]),
    ]


def _function(target: Target) -> list[str]:
    if not (function := target.function):
        return []
    cpu = [function.cpu, function.tune_cpu and f"tuned for {function.tune_cpu}"]
    return ["Function", *row("cpu", cpu), *row("features", function.features, " ")]


def _rest(target: Target) -> list[str]:
    return [
        *_function(target),
        *row(
            "Names",
            [f"{key} {name}" for key, name in names_of(target).items() if name and key != "llvm"],
            indent="",
        ),
        *row("Unmodelled", target.unmodelled, " ", indent=""),
        *row("Defaults", [target.toolchain.name, target.toolchain.description], ": ", indent=""),
    ]
