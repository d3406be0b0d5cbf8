"""The MIPS fields, features and flags."""

from __future__ import annotations

from ...model.features import FeatureGraph
from ...model.field import GIVEN, Fact, Field, switch
from ...model.machine import (
    ENDIAN_FLAGS,
    FLOAT_ABI_FLAGS,
    TargetTuple,
    byte_order,
    strict_alignment,
)
from ...model.record import Record
from ...model.values import boolean, number
from . import tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.field import Key
    from ...model.machine import Endian, FloatAbi


class Isa(Record):
    bits: int  # the width of its registers
    release: int  # 0 for MIPS I to V, which came before release 1


ISAS = {
    **{f"mips{level}": Isa(32 if level < 3 else 64, 0) for level in range(1, 6)},
    **{
        f"mips{bits}r{release}".removesuffix("r1"): Isa(bits, release)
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

ISA_BITS: Fact[str] = Fact("arch.bits")
OTHER_EXTENSIONS: Fact[frozenset[str]] = Fact("other_extensions")  # that an object records
FACTS: dict[Key[object], tuple[str, tuple[str, ...]]] = {
    ISA_BITS: ("the register width of the ISA", ("32", "64"))
}

FEATURES = FeatureGraph(tables.FEATURES)
FEATURE_FLAGS = {
    **{
        f"-m{prefix}{name}": {name: not prefix}
        for name in "dsp dspr2 msa mt crc virt ginv micromips eva".split()
        for prefix in ("", "no-")
    },
    **{f"-{name}": {name: True} for name in ("mips16", "mips3d")},
    **{f"-mno-{name}": {name: False} for name in ("mips16", "mips3d")},
}


class MipsTuple(TargetTuple):
    """A tuple with the fields of MIPS."""

    endian: Field[Endian] = byte_order({**ENDIAN_FLAGS, "-mel": "little", "-meb": "big"})
    arch: Field[str] = Field("instruction set", ISAS, {f"-{isa}": isa for isa in ISAS})
    cpu: Field[str] = Field(
        "processor",
        tables.CPUS,
        {"-march=": GIVEN, "-mcpu=": GIVEN},
        aliases=tables.CPU_ALIASES,
    )
    tune: Field[str] = Field(
        "processor to schedule for",
        tables.CPUS,
        {"-mtune=": GIVEN},
        aliases=tables.CPU_ALIASES,
        lenient=True,
    )
    abi: Field[str] = Field(
        "calling convention",
        _ABI_DESCRIPTIONS,
        {"-mabi=": GIVEN},
        aliases={"32": "o32", "64": "n64"},
        links=True,
    )
    float_abi: Field[FloatAbi] = Field(
        "whether floating-point values use the FPU",
        ("hard", "soft"),
        FLOAT_ABI_FLAGS,
        default="hard",
        links=True,
        features={"soft": "+soft-float"},
    )
    fp_mode: Field[str | None] = Field(
        "width of the FPU's registers; xx runs with either, and soft float needs none",
        ("32", "xx", "64"),
        {"-mfp32": "32", "-mfpxx": "xx", "-mfp64": "64"},
        aliases={"fp32": "32", "fpxx": "xx", "fp64": "64"},
        nullable=True,
        features={"32": "-fp64", "xx": "+fpxx", "64": "+fp64"},
    )
    single_float: Field[bool] = Field(
        "the FPU has single precision only",
        boolean,
        {"-msingle-float": True, "-mdouble-float": False},
        default=False,
        features={True: "+single-float"},
    )
    odd_spreg: Field[bool] = switch(
        "use odd single-precision registers",
        "-modd-spreg",
        features={False: "+nooddspreg"},
    )
    nan: Field[str] = Field(
        "NaN encoding",
        ("legacy", "2008"),
        {"-mnan=": GIVEN},
        links=True,
        features={"2008": "+nan2008"},
    )
    abs: Field[str] = Field(
        "whether abs and neg are arithmetic (legacy) or only change the sign (2008)",
        ("legacy", "2008"),
        {"-mabs=": GIVEN},
        features={"2008": "+abs2008"},
    )
    madd4: Field[bool] = switch(
        "use four-operand multiply-add", "-mmadd4", default=True, features={False: "+nomadd4"}
    )
    abicalls: Field[bool] = switch(
        "use the SVR4 calling sequence of shared objects",
        "-mabicalls",
        default=True,
        features={True: "-noabicalls", False: "+noabicalls"},
    )
    xgot: Field[bool] = switch(
        "allow a global offset table over 64 KiB", "-mxgot", features={True: "+xgot"}
    )
    long_calls: Field[bool] = switch(
        "call through a register", "-mlong-calls", features={True: "+long-calls"}
    )
    relax_pic_calls: Field[bool] = switch(
        "let the linker make PIC calls direct",
        "-mrelax-pic-calls",
        default=True,
        llvm={False: "-mips-jalr-reloc=0"},
    )
    small_data: Field[int | None] = Field(
        "size in bytes of the largest object in the small data section",
        number,
        {"-G": GIVEN, "-msmall-data-threshold=": GIVEN, "-msmall-data-limit=": GIVEN},
        nullable=True,
        llvm={GIVEN: "-mips-ssection-threshold={}"},
    )
    gpopt: Field[bool] = switch("reach small data through $gp", "-mgpopt", llvm={True: "-mgpopt"})
    local_sdata: Field[bool] = switch(
        "static data may be small data",
        "-mlocal-sdata",
        default=True,
        llvm={False: "-mlocal-sdata=0"},
    )
    extern_sdata: Field[bool] = switch(
        "external data may be small data",
        "-mextern-sdata",
        default=True,
        llvm={False: "-mextern-sdata=0"},
    )
    embedded_data: Field[bool] = switch(
        "prefer read-only data to small data",
        "-membedded-data",
        llvm={True: "-membedded-data=1"},
    )
    compact_branches: Field[str] = Field(
        "when to use release 6's compact branches",
        ("never", "optimal", "always"),
        {"-mcompact-branches=": GIVEN},
        default="optimal",
        llvm={value: f"-mips-compact-branches={value}" for value in ("never", "always")},
    )
    indirect_jump: Field[str | None] = Field(
        "put hazard barriers on indirect jumps",
        ("hazard",),
        {"-mindirect-jump=": GIVEN},
        nullable=True,
        features={"hazard": "+use-indirect-jump-hazard"},
    )
    strict_align: Field[bool] = strict_alignment()
    check_zero_division: Field[bool] = switch(
        "trap on division by zero",
        "-mcheck-zero-division",
        default=True,
        llvm={False: "-mno-check-zero-division"},
    )
    ldc1_sdc1: Field[bool] = switch(
        "use 64-bit FPU loads and stores",
        "-mldc1-sdc1",
        default=True,
        llvm={False: "-mno-ldc1-sdc1"},
    )
    fix4300: Field[bool] = switch(
        "work round the VR4300's multiplication fault",
        "-mfix4300",
        llvm={True: "-mfix4300"},
    )
    fix_r5900: Field[bool | None] = Field(
        "work round the R5900's fault in short loops, if not as the CPU needs",
        boolean,
        {"-mfix-r5900": True, "-mno-fix-r5900": False},
        nullable=True,
        since=2,
        advisory=True,
        features={True: "+fix-r5900", False: "-fix-r5900"},
    )
