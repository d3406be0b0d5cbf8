"""MIPS, from MIPS I to release 6, in either byte order and under any ABI."""

from __future__ import annotations

from ...model.family import CORE_FIELDS, OF_ANY_GCC, Family
from ...model.machine import CORE
from . import backend, dialects, fields, names, rules, tables, validation
from .fields import MipsTuple

_OF_THE_ASSEMBLER = {
    **{"-trap": "+use-tcc-in-div", "-break": "-use-tcc-in-div"},
    **{"msoft-float": "+soft-float", "mhard-float": "-soft-float"},
}


class Mips(Family[MipsTuple]):
    name = "mips"
    machine = MipsTuple
    features = fields.FEATURES
    cpus = tables.CPUS
    feature_flags = fields.FEATURE_FLAGS
    facts = fields.FACTS
    dialects = {"clang": dialects.Clang(), "gcc": dialects.Gcc()}
    systems = ("windows",)
    object_formats = ("elf", "coff")
    arch_names = ("mips", "mipsel", "mips64", "mips64el")
    triples = """
        mips-linux-gnu mips64el-linux-gnuabi64 mipsel-linux-gnu mips64-linux-gnuabi64
        mips64el-linux-gnuabin32 mipsisa32r6el-linux-gnu mipsisa64r6el-linux-gnuabi64
        mipsel-linux-musl mips-mti-linux-gnu mips-mti-elf mipsel-none-elf mips64-unknown-freebsd
    """
    configured = {
        "clang": (
            *(*CORE_FIELDS, MipsTuple.abi, MipsTuple.fp_mode, MipsTuple.odd_spreg),
            *(MipsTuple.madd4, MipsTuple.features),
        ),
        "gcc": (
            *(*OF_ANY_GCC, MipsTuple.abi, MipsTuple.tune, MipsTuple.fp_mode, MipsTuple.odd_spreg),
            *(MipsTuple.nan, MipsTuple.madd4, MipsTuple.abicalls, MipsTuple.features),
        ),
    }
    pinned = (MipsTuple.abicalls, MipsTuple.madd4)
    headline = (CORE, MipsTuple.fp_mode, MipsTuple.nan)
    neutral_values = {MipsTuple.fp_mode: "xx"}
    llvm_lists_all_features = False
    llvm_always_records = (MipsTuple.nan,)
    rust_ignores = (MipsTuple.abicalls, MipsTuple.fp_mode)
    rust_features = ("+fp64", "+fpxx", "+strict-align")

    read_arch = staticmethod(names.read_arch)
    words = staticmethod(names.words)
    spell = staticmethod(names.spell)
    choose_processor = staticmethod(rules.choose_processor)
    complete = staticmethod(rules.complete)
    finish = staticmethod(rules.finish)
    usual_object_format = staticmethod(rules.usual_object_format)
    usual_wchar = staticmethod(rules.usual_wchar)
    validate = staticmethod(validation.validate)
    is_too_narrow = staticmethod(validation.is_too_narrow)
    llvm_conflicts = staticmethod(backend.llvm_conflicts)
    llvm_lacks = staticmethod(backend.llvm_lacks)
    abi_of_data_layout = staticmethod(backend.abi_of_data_layout)
    sizes = staticmethod(backend.sizes)
    lower = staticmethod(backend.lower)

    def forbids_pic(self, machine: MipsTuple) -> bool:
        return not machine.abicalls

    def front_end_options(self, flag: str) -> Sequence[str]:
        """Clang's own assembler takes its options as features, which then change C's code too."""
        option = flag.removeprefix("-Wa,-")
        edit = f"+{option}" if option in fields.ISAS else _OF_THE_ASSEMBLER.get(option)
        return ("-target-feature", edit) if edit else ()


FAMILY = Mips()

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...model.parts import Parts
    from . import (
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

    Parts[MipsTuple](
        clang,
        gnu,
        qemu,
        macros,
        None,
        objects,
        linking,
        rust_tables,
        languages,
        instructions,
        device=device,
    )
