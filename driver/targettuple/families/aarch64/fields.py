"""The AArch64 fields, features and flags."""

from __future__ import annotations

from ...model.common import BITS, ENDIAN, STRICT_ALIGN, code_model
from ...model.features import FeatureGraph
from ...model.field import GIVEN, Field, boolean, switch, whole_number
from .. import _branch_protection
from . import tables

FEATURES = FeatureGraph(tables.FEATURES)
FEATURE_FLAGS = {
    "-mcrc": "+crc",
    "-mnocrc": "-crc",
    "-mgeneral-regs-only": "-fp-armv8",
    **tables.REGISTER_FLAGS,
}
_THREAD_REGISTERS = {
    "tpidr_el0": "",
    "tpidr_el1": "+tpidr-el1",
    "tpidr_el2": "+tpidr-el2",
    "tpidr_el3": "+tpidr-el3",
    "tpidrro_el0": "+tpidrro-el0",
}
_VECTOR_BITS = (128, 256, 512, 1024, 2048)


def features_of_arch(arch: str) -> frozenset[str]:
    return FEATURES.of(tables.ARCHES[arch][1])


def includes(arch: str, version: str) -> bool:
    """Whether `arch` has all of a version such as v8.4a."""
    return version in tables.ARCHES[arch][0].split()


LEADING = (
    ENDIAN,
    BITS,
    Field(
        "arch",
        "instruction set",
        tables.ARCHES,
        {"-march=": GIVEN},
        aliases={
            **{arch.replace("-", ""): arch for arch in tables.ARCHES},
            **{"armv8": "armv8-a", "armv9": "armv9-a"},
        },
        modifiable=True,
    ),
    Field("cpu", "processor", tables.CPUS, {"-mcpu=": GIVEN}, modifiable=True),
    Field("tune", "processor to schedule for", tables.CPUS, {"-mtune=": GIVEN}, modifiable=True),
    Field(
        "abi",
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
    ),
    Field("float_abi", "soft under aapcs-soft, and otherwise hard", ("hard", "soft")),
)

OWN = (
    Field("ilp32", "pointers and long have 32 bits", boolean, default=False, links=True),
    Field(
        "subarch",
        "Apple's ABI with signed pointers, or Windows' for code that mixes with x86-64",
        ("arm64e", "arm64ec"),
        nullable=True,
        links=True,
    ),
    code_model("small", "tiny", "large"),
    STRICT_ALIGN,
    Field(
        "tp",
        "the register that holds the thread pointer",
        _THREAD_REGISTERS,
        {"-mtp=": GIVEN},
        default="tpidr_el0",
        aliases={f"el{level}": f"tpidr_el{level}" for level in range(4)},
        features=dict(_THREAD_REGISTERS.items()),
    ),
    switch(
        "outline_atomics",
        "call helpers that choose atomic instructions at run time",
        "-moutline-atomics",
        features={True: "+outline-atomics"},
    ),
    switch(
        "fix_cortex_a53_835769",
        "work round that erratum",
        "-mfix-cortex-a53-835769",
        features={True: "+fix-cortex-a53-835769"},
    ),
    switch(
        "execute_only",
        "keep data out of code sections",
        "-mexecute-only",
        features={True: "+execute-only"},
    ),
    Field(
        "sve_vector_bits",
        "the SVE vector length, if it is fixed",
        whole_number(*_VECTOR_BITS),
        {"-msve-vector-bits=": GIVEN},
        aliases={"scalable": None},
        nullable=True,
        cc1={n: f"-mvscale-min={n // 128} -mvscale-max={n // 128}" for n in _VECTOR_BITS},
    ),
    _branch_protection.FIELD,
)
