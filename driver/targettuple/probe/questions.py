"""The lines to put to a compiler. A family's first two triples get the most."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from itertools import product

from ..model.family import AnyFamily
from ..model.field import GIVEN
from ..model.platforms import PORTABLE_SYSTEMS, SYSTEMS
from ..read.triple import read_triple

# The fields whose flags other defaults are likely to depend on.
_CONTEXTS = ("bits", "abi", "float_abi", "single_float", "arch")


def opening(family: AnyFamily, triples: Sequence[str]) -> Iterator[list[str]]:
    """Each triple alone and at each width, and the first two with every flag that may matter."""
    yield from ([triple] for triple in triples)
    for name in _CONTEXTS:
        asked = triples if name == "bits" else triples[:2]
        yield from map(list, product(asked, _flags(family, name)))
    # Where the ABI is chosen apart from the ISA and the FPU, as on MIPS, a pair may matter.
    isas = [flag for flag, value in family.fields["arch"].flags.items() if value is not GIVEN]
    others = [*isas, *_flags(family, "single_float"), *_flags(family, "float_abi")]
    for abi in family.fields["abi"].aliases:
        yield from ([triples[0], f"-mabi={abi}", flag] for flag in others)


def on_other_systems(family: AnyFamily, triples: Sequence[str]) -> Iterator[list[str]]:
    """The leading architectures and ABI suffixes, on every system that can have them."""
    names = [read_triple(triple) for triple in triples]
    words = [*dict.fromkeys(name.parts[0] for name in names)][:2]
    suffixes = [name.named["named.suffix"] or "" for name in names[:2]]
    endings = dict.fromkeys(
        ["", *(f"-{n.parts[-1]}" for n in names[:2] if n.named["named.suffix"])]
    )
    for word, ending, system in product(words, endings, ("none", *PORTABLE_SYSTEMS)):
        yield [f"{word}-unknown-{system}{ending}"]
    for word, suffix in product(words, dict.fromkeys(suffixes)):
        yield [f"{word}-linux-musl{suffix}"]
    for word, system in product(words, filter(SYSTEMS.__contains__, family.systems)):
        yield [f"{word}-unknown-{system}"]


def follow_ups(
    family: AnyFamily, triples: Sequence[str], changed: Sequence[str], defaults: Collection[str]
) -> Iterator[list[str]]:
    """How far a compiler's own defaults reach, which it has shown for the `changed` triples.

    The CPUs are one of each architecture, and those with the very features of a default one.
    """
    asked = [triple for triple in changed if not triple.endswith("hf")]
    yield from map(list, product(asked, {"-mhard-float"}.intersection(family.flags)))
    usual = {family.cpus[name] for name in defaults if name in family.cpus}
    cpus = {row[0]: name for name, row in family.cpus.items()}.values()
    alike = (name for name, row in family.cpus.items() if row in usual)
    for triple, flag, cpu in product(triples[:2], cpu_flags(family)[:1], [*cpus, *alike]):
        yield [triple, flag + cpu]


def cpu_flags(family: AnyFamily) -> list[str]:
    """The flags that a CPU's name follows, such as `-mcpu=`."""
    return [flag for flag, value in family.fields["cpu"].flags.items() if value is GIVEN]


def _flags(family: AnyFamily, name: str) -> list[str]:
    if name not in family.fields:
        return []
    field = family.fields[name]
    values = () if callable(field.values) else field.values
    spellings = [*values, *(field.aliases if name == "abi" else ())]
    return [
        spelled
        for flag, value in field.flags.items()
        for spelled in ([flag + given for given in spellings] if value is GIVEN else [flag])
    ]
