"""MIPS, from MIPS I to release 6, in either byte order and under any ABI."""

from __future__ import annotations

from ...model.family import Family
from . import backend, fields, names, rules, tables


class Mips(Family):
    name = "mips"
    features = fields.FEATURES
    feature_flags = fields.FEATURE_FLAGS
    facts = fields.FACTS
    llvm_lists_all_features = False
    systems = ("windows",)
    pinned = ("abicalls", "madd4")

    read_arch = staticmethod(names.read_arch)
    words = staticmethod(names.words)
    spell = staticmethod(names.spell)
    usual_object_format = staticmethod(names.usual_object_format)
    usual_wchar = staticmethod(names.usual_wchar)
    complete = staticmethod(rules.complete)
    finish = staticmethod(rules.finish)
    abi_of_data_layout = staticmethod(backend.abi_of_data_layout)
    sizes = staticmethod(backend.sizes)
    lower = staticmethod(backend.lower)


FAMILY = Mips(tables, fields.LEADING, fields.OWN)
