"""PowerPC: three kinds of long double, and the SPE in a name."""

from __future__ import annotations

from ...model.features import Edit
from ...model.machine import BIG
from ...model.origin import TRIPLE, Origin
from ...model.problem import Feature, Problem
from ...model.values import numbers_of
from ..small import Small
from . import tables
from .dialects import Clang, Gcc
from .fields import (
    LONG_DOUBLE_BITS,
    LONG_DOUBLE_FLAGS,
    NAMES_SPE,
    VARIANTS,
    WIDE_LONG_DOUBLE,
    WIDTH,
)
from .fields import PowerPcTuple as PowerPcTuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ...model.compiler import Compiler
    from ...model.completion import Completion
    from ...model.family import Words
    from ...model.name import Arch

_GCC_NAMES = {"g3": "G3", "g4": "G4", "g4+": "7450", "g5": "G5", "e500": "8548"}


class PowerPc(Small[PowerPcTuple]):
    name = "powerpc"
    machine = PowerPcTuple
    variants = VARIANTS
    tables = tables
    requests = (WIDTH, LONG_DOUBLE_BITS, WIDE_LONG_DOUBLE)
    dialects = {"clang": Clang(), "gcc": Gcc()}
    own_systems = ("ibm-aix", "unknown-lv2")
    triples = """
        powerpc64le-linux-gnu powerpc-linux-gnu powerpc64-linux-gnu powerpc64-ibm-aix
        powerpc-none-eabi
    """
    kernel = "powerpc"
    more_feature_flags = {"-mmfcrf": {"mfocrf": True}, "-mno-mfcrf": {"mfocrf": False}}
    gcc_options = ("-m{bits}", "-m{endian}-endian")
    assembler_options = ("-a{bits}", "-m{endian}", "-many")
    rust_ignores = (PowerPcTuple.long_double,)

    def read_arch(self, word: str, suffix: str) -> Arch | None:
        reading = super().read_arch(word, suffix)
        if reading and word in VARIANTS[0].spellings and (word == "powerpcspe" or suffix == "spe"):
            reading.suggests[NAMES_SPE] = True
        return reading

    def choose_processor(self, draft: Completion) -> None:
        super().choose_processor(draft)
        if (
            draft.named(NAMES_SPE)
            and self.platform_for(draft).pointer == 32
            and draft[PowerPcTuple.endian] == BIG
        ):
            draft.feature_edits.insert(0, Edit("spe", True, Origin("triple", "the triple", TRIPLE)))

    def complete(self, draft: Completion) -> None:
        usual = "binary64" if "spe" in draft.features else self.platform_for(draft).long_double
        present = draft.fill(PowerPcTuple.long_double, usual, "the platform's ABI")
        bits = draft.get(LONG_DOUBLE_BITS) or ("64" if present == "binary64" else "128")
        wide = draft.get(WIDE_LONG_DOUBLE) or (present if present != "binary64" else "ibm128")
        chosen = "binary64" if bits == "64" else wide
        draft.force(PowerPcTuple.long_double, chosen, "the flags for long double", quietly=True)
        if (draft[PowerPcTuple.os], draft.get(PowerPcTuple.code_model)) == ("aix", "medium"):
            draft.force(PowerPcTuple.code_model, "large", "AIX has no medium model", quietly=True)
        super().complete(draft)

    def validate(self, machine: PowerPcTuple) -> Iterator[Problem]:
        yield from super().validate(machine)
        if machine.os == "aix" and machine.long_double != "binary64":
            yield Problem(
                PowerPcTuple.long_double, PowerPcTuple.os, why="its long double is a double"
            )
        yield from _of_the_system(machine)
        if "spe" not in machine.features:
            return
        if machine.os == "aix":
            yield Problem(Feature("spe"), PowerPcTuple.os, why="it has no ABI for the SPE")
        # The features that need the FPU are those that clang refuses on the e500.
        refusals = self.compiler("clang").takes.refusals.items()
        need_fpu = {"fpu", "altivec", *(name for (name, _), row in refusals if "e500" in row.cpus)}
        if machine.float_abi == "hard" and (both := machine.features & need_fpu):
            why = "the SPE replaces the FPU and the vector unit"
            yield Problem(Feature("spe"), Feature(min(both)), why=why)

    def arch_for_clang(self, draft: Completion, word: str) -> str:
        """The name `powerpcspe` would turn the SPE on again."""
        return "powerpc" if word == "powerpcspe" and "spe" not in draft.features else word

    def long_double(self, machine: PowerPcTuple) -> str:
        return machine.long_double

    def type_flags(self, machine: PowerPcTuple) -> list[str]:
        if machine.os == "aix":
            return []
        flags = LONG_DOUBLE_FLAGS[machine.long_double]
        return [*flags, "-mabi=ibmlongdouble"] if machine.long_double == "ibm128" else [*flags]

    def as_listed(
        self, draft: Completion, machine: PowerPcTuple, edits: Sequence[str]
    ) -> Sequence[str]:
        release = draft.clang.release
        unlisted = {"hard-float"} if release < 21 else set()
        if release == 19 and machine.float_abi == "soft":
            unlisted |= {"altivec", "vsx"}  # it keeps them, and refuses to be told so
        return [edit for edit in edits if edit[1:] not in unlisted & machine.features]

    def gcc_cpu(self, cpu: str) -> str:
        return _GCC_NAMES.get(cpu) or cpu.replace("pwr", "power").replace("ppc", "powerpc")

    def own_cc1_options(self, machine: PowerPcTuple) -> list[str]:
        options, usual = super().own_cc1_options(machine), self.platform_of(machine).long_double
        # With the SPE, cc1 takes long double for a double unless it is told otherwise.
        if machine.long_double != usual or ("spe" in machine.features and usual != "binary64"):
            options += LONG_DOUBLE_FLAGS[machine.long_double]
        return options

    def data_layout(self, machine: PowerPcTuple, llvm: Compiler) -> str:
        # Before FreeBSD 13, clang aligns function pointers by the ABI alone.
        early = machine.os == "freebsd" and 0 < numbers_of(machine.os_version)[0] < 13
        if early and (machine.arch, machine.endian) == ("powerpc64", BIG):
            layout = self.platform_of(machine, llvm).data_layout
            is_first_abi = machine.abi == "elfv1" or llvm.release < 22
            return layout.replace("Fn32", "Fi64") if is_first_abi else layout
        return super().data_layout(machine, llvm)

    def words(self, machine: PowerPcTuple) -> Words:
        return super().words(machine).replace(suffix="spe" if "spe" in machine.features else "")

    def has_debians_abi(self, machine: PowerPcTuple) -> bool:
        usual = self.platform(machine.arch, machine.endian, "linux", "gnu").long_double
        alike = machine.long_double == usual or "spe" in machine.features or machine.libc != "gnu"
        return alike and super().has_debians_abi(machine)


_OF_WIDE_AIX = (
    PowerPcTuple.quadword_atomics,
    PowerPcTuple.small_exec_tls,
    PowerPcTuple.small_dynamic_tls,
    PowerPcTuple.tls_by_function,
)


def _of_the_system(machine: PowerPcTuple) -> Iterator[Problem]:
    is_aix, is_wide = machine.os == "aix", machine.arch == "powerpc64"
    if machine.code_model and not (is_wide or is_aix):
        yield Problem(PowerPcTuple.code_model, PowerPcTuple.arch, why="it has one model")
    if machine.struct_return and (is_wide or is_aix):
        yield Problem(
            PowerPcTuple.struct_return, PowerPcTuple.arch, why="only 32-bit ELF has that choice"
        )
    if machine.extended_vector_abi and not is_aix:
        yield Problem(PowerPcTuple.extended_vector_abi, PowerPcTuple.os, why="that ABI is AIX's")
    for field in () if is_aix and is_wide else _OF_WIDE_AIX:
        if machine.value_of(field):
            yield Problem(field, PowerPcTuple.os, why="only 64-bit AIX has that")


FAMILY = PowerPc()

if TYPE_CHECKING:
    from ...model.parts import Parts
    from . import device, gnu, languages, linking, macros, objects, qemu, rust_tables

    Parts[PowerPcTuple](
        gnu=gnu,
        qemu=qemu,
        macros=macros,
        objects=objects,
        linking=linking,
        rust_tables=rust_tables,
        languages=languages,
        device=device,
    )
