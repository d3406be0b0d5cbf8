"""Complete a draft, validate it in one pass, and freeze it with all that follows from it."""

from __future__ import annotations

from ..errors import TargetError
from ..memo import remembered
from ..model.completion import Completion
from ..model.field import GIVEN
from ..model.target import Backend, Layout, Target, TargetTuple
from . import platform
from .spelling import spell_for_driver, spell_triple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from ..model.draft import Draft
    from ..model.family import Family
    from ..model.field import Value
    from ..model.toolchain import Toolchain

_WCHAR_OPTIONS = {
    "int16": ("-fwchar-type=short", "-fsigned-wchar"),
    "uint8": ("-fwchar-type=char", "-fno-signed-wchar"),
    "int32": ("-fwchar-type=int", "-fsigned-wchar"),
    "uint32": ("-fwchar-type=int", "-fno-signed-wchar"),
    "uint16": ("-fwchar-type=short", "-fno-signed-wchar"),
}


def freeze(request: Draft, toolchain: Toolchain) -> Target:
    draft = Completion(request, toolchain)
    family = draft.family
    if draft.name:
        draft.warnings += draft.name.doubts
        for fault in draft.name.misread:
            draft.compiler_objects("clang", f"{fault} in {draft.name.text}")
    draft.release_pins()
    platform.complete_system(draft)
    family.complete(draft)
    platform.complete_code(draft)
    draft.fill_rest()
    family.finish(draft)
    if draft.problems:
        raise TargetError(*dict.fromkeys(draft.problems))

    values = draft.values
    fields = {name: values[name] for name in family.defaults}
    frozen = TargetTuple.of({"family": family.name, **fields, "features": draft.features})
    if draft.gcc and not family.is_simple:
        draft.warnings += (f"GCC rejects {what}" for what in family.part("gnu").rejected(frozen))
    triple = spell_triple(draft)
    losses = draft.beyond_llvm
    backend = None if losses else family.lower(frozen, _options_of_fields(triple, draft), losses)
    return Target(
        frozen,
        _layout(family, frozen),
        backend,
        "-".join(part or "unknown" for part in triple.split("-")),
        spell_for_driver(draft, triple),
        toolchain,
        tuple(draft.unmodelled),
        tuple(draft.build_flags),
        tuple(dict.fromkeys(draft.warnings)),
        tuple(dict.fromkeys(draft.notes)),
        tuple(losses),
        draft.tools,
        {name: values[name] for name in family.requests if name in draft.origins},
        draft.origins,
        draft.history,
    )


def _layout(family: Family, target: TargetTuple) -> Layout:
    sizes = family.sizes(target)
    return Layout(
        sizes.pointer,
        sizes.integer,
        sizes.long,
        sizes.long_double,
        sizes.long_double_format or f"binary{sizes.long_double}",
        target.char_signed,
        int(target.wchar.lstrip("uint")),
        target.wchar[0] == "i",
        8 if target.short_enums else sizes.integer,
    )


def _options_of_fields(triple: str, draft: Completion) -> Backend:
    values = draft.values
    family = draft.family
    features, llvm, cc1, llc = _lowered(family, *[values[field.name] for field in family.lowered])
    if values["pic"] != "none":
        cc1 += "-pic-level", str(values["pic_level"])
    if values["pic"] == "pie":
        cc1 += ("-pic-is-pie",)
    if values["wchar"] != family.usual_wchar(draft):
        cc1 += _WCHAR_OPTIONS[draft["wchar"]]
    return Backend(
        triple,
        features=features,
        llvm_options=llvm,
        cc1_options=cc1,
        llc_options=llc,
        relocation_model="static" if values["pic"] == "none" else "pic",
    )


@remembered
def _lowered(family: Family, *values: Value) -> list[tuple[str, ...]]:
    """What the fields' rows say that LLVM is told: features, and options for it, cc1 and llc."""
    kinds: list[tuple[str, ...]] = [()] * 4
    for field, value in zip(family.lowered, values, strict=True):
        for index, table in enumerate((field.features, field.llvm, field.cc1, field.llc)):
            kinds[index] += tuple(_words(table, value)) if table else ()
    return kinds


def _words(table: Mapping[Value, str], value: Value) -> list[str]:
    if value in table:
        return table[value].split()
    return table[GIVEN].format(value).split() if GIVEN in table and value is not None else []
