"""The RISC-V fields and flags."""

from __future__ import annotations

from ...model.common import BITS, ENDIAN
from ...model.field import GIVEN, Field, boolean, number, switch
from . import isa, tables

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
_MODELS = {"medany": "medium", "large": "large"}

FEATURE_FLAGS = {
    **{
        f"-m{prefix}{kind}strict-align": " ".join(f"{sign}unaligned-{u}-mem" for u in units)
        for kind, units in (
            ("", ("scalar", "vector")),
            ("scalar-", ("scalar",)),
            ("vector-", ("vector",)),
        )
        for prefix, sign in (("", "-"), ("no-", "+"))
    },
    **tables.REGISTER_FLAGS,
}

LEADING = (
    ENDIAN,
    BITS,
    Field("arch", "the canonical ISA string", isa.canonical, {"-march=": GIVEN}),
    Field("cpu", "processor", tables.CPUS, {"-mcpu=": GIVEN}),
    Field(
        "tune",
        "processor to schedule for",
        {*tables.CPUS, *tables.TUNINGS.split(), *tables.GCC_TUNINGS.split()},
        {"-mtune=": GIVEN},
    ),
    Field("abi", "calling convention", ABIS, {"-mabi=": GIVEN}, links=True),
    Field("float_abi", "whether the ABI passes values in FP registers", ("hard", "soft")),
)

OWN = (
    Field(
        "code_model",
        "how far code and data may be from each other",
        ("medlow", *_MODELS),
        {"-mcmodel=": GIVEN},
        default="medlow",
        aliases={"small": "medlow", "medium": "medany"},
        cc1={name: f"-mcmodel={llvm}" for name, llvm in _MODELS.items()},
        llc={name: f"-code-model={llvm}" for name, llvm in _MODELS.items()},
    ),
    switch("relax", "let the linker shorten code", "-mrelax", True, features={True: "+relax"}),
    switch(
        "save_restore",
        "call helpers to save and restore registers",
        "-msave-restore",
        features={True: "+save-restore"},
    ),
    Field(
        "small_data",
        "size in bytes of the largest object in the small data section",
        number,
        {"-msmall-data-limit=": GIVEN, "-msmall-data-threshold=": GIVEN, "-G": GIVEN},
        nullable=True,
        cc1={GIVEN: "-msmall-data-limit {}"},
    ),
    Field(
        "experimental",
        "let -march name extensions that are not ratified",
        boolean,
        {"-menable-experimental-extensions": True},
        kept=False,
    ),
)
