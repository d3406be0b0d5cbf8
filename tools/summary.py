"""A condensed account of all that is accepted: `python tools/summary.py > tests/summary.txt`.

It is no oracle. A test compares it with the committed copy, so that a removal shows in review.
"""

from collections.abc import Iterator
from itertools import product
from textwrap import wrap
from typing import Any

import targettuple
from targettuple import families
from targettuple.model.family import AnyFamily

_VARIED = ("endian", "abi", "float_abi")


def _outcomes(family: AnyFamily, cpu: str) -> tuple[int, int]:
    """How many combinations of the varied fields give a target, and its most features."""
    fields: Any = family.fields
    choices = [list(fields[name].values) or [None] for name in _VARIED]
    sizes = []
    for values in product(*choices):
        draft = targettuple.Draft(family).set("os", "linux").set_cpu(cpu)
        for name, value in zip(_VARIED, values, strict=True):
            draft.set(fields[name], value)
        try:
            target = targettuple.freeze(draft)
        except targettuple.TargetError:
            continue
        sizes.append(len(target.tuple.features))
    return len(sizes), max(sizes, default=0)


def lines() -> Iterator[str]:
    for family in families.load_all():
        known = {compiler.dialect: len(compiler.takes.flags) for compiler in family.compilers()}
        yield (
            f"{family.name}: {len(family.cpus)} cpus, {len(family.features.rows)} features, "
            f"{len(family.defaults)} fields, {len(family.flags) + len(family.feature_flags)} flags "
            f"modelled, {known['clang']} of clang's, {known['gcc']} of GCC's"
        )
        alike: dict[tuple[int, int], list[str]] = {}
        for cpu in sorted(family.cpus):
            alike.setdefault(_outcomes(family, cpu), []).append(cpu)
        for (accepted, features), cpus in sorted(alike.items()):
            text = f"{accepted} combinations, {features} features: {' '.join(cpus)}"
            yield from wrap(
                text, 100, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False
            )


if __name__ == "__main__":
    print(*lines(), sep="\n")
