"""WebAssembly: the features that threads and position-independent code cannot do without."""

from __future__ import annotations

from ...model.machine import LITTLE
from ...model.origin import COMMAND_LINE, UNSET, Origin
from ...model.problem import Feature, Problem
from ..small import Small
from ..small.dialects import Driver
from ..small.fields import SmallTuple, architectures, processors
from ..small.rows import Variant
from . import tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.compiler import Compiler
    from ...model.completion import Completion

VARIANTS = (
    Variant("wasm32", LITTLE, gnu="wasm32", emulation="wasm32"),
    Variant("wasm64", LITTLE, gnu="wasm64", emulation="wasm64"),
)
_LONG_JUMPS = ("-mllvm", "-wasm-enable-sjlj")  # setjmp is then built on exceptions
_NEED_FEATURES = ("-pthread", "-fwasm-exceptions", " ".join(_LONG_JUMPS))
_FOR_PIC = "mutable-globals"  # the base address is one


class WasmTuple(SmallTuple):
    arch = architectures(VARIANTS)
    cpu, tune = processors(tables, "-mcpu=")


class _Driver(Driver):
    def edit_features(self, draft: Completion) -> None:
        relocatable = draft.get(WasmTuple.pic) not in (None, "none")
        if relocatable:
            draft.switch(_FOR_PIC, True, draft.origin(WasmTuple.pic))
        if draft[WasmTuple.os_variant] == "threads" and draft.pinned_at() == UNSET:
            for feature in tables.FEATURE_FLAGS["-pthread"]:
                draft.switch(feature, True, draft.origin(WasmTuple.os_variant))
        if _LONG_JUMPS in draft.unmodelled and draft.pinned_at() == UNSET:
            flag = " ".join(_LONG_JUMPS)
            origin = Origin("flag", flag, COMMAND_LINE, flag=flag)
            draft.change(tables.FEATURE_FLAGS["-fwasm-exceptions"], origin)
        needed_by = {
            e.feature: e.origin.flag for e in draft.feature_edits if e.origin.flag in _NEED_FEATURES
        }
        others = {e.feature: e for e in draft.feature_edits if e.origin.flag not in _NEED_FEATURES}
        for edit in others.values():
            if edit.feature in needed_by and not edit.on and edit.origin.flag:
                flag = needed_by[edit.feature]
                draft.problems.append(
                    f"{flag} conflicts with {edit.origin.text}: it needs that feature"
                )
        super().edit_features(draft)
        if relocatable and _FOR_PIC not in draft.features:
            draft.refuse(Problem(WasmTuple.pic, Feature(_FOR_PIC), why="it needs that feature"))


class Wasm(Small[WasmTuple]):
    name = "wasm"
    machine = WasmTuple
    variants = VARIANTS
    tables = tables
    in_gcc = False
    dialects = dict.fromkeys(("clang", "gcc"), _Driver())
    own_systems = tuple(
        f"unknown-{os}" for os in ("wasi", "wasip1", "wasip2", "wasip3", "emscripten")
    )
    triples = "wasm32-wasip1 wasm32-unknown-unknown wasm32-unknown-emscripten"

    def own_macros(self, machine: WasmTuple, clang: Compiler) -> Iterator[str]:
        if "bulk-memory" in machine.features and clang.release >= 20:
            yield "__wasm_bulk_memory_opt__"
        if "gc" in machine.features:
            yield "__wasm_reference_types__"
        # To the front end, fp16 brings SIMD, unless the CPU's own was turned off.
        added = machine.features - self.cpu(self.known_cpu(machine, clang), clang).features
        if added & {"fp16", "half-precision"}:
            yield "__wasm_simd128__"


FAMILY = Wasm()

if TYPE_CHECKING:
    from ...model.parts import Parts
    from . import languages, rust_tables

    Parts[WasmTuple](rust_tables=rust_tables, languages=languages)
