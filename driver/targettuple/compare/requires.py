"""`requires`: evaluate a lit REQUIRES expression for a target."""

from __future__ import annotations

from .. import families
from ..emit import lit
from ..emit.tables import ABILITIES
from ..errors import UsageError, nearest
from ..model.expression import evaluate, operands
from ..model.values import boolean

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.family import AnyFamily
    from ..model.target import Target

_WORDS = {
    "true",
    "native",
    "default_triple",
    *(a for row in ABILITIES.values() for some in row.values() for a in some),
}


def satisfies(target: Target, expression: str, warnings: list[str]) -> bool:
    """As in lit, commas join conditions that must all hold, and an unknown name is false."""
    names, family = set(lit.names(target)), families.load(target.tuple.family)
    conditions = _conditions(expression) or [expression]
    try:
        results = [evaluate(part, names) for part in conditions]
    except ValueError as problem:
        raise UsageError(f"malformed expression '{expression}': {problem}") from None
    for operand in (operand for part in conditions for operand in operands(part)):
        is_open = operand.startswith("target=") or "{{" in operand
        if is_open or operand in names or _may_hold(family, operand):
            continue
        if why := _why_never_true(operand):
            warnings.append(why)
    return all(results)


def _conditions(expression: str) -> list[str]:
    found: list[str] = []
    for part in expression.split(","):
        if found and found[-1].count("{{") > found[-1].count("}}"):  # a pattern's own comma
            found[-1] += f",{part}"
        elif part.strip():
            found.append(part)
    return found


def _may_hold(family: AnyFamily, operand: str) -> bool:
    """Whether it is plainly true of some target of this family, so that no other need load."""
    key, _, text = operand.partition("=")
    if key == "feature":
        return text in family.features
    if operand in _WORDS:
        return True
    values = family.fields[key].values if key in family.fields else ()
    if values is boolean:
        return text in ("true", "false")
    return not callable(values) and text in values


def _why_never_true(operand: str) -> str | None:
    from ..read.predicates import check_operand

    if "=" not in operand:
        close = nearest(operand, _WORDS)
        return f"no target has '{operand}'" + (f"; did you mean '{close}'?" if close else "")
    if not operand.startswith("feature="):
        return check_operand(operand, families.load_all())
    if any(_may_hold(family, operand) for family in families.load_all()):
        return None
    return f"no target has {operand}; see `targettuple list features`"
