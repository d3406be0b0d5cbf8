"""The x86 fields, features and flags."""

from __future__ import annotations

from ...model.features import FeatureGraph
from ...model.field import GIVEN, Field, switch
from ...model.machine import TargetTuple, code_models
from ...model.values import boolean, whole_number
from . import tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.machine import FloatAbi

FEATURES = FeatureGraph(tables.FEATURES)
NEED_64_BITS = frozenset("uintr egpr ndd ccmp nf zu push2pop2 ppx cf".split())
LEVELS = ("x86-64-v2", "x86-64-v3", "x86-64-v4")
# Both compilers turn the first on with the second, unless they are told not to.
COMPANIONS = {"mmx": "sse", "popcnt": "sse4.2", "crc32": "sse4.2", "xsave": "avx"}
# -m16, -m32, -mx32 and -m64 -> (arch, abi)
MODES = {
    "16": ("i386", "i386"),
    "32": ("i386", "i386"),
    "x32": ("x86-64", "x32"),
    "64": ("x86-64", "x86-64"),
}
MODE_FLAGS = {"i386": "-m32", "x32": "-mx32", "x86-64": "-m64", "iamcu": "-miamcu"}  # by ABI


def in_gccs_32_bit_mode(features: frozenset[str]) -> frozenset[str]:
    """A core's features under GCC's -m32: SAHF is always there, and user interrupts never."""
    return (features | {"sahf"}) - {"uintr"}


class X86Tuple(TargetTuple):
    """A tuple with the fields of x86."""

    arch: Field[str] = Field(
        "the processor's mode",
        ("i386", "x86-64"),
        aliases={"x86_64": "x86-64", "amd64": "x86-64"},
    )
    cpu: Field[str] = Field("processor", tables.CPUS, {"-march=": GIVEN})
    tune: Field[str] = Field(
        "processor to schedule for",
        {*tables.CPUS, "generic", "intel"},
        {"-mtune=": GIVEN, "-mcpu=": GIVEN},
    )
    abi: Field[str] = Field(
        "data model and calling convention",
        {
            "i386": "32-bit",
            "x32": "64-bit mode with 32-bit pointers",
            "x86-64": "64-bit",
            "iamcu": "Intel's for microcontrollers",
        },
        aliases={"x86_64": "x86-64"},
        links=True,
    )
    float_abi: Field[FloatAbi] = Field(
        "soft keeps floating-point values out of x87 and SSE registers",
        ("hard", "soft"),
        default="hard",
        links=True,
        features={"soft": "+soft-float"},
    )
    code16: Field[bool] = Field("32-bit code that runs in 16-bit mode", boolean, default=False)
    long_double: Field[int] = Field(
        "significant size of long double",
        whole_number(64, 80, 128),
        {f"-mlong-double-{bits}": bits for bits in (64, 80, 128)},
        links=True,
    )
    align_double: Field[bool] = switch(
        "align double and long long to 8 bytes",
        "-malign-double",
        links=True,
        cc1={True: "-malign-double"},
    )
    regparm: Field[int] = Field(
        "how many integer arguments go in registers on i386",
        whole_number(0, 1, 2, 3),
        {"-mregparm=": GIVEN},
        default=0,
        links=True,
        cc1={0: "", GIVEN: "-mregparm {}"},
    )
    fpmath: Field[str] = Field(
        "the unit for scalar floating point",
        ("387", "sse"),
        {"-mfpmath=": GIVEN},
    )
    red_zone: Field[bool] = switch(
        "use the 128 bytes below the stack pointer",
        "-mred-zone",
        default=True,
        cc1={False: "-disable-red-zone"},
        rustc={False: "no-redzone=yes"},
    )
    code_model: Field[str | None] = code_models("small", "kernel", "medium", "large", nullable=True)
    cf_protection: Field[str] = Field(
        "mark the targets of indirect branches, keep a shadow stack, or both",
        ("none", "branch", "return", "full"),
        {"-fcf-protection=": GIVEN, "-fcf-protection": "full"},
        default="none",
        cc1={"none": "", GIVEN: "-fcf-protection={}"},
    )
    subarch: Field[str | None] = Field(
        "Apple's name for code that needs a Haswell", ("x86_64h",), nullable=True, since=2
    )


MODE: Field[str] = Field(
    "the mode and ABI at once", MODES, {f"-m{m}": m for m in MODES}, name="bits"
)
IAMCU: Field[bool] = Field(
    "Intel's microcontroller ABI, which is a system of its own",
    boolean,
    {"-miamcu": True, "-mno-iamcu": False},
    name="iamcu",
)
USE_X87: Field[bool] = Field(
    "to GCC, whether there is an x87; clang only avoids it where it can",
    boolean,
    {"-msoft-float": False, "-mhard-float": True, "-mno-soft-float": True},
    name="use_x87",
)
