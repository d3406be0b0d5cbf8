"""Feature names for lit's `available_features`, one to a line."""

from __future__ import annotations

from .. import families
from ..model.toolchain import lit_names
from .tables import ABILITIES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Target, TargetTuple


def backend_key(machine: TargetTuple) -> str:
    processor = machine.family if machine.family in families.DEEP else machine.arch
    return f"{processor} {machine.object_format}"


def capabilities(target: Target) -> dict[str, list[str]]:
    """What the target can do, what the toolchain has, and what this machine offers."""
    abilities = ABILITIES.get(backend_key(target.tuple), "") if target.backend else ""
    return {
        "target": [*abilities.split(), f"target={target.llvm_name}"],
        "toolchain": ["default_triple"] * (target.toolchain.default_triple is not None),
        "environment": ["native"] * target.is_host,
    }


def names(target: Target) -> list[str]:
    fields = target.tuple.as_dict()
    features = [f"feature={name}" for name in fields.pop("features")]
    kinds = [name for kind in capabilities(target).values() for name in kind]
    return [*kinds, *lit_names(fields, families.load(target.tuple.family)), *features]


def render(target: Target, warnings: list[str]) -> str:
    return "\n".join(names(target))
