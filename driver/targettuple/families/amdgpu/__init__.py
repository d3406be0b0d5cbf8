"""AMD's GPUs: a processor's name may carry features, as in gfx90a:xnack+."""

from __future__ import annotations

from ...model.machine import LITTLE
from ...model.problem import Problem
from ..small import Small
from ..small.dialects import Driver, carry_as_off
from ..small.fields import SmallTuple, architectures, processors
from ..small.rows import UNNAMED, Variant
from . import tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ...model.compiler import Compiler
    from ...model.completion import Completion

VARIANTS = (
    Variant("amdgcn", LITTLE, gnu="amdgcn", emulation="elf64_amdgpu", meson="amdgpu"),
    Variant("r600", LITTLE, meson="amdgpu"),
)


class AmdGpuTuple(SmallTuple):
    arch = architectures(VARIANTS)
    cpu, tune = processors(tables, "-mcpu=", separator=":")


_OF_THE_TARGET_ID = ("-mxnack", "-mno-xnack", "-msramecc", "-mno-sramecc")


class _Driver(Driver):
    def edit(self, draft: Completion) -> None:
        # -mno-wavefrontsize64 only withdraws -mwavefrontsize64, and leaves the CPU's own size.
        sizes = [edit for edit in draft.feature_edits if edit.feature == "wavefrontsize64"]
        if sizes and not sizes[-1].on:
            draft.feature_edits = [edit for edit in draft.feature_edits if edit not in sizes]
        # The tuple has these only as part of a processor's name.
        for edit in [edit for edit in draft.feature_edits if edit.origin.flag in _OF_THE_TARGET_ID]:
            draft.feature_edits.remove(edit)
            draft.unmodelled.append((edit.origin.flag,))
            part = f"{edit.feature}{'+' if edit.on else '-'}"
            draft.warnings.append(f"{edit.origin.text} is only carried; write -mcpu=CPU:{part}")
        for setting in draft.modifiers_of(AmdGpuTuple.cpu):
            name, sign = setting.text[:-1], setting.text[-1]
            if sign not in "+-" or name not in ("xnack", "sramecc"):
                draft.refuse(Problem(AmdGpuTuple.cpu, why="write xnack or sramecc, then + or -"))
                continue
            draft.turn(name, sign == "+", setting.origin)
            # Left unsaid, the code runs either way, and the tuple has no such state.
            if sign == "-":
                carry_as_off(draft, name)


class AmdGpu(Small[AmdGpuTuple]):
    name = "amdgpu"
    machine = AmdGpuTuple
    variants = VARIANTS
    tables = tables
    dialects = dict.fromkeys(("clang", "gcc"), _Driver())
    own_systems = ("amd-amdhsa", "amd-amdpal", "mesa-mesa3d")
    triples = "amdgcn-amd-amdhsa"
    # Clang takes any mention of both sizes for a conflict, and the one asked for is enough.
    unspoken = {"wavefrontsize32": False}

    def as_listed(
        self, draft: Completion, machine: AmdGpuTuple, edits: Sequence[str]
    ) -> Sequence[str]:
        """Clang 23 no longer names a size that the processor has anyway."""
        is_wide = machine.cpu in self.cpus and "wavefrontsize64" in self.cpu(machine.cpu).features
        is_unsaid = is_wide and draft.clang.release >= 23
        return [edit for edit in edits if not is_unsaid or edit != "+wavefrontsize64"]

    def own_macros(self, machine: AmdGpuTuple, clang: Compiler) -> Iterator[str]:
        """From GFX10 on, a work group spans two compute units unless it is told otherwise."""
        is_late = "gfx10-insts" in machine.features or machine.cpu.startswith("gfx1")
        spans_two = is_late and "cumode" not in machine.features
        is_named = machine.cpu != UNNAMED or clang.release == 18
        if is_named or clang.release >= 23:
            yield f"__AMDGCN_CUMODE__={int(not spans_two)}"
        if is_named and clang.release < 22:
            is_narrow = (
                "gfx10-insts" in machine.features and "wavefrontsize64" not in machine.features
            )
            size = 32 if is_narrow else 64
            yield f"__AMDGCN_WAVEFRONT_SIZE={size} __AMDGCN_WAVEFRONT_SIZE__={size}"


FAMILY = AmdGpu()

if TYPE_CHECKING:
    from ...model.parts import Parts
    from . import objects

    Parts[AmdGpuTuple](objects=objects)
