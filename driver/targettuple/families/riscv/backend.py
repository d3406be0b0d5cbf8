"""A RISC-V tuple's C types, and its lowering to LLVM."""

from __future__ import annotations

from ...model.family import Sizes
from ...model.features import spell_edit
from ...model.problem import Problem
from . import isa, tables
from .fields import SOURCE, RiscVTuple, bits_of
from .isa import FEATURES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ...model.compiler import Compiler
    from ...model.completion import Completion
    from ...model.name import Name
    from ...model.target import Backend, Target
    from ...model.toolchain import Toolchain

_EXPERIMENTAL = "experimental-"
_FAST, _PAIRS = "unaligned-scalar-mem", "zilsd-word-align"
_STACK_ALIGNMENTS = {"ilp32e": 32, "lp64e": 64}


def sizes(machine: RiscVTuple) -> Sizes:
    bits = bits_of(machine.arch)
    return Sizes(bits, bits, 128)


def feature_of_llvm(name: str) -> str:
    return name.removeprefix(_EXPERIMENTAL)


def arch_of_llvm(triple: Name, features: set[str]) -> str | None:
    return isa.spell(
        int(str(triple.named["named.bits"])), frozenset(["e" if "e" in features else "i"])
    )


def llvm_lacks(machine: RiscVTuple, toolchain: Toolchain) -> Iterator[str]:
    if machine.endian == "big":
        yield "big-endian RISC-V"


def llvm_conflicts(machine: RiscVTuple, llvm: Compiler) -> Iterator[Problem]:
    if machine.abi == "ilp32e" and "d" in machine.features:
        why = "ilp32e does not align the stack for the 'd' extension"
        yield Problem(RiscVTuple.abi, RiscVTuple.features, why=why)


def _for_llvm(llvm: Compiler, name: str, on: bool) -> str:
    return spell_edit(_EXPERIMENTAL + name if name in llvm.takes.experimental else name, on)


def as_listed(draft: Completion, machine: RiscVTuple, edits: Sequence[str]) -> Sequence[str]:
    """Clang turns off each extension that it does not list, so a core's own do not come back."""
    if not (unlisted := _unlisted(draft, machine)):
        return edits
    of_cpu = isa.close(bits_of(machine.arch), draft.cpu_row(machine.cpu).features)
    lost = sorted(unlisted & of_cpu & tables.VERSIONS.keys()) if SOURCE in draft else ()
    kept = [edit for edit in edits if feature_of_llvm(edit[1:]) not in unlisted]
    return [*kept, *(_for_llvm(draft.clang, name, False) for name in lost)]


def _unlisted(draft: Completion, machine: RiscVTuple) -> frozenset[str]:
    """Before clang 22, an extension that others amount to is listed only if it was named."""
    clang, bits = draft.clang, bits_of(machine.arch)
    if clang.release == 22:
        return frozenset()
    if clang.release > 22:  # this one goes with the flag, and not with a CPU or a system
        is_typed = any(e.feature == _FAST and e.origin.flag for e in draft.feature_edits)
        return frozenset() if is_typed else frozenset([_PAIRS])
    if SOURCE in draft:
        named = isa.names_in(draft[SOURCE])
        if "b" in named and clang.release < 20 and draft[SOURCE][2].isalpha():  # a profile's
            named = named.union(isa.parts_of("b")) - {"b"}
    else:
        named = frozenset(clang.row(machine.cpu, {machine.cpu: ("", ""), **tables.CPUS})[1].split())
    named |= {edit.feature for edit in draft.feature_edits if edit.on}
    listed = isa.listed_by(clang, bits, named & machine.features)
    rest = FEATURES.roots(machine.features - isa.close(bits, listed))
    return machine.features - isa.listed_by(clang, bits, listed.union(rest))


def listed(target: Target) -> frozenset[str]:
    """The features that the backend is told of."""
    features = target.tuple.features
    if not target.backend:
        return features
    told = {feature_of_llvm(edit[1:]) for edit in target.backend.features if edit[0] == "+"}
    return features & (told | {"i"})


def lower(machine: RiscVTuple, base: Backend, llvm: Compiler, losses: list[str]) -> Backend:
    bits = bits_of(machine.arch)
    cpu = machine.cpu if machine.cpu in llvm.takes.cpus else f"generic-rv{bits}"
    if cpu != machine.cpu:
        losses.append(f"{llvm.title} does not know the CPU {machine.cpu}; its options use {cpu}")
    tunes = machine.tune in llvm.takes.cpus or machine.tune in llvm.takes.tunings
    if not tunes and machine.tune != machine.cpu:
        losses.append(f"{llvm.title} cannot tune for {machine.tune}")
    implied = isa.close(bits, FEATURES.of(llvm.row(cpu, tables.CPUS)[1]))
    edits = [_for_llvm(llvm, name, True) for name in sorted(machine.features)]
    edits += [_for_llvm(llvm, name, False) for name in sorted(implied - machine.features)]
    if llvm.release < 22:
        edits = [edit for edit in edits if edit != "+i"]
    if llvm.release >= 23 and bits == 32 and _FAST in machine.features:
        edits.append(f"+{_PAIRS}")
    return base.replace(
        cpu=cpu,
        tune_cpu=machine.tune if tunes and machine.tune != cpu else None,
        abi=machine.abi,
        features=(f"+{bits}bit", *edits, *base.features),
        data_layout=_data_layout(machine, bits),
    )


def _data_layout(machine: RiscVTuple, bits: int) -> str:
    integers = "i64:64-n32" if bits == 32 else "i64:64-i128:128-n32:64"
    return f"e-m:e-p:{bits}:{bits}-{integers}-S{_STACK_ALIGNMENTS.get(machine.abi, 128)}"
