"""What follows from a tuple: the sizes of its C types, and what LLVM is told."""

from __future__ import annotations

from ..model.field import GIVEN
from ..model.startup import lru_cache
from ..model.target import Backend, Layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from ..model.compiler import Compiler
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


def layout_of(family: AnyFamily, machine: TargetTuple, clang: Compiler | None = None) -> Layout:
    sizes = family.sizes_in(machine, clang) if clang else family.sizes(machine)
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
    backend, clang = family.lower(machine, base, draft.clang, losses), draft.clang
    if lacking := machine.features & clang.takes.lacks:
        losses += _features_lost(draft, machine, lacking)
    edits = family.as_listed(draft, machine, backend.features)
    layout = clang.takes.layouts.get(backend.data_layout, backend.data_layout)
    return backend.replace(features=clang.in_its_words(edits), data_layout=layout)


def _features_lost(draft: Completion, machine: TargetTuple, lacking: frozenset[str]) -> list[str]:
    """Not those that come unnamed with the processor, or with features that have a name."""
    family, clang = draft.family, draft.clang
    unnamed = family.completed(machine, machine.features - lacking)
    if clang.knows_cpu(machine.cpu):
        unnamed |= (draft.cpus.get(machine.cpu) or family.cpu(machine.cpu, clang)).features
    if not family.arch_lists_features:
        unnamed |= family.features_of_arch(machine.arch, draft.compiler)
    lost = filter(family.linking.is_instructions, family.features.roots(lacking - unnamed))
    return [f"{clang.title} has no feature {name}" for name in lost]


def _is_static_kernel(machine: TargetTuple) -> bool:
    is_fixed = machine.kernel and machine.pic == "none"
    return is_fixed and machine.object_format == "macho" and machine.os != "xros"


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
