"""How RISC-V fields complete each other: the width, the ISA and the CPU, and then the ABI."""

from __future__ import annotations

from ...model.features import Edit
from ...model.machine import BITS
from ...model.origin import UNSET
from . import isa, tables
from .fields import OF_THE_ISA, SOURCE, bits_of, least_vector_bits
from .fields import RiscVTuple as RiscV

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.completion import Completion

_GENERIC = ("generic-rv32", "generic-rv64")


def choose_processor(draft: Completion) -> None:
    draft.fill(RiscV.endian, "little", "usual for RISC-V")
    _release_weaker_width(draft)
    draft.fill_processor()
    if draft.get(RiscV.cpu) in (None, *_GENERIC) and not draft.asked(RiscV.cpu):
        draft.fill(RiscV.arch)
    bits = bits_of(draft.get(RiscV.arch) or draft.cpu_row(draft[RiscV.cpu]).arch)
    name = draft.fill(RiscV.cpu, f"generic-rv{bits}", "no CPU was named")
    cpu = draft.cpu_row(name)
    if RiscV.arch in draft:
        draft[SOURCE] = draft.typed.get(RiscV.arch.name, draft[RiscV.arch])
        # A core's speed at unaligned access is no part of an ISA string.
        features = isa.extensions_of(draft[RiscV.arch]) | (cpu.features - tables.VERSIONS.keys())
        draft.start_features(features, draft.cite(RiscV.arch))
    else:
        draft.start_features(isa.close(bits, cpu.features), f"cpu {name}")
    draft.fill(RiscV.tune, cpu.tune or name, "the CPU")
    draft[BITS] = str(bits)
    draft.feature_edits = _with_parts_of_groups(draft.feature_edits)


def _release_weaker_width(draft: Completion) -> None:
    """Any flag beats a config or a triple, and one that changes the width takes the rest along."""
    if draft.get(RiscV.cpu) not in _GENERIC and draft.outranks(RiscV.cpu, RiscV.arch):
        draft.drop(RiscV.arch)
    arch, cpu, abi = draft.get(RiscV.arch), draft.get(RiscV.cpu), draft.get(RiscV.abi)
    widths = {
        RiscV.arch: arch and str(bits_of(arch)),
        RiscV.cpu: cpu and str(bits_of(draft.cpu_row(cpu).arch)),
        BITS: draft.get(BITS),
        RiscV.abi: abi and ("32" if "32" in abi else "64"),
    }
    strongest = max((RiscV.arch, RiscV.cpu, BITS), key=draft.layer)
    for field, width in widths.items():
        if width and width != widths[strongest] and draft.outranks(strongest, field):
            draft.drop(field)
    draft[BITS] = widths[strongest] or draft.named(BITS) or widths[RiscV.abi] or "64"


def _with_parts_of_groups(edits: list[Edit]) -> list[Edit]:
    """A group such as `b` would come back if its parts stayed on."""
    found = []
    for edit in edits:
        if not edit.on:
            found += [Edit(part, False, edit.origin) for part in isa.parts_of(edit.feature)]
        found.append(edit)
    return found


def finish(draft: Completion) -> None:
    if draft[RiscV.vector_bits] == OF_THE_ISA:
        draft[RiscV.vector_bits] = least_vector_bits(draft.features)


def complete(draft: Completion) -> None:
    bits = int(draft[BITS])
    if draft.pinned_at() == UNSET:  # another release may hold that one extension needs another
        draft.features |= draft.family.graph_in(draft.compiler).close(draft.features)
    draft.features = isa.close(bits, draft.features)
    draft.force(RiscV.arch, isa.spell(bits, draft.features), "the features", quietly=True)
    model = "ilp32" if bits == 32 else "lp64"
    registers = next((name for name in "edf" if name in draft.features), "")
    if draft.get(RiscV.float_abi) == "soft" and draft.outranks(RiscV.float_abi, RiscV.abi):
        soft = f"{model}e" if registers == "e" else model
        draft.set(RiscV.abi, soft, draft.origin(RiscV.float_abi))
    abi = draft.fill(RiscV.abi, model + registers, "the ISA")
    draft.force(RiscV.float_abi, "hard" if abi[-1] in "fd" else "soft", f"the ABI is {abi}")
