"""PowerPC: three kinds of long double, and the SPE in a name."""

from __future__ import annotations

from ...model.features import Edit
from ...model.field import Fact, Field
from ...model.machine import BIG, BITS, LITTLE
from ...model.origin import TRIPLE, Origin
from ...model.problem import Feature, Problem
from ...model.values import numbers_of
from ..small import Small
from ..small.fields import SmallTuple, architectures, conventions, floats, processors
from ..small.rows import Variant
from . import tables
from .clang_tables import RELEASES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.completion import Completion
    from ...model.family import Words
    from ...model.name import Arch

VARIANTS = (
    Variant(
        "powerpc",
        BIG,
        ("powerpc", "ppc", "ppc32", "powerpcspe"),
        gnu="powerpc",
        debian="powerpc",
        qemu="ppc",
        emulation="elf32ppc",
        meson="ppc",
    ),
    Variant(
        "powerpc",
        LITTLE,
        ("powerpcle", "ppcle", "ppc32le"),
        gnu="powerpcle",
        debian="powerpcle",
        emulation="elf32lppc",
        meson="ppc",
    ),
    Variant(
        "powerpc64",
        BIG,
        ("powerpc64", "ppc64", "ppu"),
        gnu="powerpc64",
        debian="powerpc64",
        qemu="ppc64",
        emulation="elf64ppc",
        meson="ppc64",
    ),
    Variant(
        "powerpc64",
        LITTLE,
        ("powerpc64le", "ppc64le"),
        gnu="powerpc64le",
        debian="powerpc64le",
        qemu="ppc64le",
        emulation="elf64lppc",
        meson="ppc64",
    ),
)
_MEAN_THE_DEFAULT = ("generic", "common", "405")
_GCC_NAMES = {"g3": "G3", "g4": "G4", "g4+": "7450", "g5": "G5", "e500": "8548"}
# Of the names that clang renames, those that are only spellings. 440fp, say, differs to GCC.
_CPU_ALIASES = {
    name: same
    for takes in RELEASES.values()
    for name, same in takes.passed_as.items()
    if name[0] in "Gp"
}
_LONG_DOUBLE_FLAGS = {
    "binary64": ["-mlong-double-64"],
    "ibm128": ["-mlong-double-128"],
    "binary128": ["-mlong-double-128", "-mabi=ieeelongdouble"],
}
_NAMES_SPE: Fact[bool] = Fact("spe")

LONG_DOUBLE_BITS: Field[str] = Field(
    "the size of long double",
    ("64", "128"),
    {"-mlong-double-64": "64", "-mlong-double-128": "128"},
    name="long_double_bits",
)
WIDE_LONG_DOUBLE: Field[str] = Field(
    "its format where it has 128 bits",
    ("ibm128", "binary128"),
    {"-mabi=ibmlongdouble": "ibm128", "-mabi=ieeelongdouble": "binary128"},
    name="wide_long_double",
)


class PowerPcTuple(SmallTuple):
    arch = architectures(VARIANTS)
    cpu, tune = processors(tables, "-mcpu=", _CPU_ALIASES)
    abi = conventions("elfv1", "elfv2")
    float_abi = floats(by_flag=True)
    long_double: Field[str] = Field("the format of long double", _LONG_DOUBLE_FLAGS, links=True)


class PowerPc(Small[PowerPcTuple]):
    name = "powerpc"
    machine = PowerPcTuple
    variants = VARIANTS
    tables = tables
    requests = (BITS, LONG_DOUBLE_BITS, WIDE_LONG_DOUBLE)
    own_systems = ("ibm-aix", "unknown-lv2")
    triples = """
        powerpc64le-linux-gnu powerpc-linux-gnu powerpc64-linux-gnu powerpc64-ibm-aix
        powerpc-none-eabi
    """
    kernel = "powerpc"
    gcc_options = ("-m{bits}", "-m{endian}-endian")
    assembler_options = ("-a{bits}", "-m{endian}", "-many")
    rust_ignores = (PowerPcTuple.long_double,)

    def read_arch(self, word: str, suffix: str) -> Arch | None:
        reading = super().read_arch(word, suffix)
        if reading and word in VARIANTS[0].spellings and (word == "powerpcspe" or suffix == "spe"):
            reading.suggests[_NAMES_SPE] = True
        return reading

    def choose_processor(self, draft: Completion) -> None:
        if draft.get(PowerPcTuple.cpu) in _MEAN_THE_DEFAULT:
            draft.drop(PowerPcTuple.cpu)
        super().choose_processor(draft)
        if (
            draft.named(_NAMES_SPE)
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
        super().complete(draft)

    def validate(self, machine: PowerPcTuple) -> Iterator[Problem]:
        yield from super().validate(machine)
        if machine.os == "aix" and machine.long_double != "binary64":
            yield Problem(
                PowerPcTuple.long_double, PowerPcTuple.os, why="its long double is a double"
            )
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
        flags = _LONG_DOUBLE_FLAGS[machine.long_double]
        return [*flags, "-mabi=ibmlongdouble"] if machine.long_double == "ibm128" else [*flags]

    def gcc_cpu(self, cpu: str) -> str:
        return _GCC_NAMES.get(cpu) or cpu.replace("pwr", "power").replace("ppc", "powerpc")

    def own_cc1_options(self, machine: PowerPcTuple) -> list[str]:
        options, usual = super().own_cc1_options(machine), self.platform_of(machine).long_double
        # With the SPE, cc1 takes long double for a double unless it is told otherwise.
        if machine.long_double != usual or ("spe" in machine.features and usual != "binary64"):
            options += _LONG_DOUBLE_FLAGS[machine.long_double]
        return options

    def data_layout(self, machine: PowerPcTuple) -> str:
        # Before FreeBSD 13, clang aligns function pointers by the ABI alone.
        early = machine.os == "freebsd" and 0 < numbers_of(machine.os_version)[0] < 13
        if early and (machine.arch, machine.endian) == ("powerpc64", BIG):
            layout = self.platform_of(machine).data_layout
            return layout.replace("Fn32", "Fi64") if machine.abi == "elfv1" else layout
        return super().data_layout(machine)

    def words(self, machine: PowerPcTuple) -> Words:
        return super().words(machine).replace(suffix="spe" if "spe" in machine.features else "")

    def has_debians_abi(self, machine: PowerPcTuple) -> bool:
        usual = self.platform(machine.arch, machine.endian, "linux", "gnu").long_double
        alike = machine.long_double == usual or "spe" in machine.features or machine.libc != "gnu"
        return alike and super().has_debians_abi(machine)


FAMILY = PowerPc()

if TYPE_CHECKING:
    from ...model.parts import Parts
    from . import gnu, languages, linking, objects, qemu, rust_tables

    Parts[PowerPcTuple](
        gnu=gnu,
        qemu=qemu,
        objects=objects,
        linking=linking,
        rust_tables=rust_tables,
        languages=languages,
    )
