"""32-bit Arm: the A, R and M profiles, in Arm or Thumb state and either byte order."""

from __future__ import annotations

from ...model.family import Family
from . import backend, fields, names, rules, tables


class Arm(Family):
    name = "arm"
    features = fields.FEATURES
    feature_flags = fields.FEATURE_FLAGS
    facts = fields.FACTS
    feature_groups = {"crypto": ("aes", "sha2")}
    systems = ("apple", "windows", "uefi")
    pinned = ("thumb", "strict_align", "tp")

    read_arch = staticmethod(names.read_arch)
    other_width = staticmethod(names.other_width)
    words = staticmethod(names.words)
    spell = staticmethod(names.spell)
    features_of_arch = staticmethod(fields.features_of_arch)
    complete = staticmethod(rules.complete)
    finish = staticmethod(rules.finish)
    usual_wchar = staticmethod(rules.usual_wchar)
    wide_wchar = staticmethod(rules.wide_wchar)
    arch_of_llvm = staticmethod(backend.arch_of_llvm)
    sizes = staticmethod(backend.sizes)
    lower = staticmethod(backend.lower)


FAMILY = Arm(tables, fields.LEADING, fields.OWN)
