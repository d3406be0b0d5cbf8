"""The Arm fields, features and flags."""

from __future__ import annotations

from ...model.features import FeatureGraph
from ...model.field import GIVEN, Fact, Field, switch
from ...model.machine import FLOAT_ABI_FLAGS, TargetTuple, strict_alignment
from ...model.values import boolean
from .. import _acle, _hardening
from . import tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.compiler import Compiler
    from ...model.field import Key
    from ...model.machine import FloatAbi

FEATURES = FeatureGraph(tables.FEATURES)
FEATURE_FLAGS = {"-mcrc": {"crc": True}, "-mnocrc": {"crc": False}}

PROFILE: Fact[str | None] = Fact("arch.profile")
VERSION: Fact[str] = Fact("arch.version")
SPELLED_ARCH: Fact[str | None] = Fact("arch.spelled")
FACTS: dict[Key[object], tuple[str, tuple[str, ...]]] = {
    PROFILE: ("a, r, m, or null before Armv7", ("a", "r", "m", "null")),
    VERSION: ("the architecture's major version", tuple("456789")),
    SPELLED_ARCH: ("the architecture as -march or LLVM's triple spells it, such as armv7", ()),
}
# Conventions that objects record and linkers compare, and that the tuple does not hold.
R9: Fact[str] = Fact("r9")
FP16_FORMAT: Fact[str] = Fact("fp16_format")
VECTOR_ARGUMENTS: Fact[str] = Fact("vector_arguments")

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
# Every feature that some FPU has, such as `neon` and `d32`. Choosing an FPU decides all of them.
FPU_FEATURES = FEATURES.close(name for row in FPUS.values() for name in row.split())
_LARGEST_FIRST = sorted(
    ((name, FEATURES.of(row)) for name, row in FPUS.items()), key=lambda fpu: -len(fpu[1])
)


def plain_arch(text: str) -> str:
    """Clang also takes a triple's first part, and heeds neither its `thumb` nor its `eb`."""
    return text.replace("thumb", "arm", 1).replace("armeb", "arm", 1).removesuffix("eb")


def largest_fpu(features: frozenset[str]) -> str:
    return next(name for name, needed in _LARGEST_FIRST if needed <= features)


def features_of_arch(arch: str, compiler: Compiler | None = None) -> frozenset[str]:
    own = compiler.takes.arch_features if compiler else {}
    return FEATURES.of(own.get(arch, tables.ARCHES[arch][1]))


def brought_in_gcc(arch: str, fpu: frozenset[str]) -> list[str]:
    """The extensions that an architecture requires of Armv8's FPU, and that GCC so adds to it."""
    brought = []
    if fpu >= {"neon", "fp-armv8"} and "dotprod" in features_of_arch(arch):
        brought.append("dotprod")
    if "fp-armv8d16sp" in fpu and arch == "armv8.1-m.main":
        brought.append("fullfp16")
    return brought


def version_of(arch: str) -> int:
    return int(arch[4]) if arch.startswith("armv") else 5


def llvm_arch(arch: str, cpu: str) -> str:
    """The cores that GCC has as Armv7VE, LLVM has as Armv7-A."""
    plain = arch == "armv7ve" and cpu in tables.CPUS and tables.CPUS[cpu][0] == "armv7-a"
    return "armv7-a" if plain else arch


def profile_of(arch: str) -> str | None:
    if "-" in arch:
        return arch.partition("-")[2][0]
    return "a" if version_of(arch) == 7 else None


def has_thumb2(arch: str) -> bool:
    return arch == "armv6t2" or (version_of(arch) > 6 and arch != "armv8-m.base")


def has_thread_register(arch: str) -> bool:
    return profile_of(arch) in ("a", "r") or arch in ("armv6k", "armv6kz")


def has_unaligned_access(arch: str) -> bool:
    return version_of(arch) >= 6 and arch not in ("armv6-m", "armv8-m.base")


def _erratum(*names: str) -> Field[bool | None]:
    return Field(
        f"work round {names[0]}, if not as the core does",
        boolean,
        {f"-m{prefix}fix-{name}": not prefix for name in names for prefix in ("", "no-")},
        nullable=True,
        since=2,
        advisory=True,
        features={True: f"+fix-{names[0]}", False: f"-fix-{names[0]}"},
    )


class ArmTuple(TargetTuple):
    """A tuple with the fields of 32-bit Arm."""

    arch: Field[str] = Field(
        "instruction set",
        tables.ARCHES,
        {"-march=": GIVEN},
        aliases=ARCH_ALIASES,
        respell=plain_arch,
        separator="+",
    )
    cpu: Field[str] = Field("processor", tables.CPUS, {"-mcpu=": GIVEN}, separator="+")
    tune: Field[str] = Field(
        "processor to schedule for",
        tables.CPUS,
        {"-mtune=": GIVEN},
        separator="+",
        lenient=True,
    )
    abi: Field[str] = Field(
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
    )
    float_abi: Field[FloatAbi] = Field(
        "soft uses no FPU; softfp uses one but passes values in core registers",
        ("hard", "softfp", "soft"),
        FLOAT_ABI_FLAGS,
        features={"soft": "+soft-float"},
        cc1={"soft": f"-msoft-float {_CORE_REGISTERS}", "softfp": _CORE_REGISTERS},
    )
    fpu: Field[str] = Field(
        "the largest named FPU that the features hold",
        {**FPUS, "auto": "whatever the CPU or architecture has"},
        {"-mfpu=": GIVEN},
        aliases=_FPU_ALIASES,
    )
    thumb: Field[bool] = Field(
        "generate Thumb code",
        boolean,
        {"-mthumb": True, "-marm": False, "-mno-thumb": False},
        default=False,
        features={True: "+thumb-mode", False: "-thumb-mode"},
    )
    eabi: Field[str | None] = Field(
        "flavour of the EABI, which names the run-time helpers",
        ("gnu", "5", "4"),
        {"-meabi=": GIVEN},
        aliases={"default": None},
        nullable=True,
        cc1={GIVEN: "-meabi {}"},
        llc={GIVEN: "-meabi={}"},
    )
    strict_align: Field[bool] = strict_alignment()
    tp: Field[str] = Field(
        "where the thread pointer is: a register, or soft for a call",
        ("soft", *_THREAD_REGISTERS, "auto"),
        {"-mtp=": GIVEN},
        default="soft",
        aliases={"cp15": "tpidruro"},
        features={name: f"+read-tp-{name}" for name in _THREAD_REGISTERS},
    )
    movt: Field[bool] = Field(
        "build constants with movw and movt",
        boolean,
        {"-mno-movt": False},
        default=True,
        features={False: "+no-movt"},
    )
    long_calls: Field[bool] = switch(
        "call through a register", "-mlong-calls", features={True: "+long-calls"}
    )
    execute_only: Field[bool] = _acle.EXECUTE_ONLY
    reserve_r9: Field[bool] = Field(
        "leave r9 alone",
        boolean,
        {"-ffixed-r9": True},
        default=False,
        features={True: "+reserve-r9"},
    )
    cmse: Field[bool] = Field(
        "code for the secure state of Armv8-M",
        boolean,
        {"-mcmse": True},
        default=False,
        features={True: "+8msecext"},
        cc1={True: "-mcmse"},
    )
    branch_protection: Field[str] = _acle.BRANCH_PROTECTION
    ropi: Field[bool] = switch(
        "code and constants may be at any address", "-fropi", since=2, cc1={True: "-fropi"}
    )
    rwpi: Field[bool] = switch(
        "data may be at any address, which r9 holds", "-frwpi", since=2, cc1={True: "-frwpi"}
    )
    frame_chain: Field[str] = Field(
        "keep frame records as the AAPCS lays them out",
        ("none", "aapcs", "aapcs+leaf"),
        {"-mframe-chain=": GIVEN},
        default="none",
        since=2,
        advisory=True,
        features=dict.fromkeys(("aapcs", "aapcs+leaf"), "+aapcs-frame-chain"),
    )
    fix_aes_erratum = _erratum("cortex-a57-aes-1742098", "cortex-a72-aes-1655431")
    fix_cmse_erratum = _erratum("cmse-cve-2021-35465")
    harden_sls: Field[str] = _hardening.HARDEN_SLS
    negative_immediates: Field[bool] = _hardening.NEGATIVE_IMMEDIATES
    bti_after_setjmp: Field[bool] = _hardening.BTI_AFTER_SETJMP


HWDIV: Field[str] = Field(
    "the states that have hardware division",
    DIVIDERS,
    {"-mhwdiv=": GIVEN},
    aliases={"thumb,arm": "arm,thumb"},
    name="hwdiv",
)
