"""RISC-V, whose instruction set is a base and a list of extensions."""

from __future__ import annotations

from ...model.family import Family
from . import backend, fields, isa, names, rules, tables


class RiscV(Family):
    name = "riscv"
    features = isa.FEATURES
    feature_flags = fields.FEATURE_FLAGS
    systems = ("cheriotrtos",)
    pinned = ("relax", "code_model")

    read_arch = staticmethod(names.read_arch)
    words = staticmethod(names.words)
    spell = staticmethod(names.spell)
    features_of_arch = staticmethod(isa.extensions_of)
    parts_of = staticmethod(isa.parts_of)
    complete = staticmethod(rules.complete)
    finish = staticmethod(rules.finish)
    feature_of_llvm = staticmethod(backend.feature_of_llvm)
    arch_of_llvm = staticmethod(backend.arch_of_llvm)
    sizes = staticmethod(backend.sizes)
    lower = staticmethod(backend.lower)


FAMILY = RiscV(tables, fields.LEADING, fields.OWN)
