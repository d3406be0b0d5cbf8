"""The tuple as one canonical word, which `--tuple` reads back."""

from __future__ import annotations

from .. import families
from ..model.values import show
from ..read.stored import NAME
from ._arguments import warn_of_unmodelled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.machine import TargetTuple
    from ..model.target import Target


def text_of(machine: TargetTuple) -> str:
    version, fields = machine.stored_form()
    features = families.load(machine.family).features.roots(machine.features)
    pairs = [f"{name}={show(value)}" for name, value in fields.items()]
    # The closing mark shows that no feature was cut off.
    return f"{NAME}{version}:" + ",".join([*pairs, f"features={':'.join(features)}", "end"])


def render(target: Target, warnings: list[str]) -> str:
    warn_of_unmodelled("--tuple", target.unmodelled, warnings)
    return text_of(target.tuple)
