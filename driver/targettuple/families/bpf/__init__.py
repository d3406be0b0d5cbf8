"""Linux's eBPF."""

from __future__ import annotations

from ...model.machine import BIG, LITTLE
from ..small import Small
from ..small.fields import SmallTuple, architectures, processors
from ..small.rows import Variant
from . import tables

VARIANTS = (
    Variant("bpf", LITTLE, ("bpfel", "bpf", "bpf_le"), gnu="bpf"),
    Variant("bpf", BIG, ("bpfeb", "bpf_be"), gnu="bpf"),
)


class BpfTuple(SmallTuple):
    arch = architectures(VARIANTS)
    cpu, tune = processors(tables, "-mcpu=")


class Bpf(Small[BpfTuple]):
    name = "bpf"
    machine = BpfTuple
    variants = VARIANTS
    tables = tables
    only_float_abi = "soft"
    triples = "bpfel bpfeb"
    gnu_bare_metal = "none"


FAMILY = Bpf()
