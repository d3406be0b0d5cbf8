"""The AArch64 fields, features and flags."""

from __future__ import annotations

from ...model.features import FeatureGraph
from ...model.field import GIVEN, Fact, Field, switch
from ...model.machine import TargetTuple, code_models, strict_alignment
from ...model.values import boolean, whole_number
from .. import _acle, _hardening
from . import tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.compiler import Compiler
    from ...model.machine import FloatAbi

FEATURES = FeatureGraph(tables.FEATURES)
FEATURE_FLAGS = {
    "-mcrc": {"crc": True},
    "-mnocrc": {"crc": False},
    "-mgeneral-regs-only": {"fp-armv8": False},
    **{flag: {feature: True} for flag, feature in tables.REGISTER_FLAGS.items()},
}
REGISTERS = frozenset(tables.REGISTER_FLAGS.values())  # the features that only reserve one
DATA_MODELS = ("lp64", "ilp32")  # GCC's values of -mabi
FROM_CPU: Fact[bool] = Fact("features.of_cpu")  # and not of the architecture
ILP32_ARCH: Fact[bool] = Fact("ilp32_arch")  # a name has it in its first part, as `arm64_32` does
POINTER_SIGNING: Fact[str] = Fact("pointer_signing")  # the ABI for it, as an object records that

_THREAD_REGISTERS = {
    "tpidr_el0": "",
    "tpidr_el1": "+tpidr-el1",
    "tpidr_el2": "+tpidr-el2",
    "tpidr_el3": "+tpidr-el3",
    "tpidrro_el0": "+tpidrro-el0",
}
_VECTOR_BITS = (128, 256, 512, 1024, 2048)


def features_of_arch(arch: str, compiler: Compiler | None = None) -> frozenset[str]:
    own = compiler.takes.arch_features if compiler else {}
    return FEATURES.of(own.get(arch, tables.ARCHES[arch][1]))


def includes(arch: str, version: str) -> bool:
    """Whether `arch` has all of a version such as v8.4a."""
    return version in tables.ARCHES[arch][0].split()


class AArch64Tuple(TargetTuple):
    """A tuple with the fields of AArch64."""

    arch: Field[str] = Field(
        "instruction set",
        tables.ARCHES,
        {"-march=": GIVEN},
        aliases={
            **{arch.replace("-", ""): arch for arch in tables.ARCHES},
            **{"armv8": "armv8-a", "armv9": "armv9-a"},
        },
        separator="+",
    )
    cpu: Field[str] = Field("processor", tables.CPUS, {"-mcpu=": GIVEN}, separator="+")
    tune: Field[str] = Field(
        "processor to schedule for", tables.CPUS, {"-mtune=": GIVEN}, separator="+"
    )
    abi: Field[str] = Field(
        "calling convention; GCC's lp64 and ilp32 set the field ilp32",
        {
            "aapcs": "the procedure call standard",
            "aapcs-soft": "the same for cores with no FPU",
            "darwinpcs": "Apple's",
            "pauthtest": "the AAPCS with signed pointers",
            "lp64": "64-bit pointers",
            "ilp32": "32-bit pointers",
        },
        {"-mabi=": GIVEN},
        links=True,
    )
    float_abi: Field[FloatAbi] = Field(
        "soft under aapcs-soft, and otherwise hard", ("hard", "soft")
    )
    ilp32: Field[bool] = Field("pointers and long have 32 bits", boolean, default=False, links=True)
    subarch: Field[str | None] = Field(
        "Apple's ABI with signed pointers, or Windows' for code that mixes with x86-64",
        ("arm64e", "arm64ec"),
        nullable=True,
        links=True,
    )
    code_model: Field[str] = code_models("small", "tiny", "large")
    strict_align: Field[bool] = strict_alignment()
    tp: Field[str] = Field(
        "the register that holds the thread pointer",
        _THREAD_REGISTERS,
        {"-mtp=": GIVEN},
        default="tpidr_el0",
        aliases={f"el{level}": f"tpidr_el{level}" for level in range(4)},
        features=dict(_THREAD_REGISTERS.items()),
    )
    outline_atomics: Field[bool] = switch(
        "call helpers that choose atomic instructions at run time",
        "-moutline-atomics",
        features={True: "+outline-atomics"},
    )
    fix_cortex_a53_835769: Field[bool] = switch(
        "work round that erratum",
        "-mfix-cortex-a53-835769",
        features={True: "+fix-cortex-a53-835769"},
    )
    execute_only: Field[bool] = _acle.EXECUTE_ONLY
    sve_vector_bits: Field[int | None] = Field(
        "the SVE vector length, if it is fixed",
        whole_number(*_VECTOR_BITS),
        {"-msve-vector-bits=": GIVEN},
        aliases={"scalable": None},
        nullable=True,
        cc1={n: f"-mvscale-min={n // 128} -mvscale-max={n // 128}" for n in _VECTOR_BITS},
    )
    branch_protection: Field[str] = _acle.BRANCH_PROTECTION
    least_sve_vector_bits: Field[int | None] = Field(
        "the shortest that an SVE vector may be",
        whole_number(*_VECTOR_BITS),
        {f"-msve-vector-bits={bits}+": bits for bits in _VECTOR_BITS},
        nullable=True,
        since=2,
        advisory=True,
        cc1={n: f"-mvscale-min={n // 128}" for n in _VECTOR_BITS},
    )
    harden_sls: Field[str] = _hardening.HARDEN_SLS
    negative_immediates: Field[bool] = _hardening.NEGATIVE_IMMEDIATES
    bti_after_setjmp: Field[bool] = _hardening.BTI_AFTER_SETJMP
    lr_for_calls_only: Field[bool] = Field(
        "keep the link register for return addresses",
        boolean,
        {"-mlr-for-calls-only": True},
        default=False,
        since=2,
        advisory=True,
        features={True: "+reserve-lr-for-ra"},
    )
