"""The x86 fields, features and flags."""

from __future__ import annotations

from ...model.features import FeatureGraph
from ...model.field import GIVEN, Field, switch
from ...model.machine import TargetTuple, cf_protections, code_models
from ...model.values import boolean, whole_number
from . import tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.machine import FloatAbi
    from ...model.values import Value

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


_SLS: dict[Value, str] = {
    "return": "+harden-sls-ret",
    "indirect-jmp": "+harden-sls-ijmp",
    "all": "+harden-sls-ijmp +harden-sls-ret",
}


def _mitigation(doc: str, name: str, features: str = "") -> Field[bool]:
    return switch(doc, f"-m{name}", since=2, advisory=True, features={True: features or f"+{name}"})


def _preference(name: str) -> Field[bool]:
    doc, flags = f"vectorise with {name} instructions", {f"-mno-{name}": False}
    return Field(
        doc,
        boolean,
        flags,
        default=True,
        since=2,
        advisory=True,
        features={False: f"+prefer-no-{name}"},
    )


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
    cf_protection: Field[str] = cf_protections()
    subarch: Field[str | None] = Field(
        "Apple's name for code that needs a Haswell", ("x86_64h",), nullable=True, since=2
    )
    retpoline: Field[bool] = _mitigation(
        "make no indirect branch that can be predicted",
        "retpoline",
        "+retpoline-indirect-calls +retpoline-indirect-branches",
    )
    retpoline_external_thunk: Field[bool] = _mitigation(
        "leave the code for that to the program", "retpoline-external-thunk"
    )
    speculative_load_hardening: Field[bool] = switch(
        "mask addresses on a mispredicted path",
        "-mspeculative-load-hardening",
        since=2,
        advisory=True,
        features={True: "+retpoline-indirect-calls"},
        cc1={True: "-mspeculative-load-hardening"},
    )
    lvi_cfi: Field[bool] = _mitigation("guard indirect branches against injected loads", "lvi-cfi")
    lvi_hardening: Field[bool] = _mitigation(
        "guard all loads against that", "lvi-hardening", "+lvi-load-hardening"
    )
    seses: Field[bool] = _mitigation("fence every load and branch", "seses")
    harden_sls: Field[str] = Field(
        "stop straight-line speculation after returns, indirect jumps or both",
        ("none", *map(str, _SLS)),
        {"-mharden-sls=": GIVEN},
        default="none",
        since=2,
        advisory=True,
        features=_SLS,
    )
    gather: Field[bool] = _preference("gather")
    scatter: Field[bool] = _preference("scatter")
    apx_in_assembly: Field[bool] = Field(
        "inline assembly may be given APX's registers",
        boolean,
        {"-mapx-inline-asm-use-gpr32": True},
        default=False,
        since=2,
        advisory=True,
        features={True: "+inline-asm-use-gpr32"},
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
# The processor that each value of /arch: stands for.
CL_PROCESSORS = {
    **{"IA32": "i386", "SSE": "pentium3", "SSE2": "pentium4", "SSE4.2": "nehalem"},
    **{"AVX": "sandybridge", "AVX2": "haswell", "AVX512F": "knl", "AVX512": "skylake-avx512"},
    **{"AVX10.1": "sapphirerapids", "AVX10.2": "diamondrapids"},
}
CL_ARCH: Field[str] = Field(
    "clang-cl's /arch:", CL_PROCESSORS, {"/arch=": GIVEN}, name="cl_arch", lenient=True
)
USE_X87: Field[bool] = Field(
    "to GCC, whether there is an x87; clang only avoids it where it can",
    boolean,
    {"-msoft-float": False, "-mhard-float": True, "-mno-soft-float": True},
    name="use_x87",
)
