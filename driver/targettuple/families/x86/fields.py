"""The x86 fields, features and flags."""

from __future__ import annotations

from ...model.common import ENDIAN, code_model
from ...model.features import FeatureGraph
from ...model.field import GIVEN, Field, boolean, switch, whole_number
from . import tables

FEATURES = FeatureGraph(tables.FEATURES)
FEATURE_FLAGS = {**tables.FEATURE_FLAGS, "-mapx-features=": "+", "-mno-apx-features=": "-"}
# Both compilers turn the first on with the second, unless they are told not to.
COMPANIONS = {"mmx": "sse", "popcnt": "sse4.2", "crc32": "sse4.2", "xsave": "avx"}
# -m16, -m32, -mx32 and -m64 -> (arch, abi)
MODES = {
    "16": ("i386", "i386"),
    "32": ("i386", "i386"),
    "x32": ("x86-64", "x32"),
    "64": ("x86-64", "x86-64"),
}


def in_gccs_32_bit_mode(features: frozenset[str]) -> frozenset[str]:
    """A core's features under GCC's -m32: SAHF is always there, and user interrupts never."""
    return (features | {"sahf"}) - {"uintr"}


LEADING = (
    ENDIAN,
    Field("bits", "the mode and ABI at once", MODES, {f"-m{m}": m for m in MODES}, kept=False),
    Field(
        "arch",
        "the processor's mode",
        ("i386", "x86-64"),
        aliases={"x86_64": "x86-64", "amd64": "x86-64"},
    ),
    Field("cpu", "processor", tables.CPUS, {"-march=": GIVEN}),
    Field(
        "tune",
        "processor to schedule for",
        {*tables.CPUS, "generic", "intel"},
        {"-mtune=": GIVEN, "-mcpu=": GIVEN},
    ),
    Field(
        "abi",
        "data model and calling convention",
        {
            "i386": "32-bit",
            "x32": "64-bit mode with 32-bit pointers",
            "x86-64": "64-bit",
            "iamcu": "Intel's for microcontrollers",
        },
        aliases={"x86_64": "x86-64"},
        links=True,
    ),
    Field(
        "float_abi",
        "soft keeps floating-point values out of x87 and SSE registers",
        ("hard", "soft"),
        default="hard",
        links=True,
        features={"soft": "+soft-float"},
    ),
)

OWN = (
    Field("code16", "32-bit code that runs in 16-bit mode", boolean, default=False),
    Field(
        "iamcu",
        "Intel's microcontroller ABI, which is a system of its own",
        boolean,
        {"-miamcu": True, "-mno-iamcu": False},
        kept=False,
    ),
    Field(
        "use_x87",
        "to GCC, whether there is an x87; clang only avoids it where it can",
        boolean,
        {"-msoft-float": False, "-mhard-float": True, "-mno-soft-float": True},
        kept=False,
    ),
    Field(
        "long_double",
        "significant size of long double",
        whole_number(64, 80, 128),
        {f"-mlong-double-{bits}": bits for bits in (64, 80, 128)},
        links=True,
    ),
    switch(
        "align_double",
        "align double and long long to 8 bytes",
        "-malign-double",
        links=True,
        cc1={True: "-malign-double"},
    ),
    Field(
        "regparm",
        "how many integer arguments go in registers on i386",
        whole_number(0, 1, 2, 3),
        {"-mregparm=": GIVEN},
        default=0,
        links=True,
        cc1={0: "", GIVEN: "-mregparm {}"},
    ),
    Field(
        "fpmath",
        "the unit for scalar floating point",
        ("387", "sse"),
        {"-mfpmath=": GIVEN},
    ),
    switch(
        "red_zone",
        "use the 128 bytes below the stack pointer",
        "-mred-zone",
        True,
        cc1={False: "-disable-red-zone"},
    ),
    code_model("small", "kernel", "medium", "large").replace(nullable=True),
    Field(
        "cf_protection",
        "mark the targets of indirect branches, keep a shadow stack, or both",
        ("none", "branch", "return", "full"),
        {"-fcf-protection=": GIVEN, "-fcf-protection": "full"},
        default="none",
        cc1={"none": "", GIVEN: "-fcf-protection={}"},
    ),
)
