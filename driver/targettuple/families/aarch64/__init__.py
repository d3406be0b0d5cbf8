"""AArch64, with Apple's and Windows' variants of it."""

from __future__ import annotations

from ...model.family import Family
from . import backend, fields, names, rules, tables


class AArch64(Family):
    name = "aarch64"
    features = fields.FEATURES
    feature_flags = fields.FEATURE_FLAGS
    feature_groups = {"crypto": ("aes", "sha2")}
    systems = ("apple", "windows", "uefi")
    pinned = ("strict_align", "outline_atomics", "fix_cortex_a53_835769", "branch_protection")

    read_arch = staticmethod(names.read_arch)
    other_width = staticmethod(names.other_width)
    words = staticmethod(names.words)
    spell = staticmethod(names.spell)
    features_of_arch = staticmethod(fields.features_of_arch)
    complete = staticmethod(rules.complete)
    finish = staticmethod(rules.finish)
    has_one_pic_model = staticmethod(rules.has_one_pic_model)
    usual_wchar = staticmethod(rules.usual_wchar)
    wide_wchar = staticmethod(rules.wide_wchar)
    arch_of_llvm = staticmethod(backend.arch_of_llvm)
    sizes = staticmethod(backend.sizes)
    lower = staticmethod(backend.lower)


FAMILY = AArch64(tables, fields.LEADING, fields.OWN)
