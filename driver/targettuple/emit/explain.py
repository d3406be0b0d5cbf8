"""`--explain`: for each field, what set it and what that overrode. It prints only the record."""

from __future__ import annotations

from ..model.origin import UNASKED
from ..model.values import show
from .text import row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.origin import Origin
    from ..model.target import Target

_NAME, _VALUE = 20, 14


def render(target: Target, warnings: list[str]) -> str:
    warnings += target.losses
    lines = row("Target", [target.llvm_name], indent="")
    untouched = []
    fields = target.tuple.as_dict()
    del fields["features"]
    for name, value in fields.items():
        origin = target.origins.get(name, UNASKED)
        if origin is UNASKED and not target.steps(name):
            untouched.append(f"{name}={show(value)}")
        else:
            lines += _field(target, name, show(value), origin)
    lines += _field(target, "features", "", target.origins["features"])
    lines += [_line("", show(s.value), describe(s.origin)) for s in target.steps("features")]
    lines += [
        _line("", "", f"overrides {describe(s.origin)}") for s in target.steps("features.lost")
    ]
    if target.requests:
        lines.append("Requests")
        for name, value in target.requests.items():
            lines += _field(target, name, show(value), target.origins[name])
    lines += row("Left alone", untouched, " ", indent="")
    lines += row("Unmodelled", target.unmodelled, " ", indent="")
    lines += row("Defaults", [target.toolchain.name, target.toolchain.description], ": ", indent="")
    return "\n".join(lines)


def describe(origin: Origin) -> str:
    if origin.kind == "toolchain":
        return f"toolchain rule at {origin.text}"
    return f"derived: {origin.text}" if origin.kind == "derived" else origin.text


def _field(target: Target, name: str, value: str, origin: Origin) -> list[str]:
    lost = [] if name == "features" else target.steps(name)
    return [
        _line(name, value, describe(origin)),
        *(
            _line("", "", f"overrides {show(step.value)} from {describe(step.origin)}")
            for step in reversed(lost)
            if step.origin is not UNASKED
        ),
    ]


def _line(name: str, value: str, source: str) -> str:
    return f"  {name:<{_NAME}}{value:<{_VALUE - 1}} {source}"
