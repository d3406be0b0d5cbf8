"""The RISC-V fields and flags."""

from __future__ import annotations

from ...model.field import GIVEN, Fact, Field, switch
from ...model.machine import TargetTuple, cf_protections
from ...model.values import boolean, number, whole_number
from . import isa, tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.machine import FloatAbi

ABIS = {
    model + registers: f"{bits}-bit pointers, {passing}"
    for model, bits in (("ilp32", 32), ("lp64", 64))
    for registers, passing in (
        ("", "soft float"),
        ("f", "floats in FP registers"),
        ("d", "floats and doubles in FP registers"),
        ("e", "16 registers"),
    )
}
_VECTOR_BITS = [1 << power for power in range(6, 17)]
OF_THE_ISA = 0  # a request for the shortest length that -march allows
_MODELS = {"medany": "medium", "large": "large"}

_ALIGNMENT_FLAGS = {
    "strict-align": ("unaligned-scalar-mem", "unaligned-vector-mem"),
    "scalar-strict-align": ("unaligned-scalar-mem",),
    "vector-strict-align": ("unaligned-vector-mem",),
}
FEATURE_FLAGS = {
    **{
        f"-m{prefix}{name}": dict.fromkeys(features, bool(prefix))
        for name, features in _ALIGNMENT_FLAGS.items()
        for prefix in ("", "no-")
    },
    **{flag: {feature: True} for flag, feature in tables.REGISTER_FLAGS.items()},
}
REGISTERS = frozenset(tables.REGISTER_FLAGS.values())  # the features that only reserve one
# In an object: those that neither compiler knows.
OTHER_EXTENSIONS: Fact[str] = Fact("other_extensions")
# Conventions that objects record and linkers compare, and that the tuple does not hold.
STACK_ALIGNMENT: Fact[int] = Fact("stack_alignment")
ATOMIC_ABI: Fact[int] = Fact("atomic_abi")
USE_OF_X3: Fact[int] = Fact("use_of_x3")


def least_vector_bits(features: frozenset[str]) -> int:
    return max((int(name[3:-1]) for name in features if name.startswith("zvl")), default=0)


def bits_of(arch: str) -> int:
    return int(arch[2:4])


class RiscVTuple(TargetTuple):
    """A tuple with the fields of RISC-V."""

    arch: Field[str] = Field("the canonical ISA string", isa.canonical, {"-march=": GIVEN})
    cpu: Field[str] = Field("processor", tables.CPUS, {"-mcpu=": GIVEN})
    tune: Field[str] = Field(
        "processor to schedule for",
        {*tables.CPUS, *tables.TUNINGS},
        {"-mtune=": GIVEN},
    )
    abi: Field[str] = Field("calling convention", ABIS, {"-mabi=": GIVEN}, links=True)
    float_abi: Field[FloatAbi] = Field(
        "whether the ABI passes values in FP registers", ("hard", "soft")
    )
    code_model: Field[str] = Field(
        "how far code and data may be from each other",
        ("medlow", *_MODELS),
        {"-mcmodel=": GIVEN},
        default="medlow",
        rustc={"medany": "code-model=medium", "large": "code-model=large"},
        aliases={"small": "medlow", "medium": "medany"},
        cc1={name: f"-mcmodel={llvm}" for name, llvm in _MODELS.items()},
        llc={name: f"-code-model={llvm}" for name, llvm in _MODELS.items()},
    )
    relax: Field[bool] = switch(
        "let the linker shorten code", "-mrelax", default=True, features={True: "+relax"}
    )
    save_restore: Field[bool] = switch(
        "call helpers to save and restore registers",
        "-msave-restore",
        features={True: "+save-restore"},
    )
    small_data: Field[int | None] = Field(
        "size in bytes of the largest object in the small data section",
        number,
        {"-msmall-data-limit=": GIVEN, "-msmall-data-threshold=": GIVEN, "-G": GIVEN},
        nullable=True,
        cc1={GIVEN: "-msmall-data-limit {}"},
    )
    vector_bits: Field[int | None] = Field(
        "the length of a vector, if it is fixed",
        whole_number(*_VECTOR_BITS),
        {"-mrvv-vector-bits=": GIVEN},
        aliases={"scalable": None, "zvl": OF_THE_ISA},
        nullable=True,
        since=2,
        cc1={n: f"-mvscale-min={n // 64} -mvscale-max={n // 64}" for n in _VECTOR_BITS},
    )
    cf_protection: Field[str] = cf_protections(since=2)
    software_shadow_stack: Field[bool] = switch(
        "keep the shadow stack in software, even with Zicfiss",
        "-mforced-sw-shadow-stack",
        since=2,
        advisory=True,
        features={True: "+forced-sw-shadow-stack"},
    )


SOURCE: Fact[str] = Fact("arch.spelled")  # the ISA string as it was written
# What -march names that only its own compiler knows, the rest of its value, and the whole flag.
OF_A_VENDOR: Fact[tuple[list[str], str, str]] = Fact("of_a_vendor")
EXPERIMENTAL: Field[bool] = Field(
    "let -march name extensions that are not ratified",
    boolean,
    {"-menable-experimental-extensions": True},
    name="experimental",
)
ISA_SPEC: Field[str] = Field(
    "the edition of the ISA's manual; under 2.2, I includes Zicsr and Zifencei",
    ("2.2", "20190608", "20191213"),
    {"-misa-spec=": GIVEN},
    name="isa_spec",
)
