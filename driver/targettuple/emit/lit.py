"""Feature names for lit's `available_features`, one to a line."""

from __future__ import annotations

from .. import families
from ..model.toolchain import lit_names
from .tables import ABILITIES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Target


def capabilities(target: Target) -> dict[str, list[str]]:
    """What the target can do, what the toolchain has, and what this machine offers."""
    machine = target.tuple
    generator = families.load(machine.family).code_generator(machine)
    abilities = (
        ABILITIES.get(generator, {}).get(machine.object_format, ()) if target.backend else ()
    )
    return {
        "target": [*abilities, f"target={target.llvm_name}"],
        "toolchain": [] if target.toolchain.default_triple is None else ["default_triple"],
        "environment": ["native"] if target.is_host else [],
    }


def names(target: Target) -> list[str]:
    fields = target.tuple.as_dict()
    features = [f"feature={name}" for name in fields.pop("features")]
    kinds = [name for kind in capabilities(target).values() for name in kind]
    return [*kinds, *lit_names(fields, families.load(target.tuple.family)), *features]


def render(target: Target, warnings: list[str]) -> str:
    return "\n".join(names(target))
