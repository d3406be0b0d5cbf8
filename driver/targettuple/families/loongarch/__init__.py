"""LoongArch: the float flags choose the FPU and the ABI together."""

from __future__ import annotations

from ...model.features import Edit, off, on
from ...model.field import GIVEN, Field
from ...model.machine import BITS, LITTLE
from ...model.name import SUFFIX
from ...model.problem import Feature, Problem
from ..small import Small
from ..small.fields import SmallTuple, architectures, conventions, processors
from ..small.rows import Variant
from . import tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.compiler import Compiler
    from ...model.completion import Completion
    from ...model.toolchain import Toolchain
    from ..small.rows import Platform

VARIANTS = (
    Variant("loongarch32", LITTLE, gnu="loongarch32", emulation="elf32loongarch"),
    Variant(
        "loongarch64",
        LITTLE,
        gnu="loongarch64",
        debian="loongarch64",
        qemu="loongarch64",
        emulation="elf64loongarch",
    ),
)
# The last letter of an ABI -> the features of its FPU.
_FPUS = {"d": on("f", "d"), "f": on("f") | off("d", "lsx"), "s": off("f", "d", "lsx")}
_SUFFIXES = {"sf": "s", "f32": "f", "f64": "d"}

PRECISION: Field[str] = Field(
    "the FPU and the ABI at once: d, f or s",
    _FPUS,
    {"-mdouble-float": "d", "-msingle-float": "f", "-msoft-float": "s"},
    name="precision",
)
FPU_BITS: Field[str] = Field(
    "the FPU, and the ABI if nothing else names it",
    _FPUS,
    {"-mfpu=": GIVEN},
    name="fpu_bits",
    aliases={"64": "d", "32": "f", "0": "s", "none": "s"},
)
SIMD: Field[str] = Field(
    "the vector unit", ("none", "lsx", "lasx"), {"-msimd=": GIVEN}, name="simd"
)
_MODELS = {"normal": "small", "medium": "medium", "extreme": "large"}


class LoongArchTuple(SmallTuple):
    arch = architectures(VARIANTS)
    cpu, tune = processors(tables, "-march=")
    abi = conventions("lp64d", "lp64f", "lp64s", "ilp32d", "ilp32f", "ilp32s")
    code_model: Field[str | None] = Field(
        "how far code and data may be from each other, if not the compiler's choice",
        _MODELS,
        {"-mcmodel=": GIVEN},
        nullable=True,
        since=2,
        cc1={name: f"-mcmodel={llvm}" for name, llvm in _MODELS.items()},
        llc={name: f"-code-model={llvm}" for name, llvm in _MODELS.items()},
        rustc={name: f"code-model={llvm}" for name, llvm in _MODELS.items()},
    )


class LoongArch(Small[LoongArchTuple]):
    name = "loongarch"
    machine = LoongArchTuple
    variants = VARIANTS
    tables = tables
    requests = (BITS, PRECISION, FPU_BITS, SIMD)
    triples = "loongarch64-linux-gnu"
    kernel = "loongarch"
    gcc_options = ()
    assembler_options = ("-mabi={abi}",)

    def choose_abi(self, draft: Completion, platform: Platform) -> None:
        model, field = _model(draft[LoongArchTuple.arch]), LoongArchTuple.abi
        if PRECISION in draft and not draft.outranks(field, PRECISION):
            draft.force(field, model + draft[PRECISION], f"{draft.cite(PRECISION)} wins")
        suffix = draft.named(SUFFIX)
        letter = draft.get(FPU_BITS) or _SUFFIXES.get(suffix or "")
        letter = letter or ("s" if draft.get(LoongArchTuple.float_abi) == "soft" else "d")
        abi = draft.fill(field, model + letter, "the FPU") or ""
        draft.force(
            LoongArchTuple.float_abi, "soft" if abi.endswith("s") else "hard", f"the ABI is {abi}"
        )
        if SIMD in draft:  # it only adds, but for `none`, and any -mlsx has the last word
            unit, origin = draft[SIMD], draft.origin(SIMD)
            draft.feature_edits.insert(0, Edit(unit.replace("none", "lsx"), unit != "none", origin))
        if (request := PRECISION if PRECISION in draft else FPU_BITS) in draft:
            changes = _FPUS[draft[request]].items()
            draft.feature_edits[:0] = [
                Edit(name, state, draft.origin(request)) for name, state in changes
            ]

    def complete(self, draft: Completion) -> None:
        asked = any(edit.on and edit.feature in ("lsx", "lasx") for edit in draft.feature_edits)
        if "lsx" in draft.features and "d" not in draft.features and not asked:
            draft.switch("lsx", False, "it needs a 64-bit FPU")
        wide = [edit for edit in draft.feature_edits if edit.feature == "lasx"]
        fpu = draft.get(PRECISION) or draft.get(FPU_BITS)
        # Clang refuses it even where -mno-lsx cancels it, which validation cannot see.
        is_cancelled = wide and wide[-1].on and "lasx" not in draft.features
        if is_cancelled and wide[-1].origin.flag and fpu in ("f", "s"):
            draft.problems.append(f"{wide[-1].origin.text} needs a 64-bit FPU; add -mfpu=64")
        abi = draft[LoongArchTuple.abi] or ""
        if _lacks_registers(abi, draft.features) and not draft.asked(LoongArchTuple.abi):
            # Clang names a hard-float ABI here, and its backend falls back on this one.
            usable = "f" if "f" in draft.features else "s"
            draft.force(LoongArchTuple.abi, abi[:-1] + usable, "the FPU")
            draft.force(
                LoongArchTuple.float_abi,
                "hard" if usable == "f" else "soft",
                "the ABI",
                quietly=True,
            )
        super().complete(draft)

    def llvm_lacks(self, machine: LoongArchTuple, toolchain: Toolchain) -> Iterator[str]:
        release = toolchain.compiler(self, "clang").release
        if machine.arch == "loongarch32" and release == 18:
            yield machine.arch  # it takes the name, and has none of the 32-bit ABIs
        elif machine.abi == "lp64f" and release == 18:
            yield "the ABI lp64f"
        yield from super().llvm_lacks(machine, toolchain)

    def llvm_conflicts(self, machine: LoongArchTuple, llvm: Compiler) -> Iterator[Problem]:
        if (machine.arch, machine.code_model) == ("loongarch32", "medium") and llvm.release < 22:
            why = f"in {llvm.title} that model is 64-bit"
            yield Problem(LoongArchTuple.code_model, LoongArchTuple.arch, why=why)
        yield from super().llvm_conflicts(machine, llvm)

    def own_cc1_options(self, machine: LoongArchTuple) -> list[str]:
        # Even without PIC, external data is reached through the GOT: there are no copy relocations.
        options = ["-fno-direct-access-external-data"]
        return [*options, "-fno-plt"] if machine.code_model == "extreme" else options

    def surplus_of_renamed_cpu(self, machine: LoongArchTuple, llvm: Compiler) -> frozenset[str]:
        surplus = super().surplus_of_renamed_cpu(machine, llvm)
        return surplus - {"f"} if "d" in machine.features else surplus  # LLVM's d includes f

    def validate(self, machine: LoongArchTuple) -> Iterator[Problem]:
        abi = machine.abi or ""
        if not abi.startswith(_model(machine.arch)):
            yield Problem(LoongArchTuple.abi, LoongArchTuple.arch, why="they differ in width")
        if "lsx" in machine.features and "d" not in machine.features:
            yield Problem(Feature("lsx"), Feature("d"), why="it needs a 64-bit FPU")
        if _lacks_registers(abi, machine.features):
            yield Problem(LoongArchTuple.abi, Feature(abi[-1]), why="it has no such registers")
        if machine.code_model == "extreme" and machine.arch == "loongarch32":
            yield Problem(
                LoongArchTuple.code_model, LoongArchTuple.arch, why="that model is 64-bit"
            )
        yield from super().validate(machine)


def _model(arch: str) -> str:
    return "lp64" if arch == "loongarch64" else "ilp32"


def _lacks_registers(abi: str, features: frozenset[str]) -> bool:
    return not abi.endswith("s") and not features & {abi[-1], "d"}


FAMILY = LoongArch()

if TYPE_CHECKING:
    from ...model.parts import Parts
    from . import languages, linking, macros, objects, qemu, rust_tables

    Parts[LoongArchTuple](
        qemu=qemu,
        macros=macros,
        objects=objects,
        linking=linking,
        rust_tables=rust_tables,
        languages=languages,
    )
