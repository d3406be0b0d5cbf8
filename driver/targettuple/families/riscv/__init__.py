"""RISC-V, whose instruction set is a base and a list of extensions."""

from __future__ import annotations

from ...model.family import CORE_FIELDS, OF_ANY_GCC, Family
from ...model.machine import BITS
from . import backend, dialects, fields, isa, names, rules, tables, validation
from .fields import RiscVTuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.compiler import Compiler
    from ...model.completion import Completion


class RiscV(Family[RiscVTuple]):
    name = "riscv"
    machine = RiscVTuple
    features = isa.FEATURES
    cpus = tables.CPUS
    requests = (BITS, fields.EXPERIMENTAL, fields.ISA_SPEC)
    feature_flags = fields.FEATURE_FLAGS
    dialects = {"clang": dialects.Clang(), "gcc": dialects.Gcc()}
    systems = ("cheriotrtos",)
    arch_names = ("riscv32", "riscv64")
    triples = """
        riscv64-linux-gnu riscv32-unknown-elf riscv32-linux-gnu riscv64-unknown-elf
        riscv64-linux-musl riscv64-linux-android riscv64-unknown-freebsd
    """
    configured = {
        "clang": (*CORE_FIELDS, RiscVTuple.abi),
        "gcc": (*OF_ANY_GCC, RiscVTuple.abi, RiscVTuple.tune, RiscVTuple.code_model),
    }
    pinned = (RiscVTuple.relax, RiscVTuple.code_model)
    arch_lists_features = True
    llvm_records_abi = True
    bare_metal_gcc = "riscv64-unknown-elf"

    read_arch = staticmethod(names.read_arch)
    words = staticmethod(names.words)
    spell = staticmethod(names.spell)
    parts_of = staticmethod(isa.parts_of)
    choose_processor = staticmethod(rules.choose_processor)
    complete = staticmethod(rules.complete)
    finish = staticmethod(rules.finish)
    validate = staticmethod(validation.validate)
    llvm_conflicts = staticmethod(backend.llvm_conflicts)
    llvm_lacks = staticmethod(backend.llvm_lacks)
    feature_of_llvm = staticmethod(backend.feature_of_llvm)
    arch_of_llvm = staticmethod(backend.arch_of_llvm)
    sizes = staticmethod(backend.sizes)
    as_listed = staticmethod(backend.as_listed)
    lower = staticmethod(backend.lower)

    def driver_respells(self, draft: Completion) -> bool:
        # An edit of the features replaces the ISA string that was asked for.
        earlier = (origin for name, _, origin in draft.history if name == RiscVTuple.arch.name)
        is_asked = draft.asked(RiscVTuple.arch) or any(origin.flag for origin in earlier)
        return is_asked or draft.asked(RiscVTuple.cpu)

    def features_of_arch(self, arch: str, compiler: Compiler | None = None) -> frozenset[str]:
        return isa.extensions_of(arch)

    def completed(self, machine: RiscVTuple, features: frozenset[str]) -> frozenset[str]:
        return isa.close(fields.bits_of(machine.arch), features)

    def flag_that_limits(self, machine: RiscVTuple, feature: str | None) -> str | None:
        return f"-march={machine.arch}"


FAMILY = RiscV()

if TYPE_CHECKING:
    from ...model.parts import Parts
    from . import (
        attribute,
        clang,
        device,
        gnu,
        instructions,
        languages,
        linking,
        macros,
        objects,
        qemu,
        rust_tables,
    )

    Parts[RiscVTuple](
        clang,
        gnu,
        qemu,
        macros,
        attribute,
        objects,
        linking,
        rust_tables,
        languages,
        instructions,
        device=device,
    )
