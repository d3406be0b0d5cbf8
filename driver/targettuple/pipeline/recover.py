"""The way back: a draft from what LLVM was told, on a cc1 line or in a module."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from .. import families
from ..model.draft import Draft
from ..model.features import NONE
from ..model.field import GIVEN, Field, boolean
from ..model.origin import COMMAND_LINE, Origin
from ..read.triple import read_triple

if TYPE_CHECKING:
    from ..model.field import Value

_ORIGIN = Origin("api", "LLVM's options", COMMAND_LINE)


def draft_of_module(
    triple: str, cpu: str | None, abi: str | None, edits: Sequence[str], data_layout: str = ""
) -> Draft:
    """Every field that is set on the result is one that these record."""
    name = read_triple(triple)
    family = families.load(name.family)
    draft = Draft(family, name)
    on = {edit[1:] for edit in edits if edit[:1] == "+"}
    abi = abi or family.abi_of_data_layout(data_layout)
    for field, value in (
        ("arch", edits and family.arch_of_llvm(name, on)),
        ("cpu", cpu),
        ("abi", abi),
    ):
        if value:
            draft.set(field, str(value), _ORIGIN)
    for spec in family.lowered:
        if spec.features and spec.name != "float_abi" and (edits or cpu):
            _read_field(draft, spec, spec.features, edits)
    if "soft-float" in on or "-hard-float" in edits:
        draft.set("float_abi", "soft", _ORIGIN)
    if family.llvm_lists_all_features and edits:
        draft.turn(NONE, False, _ORIGIN)
    # Last come the features that are off: LLVM drops what needs them.
    for edit in sorted(edits, key=lambda edit: edit[:1] != "+"):
        feature, is_on = family.feature_of_llvm(edit[1:]), edit[0] == "+"
        # To LLVM, a group that is off may still have some of its parts.
        if feature in family.features and (is_on or not family.parts_of(feature)):
            draft.turn(feature, is_on, _ORIGIN)
    return draft


def draft_of_cc1(words: Sequence[str], edits: Sequence[str]) -> Draft:
    def value_of(option: str) -> str | None:
        return words[words.index(option) + 1] if option in words else None

    draft = draft_of_module(
        str(value_of("-triple")), value_of("-target-cpu"), value_of("-target-abi"), edits
    )
    for spec in draft.family.lowered:
        if spec.cc1 and GIVEN not in spec.cc1:
            _read_field(draft, spec, spec.cc1, words)
    if value_of("-mfloat-abi") == "hard":
        draft.set("float_abi", "hard", _ORIGIN)
    kind = "pie" if "-pic-is-pie" in words else "pic" if "-pic-level" in words else "none"
    return draft.set("pic", kind, _ORIGIN).set("pic_level", value_of("-pic-level") or 0, _ORIGIN)


def _read_field(
    draft: Draft, spec: Field, table: Mapping[Value, str], words: Sequence[str]
) -> None:
    found = [value for value, row in table.items() if row and set(row.split()) <= set(words)]
    if found:
        draft.set(spec.name, max(found, key=lambda value: len(table[value])), _ORIGIN)
    elif spec.values is boolean and len(table) == 1:
        draft.set(spec.name, not next(iter(table)), _ORIGIN)
    elif spec.default is not None and spec.values is not boolean:
        draft.set(spec.name, spec.default, _ORIGIN)
