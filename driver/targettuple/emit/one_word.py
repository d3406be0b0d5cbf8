"""The tuple as one canonical word, which `--tuple` reads back."""

from __future__ import annotations

from .. import families
from ..model.field import show
from ._arguments import warn_of_unmodelled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Target, TargetTuple

PREFIX = "targettuple1:"


def text_of(machine: TargetTuple) -> str:
    fields = machine.as_dict()
    features = families.load(machine.family).features.roots(fields.pop("features"))
    pairs = [f"{name}={show(value)}" for name, value in fields.items()]
    # The closing mark shows that no feature was cut off.
    return PREFIX + ",".join([*pairs, f"features={':'.join(features)}", "end"])


def render(target: Target, warnings: list[str]) -> str:
    warn_of_unmodelled("--tuple", target.unmodelled, warnings)
    return text_of(target.tuple)
