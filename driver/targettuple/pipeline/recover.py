"""The way back: a draft from what LLVM was told, on a cc1 line or in a module."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from .. import families
from ..model.draft import Draft
from ..model.features import NONE, read_edit
from ..model.field import GIVEN, Field
from ..model.machine import TargetTuple
from ..model.origin import COMMAND_LINE, Origin
from ..model.values import boolean
from ..read.triple import read_triple

if TYPE_CHECKING:
    from ..model.values import Value

_ORIGIN = Origin("api", "LLVM's options", COMMAND_LINE)


def draft_of_module(
    triple: str, cpu: str | None, abi: str | None, edits: Sequence[str], data_layout: str = ""
) -> Draft:
    """Every field that is set on the result is one that these record."""
    name = read_triple(triple)
    family = families.load(name.family)
    draft = Draft(family, name)
    changes = list(map(read_edit, edits))
    enabled = {feature for feature, on in changes if on}
    if edits and (arch := family.arch_of_llvm(name, enabled)):
        draft.set(TargetTuple.arch, arch, _ORIGIN)
    if cpu:
        draft.set(TargetTuple.cpu, cpu, _ORIGIN)
    if abi := abi or family.abi_of_data_layout(data_layout):
        draft.set("abi", abi, _ORIGIN)
    for row in family.lowered:
        if row.features and row.name != "float_abi" and (edits or cpu):
            _read_field(draft, row, row.features, edits)
    if "soft-float" in enabled or ("hard-float", False) in changes:
        draft.set(TargetTuple.float_abi, "soft", _ORIGIN)
    if family.llvm_lists_all_features and edits:
        draft.turn(NONE, False, _ORIGIN)
    # Last come the features that are off: LLVM drops what needs them.
    for llvms_name, on in sorted(changes, key=lambda change: not change[1]):
        feature = family.feature_of_llvm(llvms_name)
        # To LLVM, a group that is off may still have some of its parts.
        if feature in family.features and (on or not family.parts_of(feature)):
            draft.turn(feature, on, _ORIGIN)
    return draft


def draft_of_cc1(words: Sequence[str], edits: Sequence[str]) -> Draft:
    def value_of(option: str) -> str | None:
        return words[words.index(option) + 1] if option in words else None

    draft = draft_of_module(
        str(value_of("-triple")), value_of("-target-cpu"), value_of("-target-abi"), edits
    )
    for row in draft.family.lowered:
        if row.cc1 and GIVEN not in row.cc1:
            _read_field(draft, row, row.cc1, words)
    if value_of("-mfloat-abi") == "hard":
        draft.set(TargetTuple.float_abi, "hard", _ORIGIN)
    kind = "pie" if "-pic-is-pie" in words else "pic" if "-pic-level" in words else "none"
    return draft.set("pic", kind, _ORIGIN).set("pic_level", value_of("-pic-level") or 0, _ORIGIN)


def _read_field(
    draft: Draft, row: Field[Any], table: Mapping[Value, str], words: Sequence[str]
) -> None:
    found = [value for value, text in table.items() if text and set(text.split()) <= set(words)]
    if found:
        draft.set(row, max(found, key=lambda value: len(table[value])), _ORIGIN)
    elif row.values is boolean and len(table) == 1:
        draft.set(row, not next(iter(table)), _ORIGIN)
    elif row.default is not None and row.values is not boolean:
        draft.set(row, row.default, _ORIGIN)
