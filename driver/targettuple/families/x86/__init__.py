"""x86, in 16-bit, 32-bit and 64-bit mode."""

from __future__ import annotations

from ...model.family import Family
from . import backend, fields, names, rules, tables


class X86(Family):
    name = "x86"
    features = fields.FEATURES
    feature_flags = fields.FEATURE_FLAGS
    systems = ("apple", "windows", "uefi", "ps4", "ps5", "elfiamcu")
    pinned = ("cf_protection",)

    read_arch = staticmethod(names.read_arch)
    words = staticmethod(names.words)
    spell = staticmethod(names.spell)
    complete = staticmethod(rules.complete)
    finish = staticmethod(rules.finish)
    has_one_pic_model = staticmethod(rules.has_one_pic_model)
    usual_wchar = staticmethod(rules.usual_wchar)
    sizes = staticmethod(backend.sizes)
    lower = staticmethod(backend.lower)


FAMILY = X86(tables, fields.LEADING, fields.OWN)
