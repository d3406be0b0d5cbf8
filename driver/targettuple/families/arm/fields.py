"""The Arm fields, features and flags."""

from __future__ import annotations

from ...model.common import BITS, ENDIAN, FLOAT_ABI_FLAGS, STRICT_ALIGN
from ...model.features import FeatureGraph
from ...model.field import GIVEN, Field, boolean, switch
from .. import _branch_protection
from . import tables

FEATURES = FeatureGraph(tables.FEATURES)
FEATURE_FLAGS = {"-mcrc": "+crc", "-mnocrc": "-crc"}
FACTS = {
    "arch.profile": ("a, r, m, or null before Armv7", ("a", "r", "m", "null")),
    "arch.version": ("the architecture's major version", tuple("456789")),
    "arch.spelled": ("the architecture as -march or LLVM's triple spells it, such as armv7", ()),
}

# Other spellings of an architecture, less `arm` and any dash.
_SYNONYMS = {
    "armv5t": "v5",
    "armv5te": "v5e v5tel",
    "armv5tej": "v5tejl",
    "armv4t": "v4tl",
    "armv6": "v6j v6l",
    "armv6k": "v6hl",
    "armv6-m": "v6sm v6s-m",
    "armv6kz": "v6z v6zk",
    "armv7-a": "v7 v7l v7hl",
    "armv7e-m": "v7e",
    "armv8-a": "v8 v8l",
    "armv9-a": "v9",
}
ARCH_ALIASES = {
    **{arch.replace("-", ""): arch for arch in tables.ARCHES if "-" in arch},
    **{f"arm{other}": arch for arch, others in _SYNONYMS.items() for other in others.split()},
}
_FPU_ALIASES = {
    **{"vfp": "vfpv2", "vfp2": "vfpv2", "vfp3": "vfpv3", "vfp4": "vfpv4", "softvfp": "none"},
    **{"vfp3-d16": "vfpv3-d16", "vfp4-d16": "vfpv4-d16", "neon-vfpv3": "neon"},
    **{"fp4-sp-d16": "fpv4-sp-d16", "vfpv4-sp-d16": "fpv4-sp-d16", "fp4-dp-d16": "vfpv4-d16"},
    **{"fpv4-dp-d16": "vfpv4-d16", "fp5-sp-d16": "fpv5-sp-d16", "fp5-dp-d16": "fpv5-d16"},
    **{"fpv5-dp-d16": "fpv5-d16"},
}
FPUS = {name: row for name, row in tables.FPUS.items() if name not in _FPU_ALIASES}
DIVIDERS = {"none": "", "thumb": "hwdiv", "arm": "hwdiv-arm", "arm,thumb": "hwdiv hwdiv-arm"}
# A feature of clang's front end, which LLVM itself does not know.
_CORE_REGISTERS = "-target-feature +soft-float-abi"
_THREAD_REGISTERS = ("tpidruro", "tpidrurw", "tpidrprw")


def features_of_arch(arch: str) -> frozenset[str]:
    return FEATURES.of(tables.ARCHES[arch][2])


def version_of(arch: str) -> int:
    return int(arch[4]) if arch.startswith("armv") else 5


def llvm_arch(arch: str, cpu: str) -> str:
    """The cores that GCC has as Armv7VE, LLVM has as Armv7-A."""
    plain = arch == "armv7ve" and cpu in tables.GCC_CPUS and tables.CPUS[cpu][0] == "armv7-a"
    return "armv7-a" if plain else arch


def profile_of(arch: str) -> str | None:
    if "-" in arch:
        return arch.partition("-")[2][0]
    return "a" if version_of(arch) == 7 else None


def has_thumb2(arch: str) -> bool:
    return arch == "armv6t2" or (version_of(arch) > 6 and arch != "armv8-m.base")


LEADING = (
    ENDIAN,
    BITS,
    Field(
        "arch",
        "instruction set",
        tables.ARCHES,
        {"-march=": GIVEN},
        aliases=ARCH_ALIASES,
        modifiable=True,
    ),
    Field("cpu", "processor", tables.CPUS, {"-mcpu=": GIVEN}, modifiable=True),
    Field(
        "tune",
        "processor to schedule for",
        tables.CPUS,
        {"-mtune=": GIVEN},
        modifiable=True,
        lenient=True,
    ),
    Field(
        "abi",
        "calling convention",
        {
            "aapcs": "the procedure call standard, for bare metal",
            "aapcs-linux": "the same with 32-bit enums",
            "aapcs16": "watchOS's, with a 16-byte stack alignment",
            "apcs-gnu": "the old ABI",
            "atpcs": "the Arm-Thumb standard before the AAPCS; GCC only",
            "iwmmxt": "for the XScale's vector unit; GCC only",
        },
        {"-mabi=": GIVEN},
    ),
    Field(
        "float_abi",
        "soft uses no FPU; softfp uses one but passes values in core registers",
        ("hard", "softfp", "soft"),
        FLOAT_ABI_FLAGS,
        features={"soft": "+soft-float"},
        cc1={"soft": f"-msoft-float {_CORE_REGISTERS}", "softfp": _CORE_REGISTERS},
    ),
)

OWN = (
    Field(
        "fpu",
        "the largest named FPU that the features hold",
        {**FPUS, "auto": "whatever the CPU or architecture has"},
        {"-mfpu=": GIVEN},
        aliases=_FPU_ALIASES,
    ),
    Field(
        "thumb",
        "generate Thumb code",
        boolean,
        {"-mthumb": True, "-marm": False, "-mno-thumb": False},
        default=False,
        features={True: "+thumb-mode", False: "-thumb-mode"},
    ),
    Field(
        "eabi",
        "flavour of the EABI, which names the run-time helpers",
        ("gnu", "5", "4"),
        {"-meabi=": GIVEN},
        aliases={"default": None},
        nullable=True,
        cc1={GIVEN: "-meabi {}"},
        llc={GIVEN: "-meabi={}"},
    ),
    STRICT_ALIGN,
    Field(
        "tp",
        "where the thread pointer is: a register, or soft for a call",
        ("soft", *_THREAD_REGISTERS, "auto"),
        {"-mtp=": GIVEN},
        default="soft",
        aliases={"cp15": "tpidruro"},
        features={name: f"+read-tp-{name}" for name in _THREAD_REGISTERS},
    ),
    Field(
        "hwdiv",
        "the states that have hardware division",
        DIVIDERS,
        {"-mhwdiv=": GIVEN},
        aliases={"thumb,arm": "arm,thumb"},
        kept=False,
    ),
    Field(
        "movt",
        "build constants with movw and movt",
        boolean,
        {"-mno-movt": False},
        default=True,
        features={False: "+no-movt"},
    ),
    switch("long_calls", "call through a register", "-mlong-calls", features={True: "+long-calls"}),
    Field(
        "execute_only",
        "keep data out of code sections",
        boolean,
        {
            **{"-mexecute-only": True, "-mno-execute-only": False},
            **{"-mpure-code": True, "-mno-pure-code": False},
        },
        default=False,
        features={True: "+execute-only"},
    ),
    Field(
        "reserve_r9",
        "leave r9 alone",
        boolean,
        {"-ffixed-r9": True},
        default=False,
        features={True: "+reserve-r9"},
    ),
    Field(
        "cmse",
        "code for the secure state of Armv8-M",
        boolean,
        {"-mcmse": True},
        default=False,
        features={True: "+8msecext"},
        cc1={True: "-mcmse"},
    ),
    _branch_protection.FIELD,
)
