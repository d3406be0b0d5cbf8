"""NVIDIA's PTX."""

from __future__ import annotations

from ...model.machine import LITTLE
from ..small import Small
from ..small.fields import SmallTuple, architectures, processors
from ..small.rows import Variant
from . import tables

VARIANTS = (
    Variant("nvptx", LITTLE),
    Variant("nvptx64", LITTLE, gnu="nvptx", meson="nvptx"),
)


class NvptxTuple(SmallTuple):
    arch = architectures(VARIANTS)
    cpu, tune = processors(tables, "-march=")


class Nvptx(Small[NvptxTuple]):
    name = "nvptx"
    machine = NvptxTuple
    variants = VARIANTS
    tables = tables
    own_systems = ("nvidia-cuda", "nvidia-nvcl")
    triples = "nvptx64-nvidia-cuda"
    gnu_bare_metal = "none"


FAMILY = Nvptx()
