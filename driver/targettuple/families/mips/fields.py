"""The MIPS fields, features and flags."""

from __future__ import annotations

from ...model.common import BITS, ENDIAN, FLOAT_ABI_FLAGS, STRICT_ALIGN
from ...model.features import FeatureGraph
from ...model.field import GIVEN, Field, boolean, number, switch
from . import tables

# ISA -> (register width, release). MIPS I to V come before release 1.
ISAS = {
    **{f"mips{level}": (32 if level < 3 else 64, 0) for level in range(1, 6)},
    **{
        f"mips{bits}{f'r{release}' * (release > 1)}": (bits, release)
        for bits in (32, 64)
        for release in (1, 2, 3, 5, 6)
    },
}
# ABI -> the register width that it needs. The EABI follows the ISA.
ABIS = {"o32": 32, "n32": 64, "n64": 64, "o64": 64, "eabi": 32}

_ABI_DESCRIPTIONS = {
    "o32": "32-bit registers and pointers",
    "n32": "64-bit registers, 32-bit pointers",
    "n64": "64-bit registers and pointers",
    "o64": "o32 with 64-bit registers; GCC only",
    "eabi": "the embedded ABI; GCC only",
}

FACTS = {"arch.bits": ("the register width of the ISA", ("32", "64"))}

FEATURES = FeatureGraph(tables.FEATURES)
FEATURE_FLAGS = {
    **{
        f"-m{prefix}{name}": sign + name
        for name in "dsp dspr2 msa mt crc virt ginv micromips eva".split()
        for prefix, sign in (("", "+"), ("no-", "-"))
    },
    **{"-mips16": "+mips16", "-mno-mips16": "-mips16"},
    **{"-mips3d": "+mips3d", "-mno-mips3d": "-mips3d"},
}

LEADING = (
    ENDIAN.replace(flags={**ENDIAN.flags, "-mel": "little", "-meb": "big"}),
    BITS,
    Field("arch", "instruction set", ISAS, {f"-{isa}": isa for isa in ISAS}, rival="cpu"),
    Field(
        "cpu",
        "processor",
        tables.CPUS,
        {"-march=": GIVEN, "-mcpu=": GIVEN},
        aliases=tables.CPU_ALIASES,
        rival="arch",
    ),
    Field(
        "tune",
        "processor to schedule for",
        tables.CPUS,
        {"-mtune=": GIVEN},
        aliases=tables.CPU_ALIASES,
        lenient=True,
    ),
    Field(
        "abi",
        "calling convention",
        _ABI_DESCRIPTIONS,
        {"-mabi=": GIVEN},
        aliases={"32": "o32", "64": "n64"},
        links=True,
    ),
    Field(
        "float_abi",
        "whether floating-point values use the FPU",
        ("hard", "soft"),
        FLOAT_ABI_FLAGS,
        default="hard",
        links=True,
        features={"soft": "+soft-float"},
    ),
)

OWN = (
    Field(
        "fp_mode",
        "width of the FPU's registers; xx runs with either, and soft float needs none",
        ("32", "xx", "64"),
        {"-mfp32": "32", "-mfpxx": "xx", "-mfp64": "64"},
        aliases={"fp32": "32", "fpxx": "xx", "fp64": "64"},
        nullable=True,
        features={"32": "-fp64", "xx": "+fpxx", "64": "+fp64"},
    ),
    Field(
        "single_float",
        "the FPU has single precision only",
        boolean,
        {"-msingle-float": True, "-mdouble-float": False},
        default=False,
        features={True: "+single-float"},
    ),
    switch(
        "odd_spreg",
        "use odd single-precision registers",
        "-modd-spreg",
        features={False: "+nooddspreg"},
    ),
    Field(
        "nan",
        "NaN encoding",
        ("legacy", "2008"),
        {"-mnan=": GIVEN},
        links=True,
        features={"2008": "+nan2008"},
    ),
    Field(
        "abs",
        "whether abs and neg are arithmetic (legacy) or only change the sign (2008)",
        ("legacy", "2008"),
        {"-mabs=": GIVEN},
        features={"2008": "+abs2008"},
    ),
    switch("madd4", "use four-operand multiply-add", "-mmadd4", True, features={False: "+nomadd4"}),
    switch(
        "abicalls",
        "use the SVR4 calling sequence of shared objects",
        "-mabicalls",
        True,
        features={True: "-noabicalls", False: "+noabicalls"},
    ),
    switch("xgot", "allow a global offset table over 64 KiB", "-mxgot", features={True: "+xgot"}),
    switch("long_calls", "call through a register", "-mlong-calls", features={True: "+long-calls"}),
    switch(
        "relax_pic_calls",
        "let the linker make PIC calls direct",
        "-mrelax-pic-calls",
        True,
        llvm={False: "-mips-jalr-reloc=0"},
    ),
    Field(
        "small_data",
        "size in bytes of the largest object in the small data section",
        number,
        {"-G": GIVEN, "-msmall-data-threshold=": GIVEN, "-msmall-data-limit=": GIVEN},
        nullable=True,
        llvm={GIVEN: "-mips-ssection-threshold={}"},
    ),
    switch("gpopt", "reach small data through $gp", "-mgpopt", llvm={True: "-mgpopt"}),
    switch(
        "local_sdata",
        "static data may be small data",
        "-mlocal-sdata",
        True,
        llvm={False: "-mlocal-sdata=0"},
    ),
    switch(
        "extern_sdata",
        "external data may be small data",
        "-mextern-sdata",
        True,
        llvm={False: "-mextern-sdata=0"},
    ),
    switch(
        "embedded_data",
        "prefer read-only data to small data",
        "-membedded-data",
        llvm={True: "-membedded-data=1"},
    ),
    Field(
        "compact_branches",
        "when to use release 6's compact branches",
        ("never", "optimal", "always"),
        {"-mcompact-branches=": GIVEN},
        default="optimal",
        llvm={value: f"-mips-compact-branches={value}" for value in ("never", "always")},
    ),
    Field(
        "indirect_jump",
        "put hazard barriers on indirect jumps",
        ("hazard",),
        {"-mindirect-jump=": GIVEN},
        nullable=True,
        features={"hazard": "+use-indirect-jump-hazard"},
    ),
    STRICT_ALIGN,
    switch(
        "check_zero_division",
        "trap on division by zero",
        "-mcheck-zero-division",
        True,
        llvm={False: "-mno-check-zero-division"},
    ),
    switch(
        "ldc1_sdc1",
        "use 64-bit FPU loads and stores",
        "-mldc1-sdc1",
        True,
        llvm={False: "-mno-ldc1-sdc1"},
    ),
    switch(
        "fix4300",
        "work round the VR4300's multiplication fault",
        "-mfix4300",
        llvm={True: "-mfix4300"},
    ),
)
