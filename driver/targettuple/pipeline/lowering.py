"""What follows from a tuple: the sizes of its C types, and what LLVM is told."""

from __future__ import annotations

from functools import lru_cache

from ..model.field import GIVEN
from ..model.target import Backend, Layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from ..model.completion import Completion
    from ..model.family import AnyFamily
    from ..model.machine import TargetTuple
    from ..model.values import Value

_WCHAR_OPTIONS = {
    "int16": ("-fwchar-type=short", "-fsigned-wchar"),
    "uint8": ("-fwchar-type=char", "-fno-signed-wchar"),
    "int32": ("-fwchar-type=int", "-fsigned-wchar"),
    "uint32": ("-fwchar-type=int", "-fno-signed-wchar"),
    "uint16": ("-fwchar-type=short", "-fno-signed-wchar"),
}


def layout_of(family: AnyFamily, machine: TargetTuple) -> Layout:
    sizes = family.sizes(machine)
    return Layout(
        sizes.pointer,
        sizes.integer,
        sizes.long,
        sizes.long_double,
        sizes.long_double_format or f"binary{sizes.long_double}",
        machine.char_signed,
        machine.wchar_bits,
        machine.wchar in ("int32", "int16"),
        8 if machine.short_enums else sizes.integer,
    )


def lower(draft: Completion, machine: TargetTuple, triple: str, losses: list[str]) -> Backend:
    """The fields' rows give most of the options, and the family adds the rest."""
    family = draft.family
    values = [draft.values[row.name] for row in family.lowered]
    features, llvm, cc1, llc = _options_of_rows(family, *values)
    if machine.pic != "none":
        cc1 += "-pic-level", str(machine.pic_level)
    if machine.pic == "pie":
        cc1 += ("-pic-is-pie",)
    if machine.wchar != family.usual_wchar(draft):
        cc1 += _WCHAR_OPTIONS[machine.wchar]
    model = "static" if machine.pic == "none" else "pic"
    if machine.linkage == "dynamic-no-pic":
        model = machine.linkage
    elif machine.linkage == "static" or _is_static_kernel(machine):
        cc1 += ("-static-define",)
    base = Backend(
        triple,
        features=features,
        llvm_options=llvm,
        cc1_options=cc1,
        llc_options=llc,
        relocation_model=model,
    )
    clang = draft.toolchain.compiler(family, "clang")
    return family.lower(machine, base, clang, losses)


def _is_static_kernel(machine: TargetTuple) -> bool:
    return machine.kernel and machine.pic == "none" and machine.object_format == "macho"


@lru_cache(4096)
def _options_of_rows(family: AnyFamily, *values: Value) -> list[tuple[str, ...]]:
    """Features, and options for LLVM, for cc1 and for llc."""
    kinds: list[tuple[str, ...]] = [(), (), (), ()]
    for row, value in zip(family.lowered, values, strict=True):
        for index, table in enumerate((row.features, row.llvm, row.cc1, row.llc)):
            kinds[index] += tuple(_words(table, value))
    return kinds


def _words(table: Mapping[Value, str], value: Value) -> list[str]:
    if value in table:
        return table[value].split()
    return table[GIVEN].format(value).split() if GIVEN in table and value is not None else []
