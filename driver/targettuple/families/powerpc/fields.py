"""The PowerPC fields and flags."""

from __future__ import annotations

from ...model.field import GIVEN, Fact, Field
from ...model.machine import BIG, LITTLE
from ...model.values import boolean
from ..small.fields import SmallTuple, architectures, conventions, floats, processors
from ..small.rows import Variant
from . import tables
from .clang_tables import RELEASES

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
# Of the names that clang renames, those that are only spellings. 440fp, say, differs to GCC.
_CPU_ALIASES = {
    name: same
    for takes in RELEASES.values()
    for name, same in takes.passed_as.items()
    if name[0] in "Gp"
}
LONG_DOUBLE_FLAGS = {
    "binary64": ["-mlong-double-64"],
    "ibm128": ["-mlong-double-128"],
    "binary128": ["-mlong-double-128", "-mabi=ieeelongdouble"],
}
NAMES_SPE: Fact[bool] = Fact("spe")
# Conventions that objects record and linkers compare, and that the tuple does not hold.
SINGLE_FLOAT: Fact[bool] = Fact("single_float")
VECTOR_ABI: Fact[str] = Fact("vector_abi")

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


def _of_aix_tls(doc: str, name: str) -> Field[bool]:
    flags, features = {f"-maix-{name}": True}, f"+aix-{name}"
    return Field(
        f"on 64-bit AIX, {doc}", boolean, flags, default=False, since=2, features={True: features}
    )


class PowerPcTuple(SmallTuple):
    arch = architectures(VARIANTS)
    cpu, tune = processors(tables, "-mcpu=", _CPU_ALIASES)
    abi = conventions("elfv1", "elfv2")
    float_abi = floats(by_flag=True)
    long_double: Field[str] = Field("the format of long double", LONG_DOUBLE_FLAGS, links=True)
    code_model: Field[str | None] = Field(
        "how large the table of contents may be, if not the platform's choice",
        ("small", "medium", "large"),
        {"-mcmodel=": GIVEN},
        nullable=True,
        since=2,
        cc1={GIVEN: "-mcmodel={}"},
        llc={GIVEN: "-code-model={}"},
        rustc={name: f"code-model={name}" for name in ("small", "medium", "large")},
    )
    struct_return: Field[str | None] = Field(
        "where 32-bit code returns a small structure, if not the platform's choice",
        ("registers", "memory"),
        {"-msvr4-struct-return": "registers", "-maix-struct-return": "memory"},
        nullable=True,
        since=2,
        cc1={"registers": "-msvr4-struct-return", "memory": "-maix-struct-return"},
    )
    extended_vector_abi: Field[bool] = Field(
        "on AIX, use all the vector registers",
        boolean,
        {"-mabi=vec-extabi": True, "-mabi=vec-default": False},
        default=False,
        since=2,
        cc1={True: "-mabi=vec-extabi"},
        llc={True: "-vec-extabi"},
    )
    quadword_atomics: Field[bool] = Field(
        "on AIX, 16-byte atomics take no lock",
        boolean,
        {"-mabi=quadword-atomics": True},
        default=False,
        since=2,
        cc1={True: "-mabi=quadword-atomics"},
    )
    small_exec_tls = _of_aix_tls("shorter code for local-exec TLS", "small-local-exec-tls")
    small_dynamic_tls = _of_aix_tls("shorter code for local-dynamic TLS", "small-local-dynamic-tls")
    tls_by_function = _of_aix_tls("each function picks a TLS model", "shared-lib-tls-model-opt")


WIDTH: Field[str] = Field(
    "the 32-bit or 64-bit variant of the architecture",
    ("32", "64"),
    {"-m32": "32", "-m64": "64", "-maix32": "32", "-maix64": "64"},
    name="bits",
)
