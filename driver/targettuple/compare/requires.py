"""`requires`: evaluate a lit REQUIRES expression for a target."""

from __future__ import annotations

import re

from lit.BooleanExpression import BooleanExpression

from .. import families
from ..emit import lit
from ..emit.tables import ABILITIES
from ..errors import UsageError, nearest
from ..model.target import Target
from ..read.predicates import OPERANDS, check_operand

_WORDS = {
    "true",
    "native",
    "default_triple",
    *(a for row in ABILITIES.values() for some in row.values() for a in some),
}


def satisfies(target: Target, expression: str, warnings: list[str]) -> bool:
    """As in lit, commas join conditions that must all hold, and an unknown name is false."""
    conditions = [part for part in re.split(r",(?![^{]*\}\})", expression) if part.strip()]
    names = set(lit.names(target))
    try:
        results = [BooleanExpression.evaluate(part, names) for part in conditions or [expression]]
    except (ValueError, re.error, RecursionError) as problem:
        reason = str(problem).splitlines()[0]
        raise UsageError(f"malformed expression '{expression}': {reason}") from None
    for operand in OPERANDS.findall(expression):
        if (
            operand in names
            or operand in _WORDS
            or operand.startswith("target=")
            or "{{" in operand
        ):
            continue
        if "=" not in operand:
            close = nearest(operand, _WORDS)
            hint = f"; did you mean '{close}'?" if close else ""
            warnings.append(f"no target has '{operand}'{hint}")
        elif operand.startswith("feature="):
            if not any(operand[8:] in family.features for family in families.load_all()):
                warnings.append(f"no target has {operand}; see `targettuple list features`")
        elif problem_found := check_operand(operand, families.load_all()):
            warnings.append(problem_found)
    return all(results)
