"""The tuple, with the fields that every family has. Each family's class adds its own."""

from __future__ import annotations

from . import platforms
from .field import GIVEN, Fact, Field, Key, switch
from .record import Frozen
from .values import boolean, msvc_version, version, whole_number, word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any, ClassVar, Final, Literal, Self, TypeAlias

    from .values import Value

    Endian: TypeAlias = Literal["little", "big"]
    FloatAbi: TypeAlias = Literal["soft", "softfp", "hard"]
    Pic: TypeAlias = Literal["none", "pie", "pic"]
    WideChar: TypeAlias = Literal["int32", "uint32", "uint16", "int16", "uint8"]

LITTLE: Final = "little"
BIG: Final = "big"

ENDIAN_FLAGS = {"-EL": LITTLE, "-mlittle-endian": LITTLE, "-EB": BIG, "-mbig-endian": BIG}
FLOAT_ABI_FLAGS = {"-mfloat-abi=": GIVEN, "-msoft-float": "soft", "-mhard-float": "hard"}
TIME64 = "-D_FILE_OFFSET_BITS=64", "-D_TIME_BITS=64"
# A request for whichever 32-bit wchar_t the platform has. Completion replaces it.
WIDE = "wide"

# Of configs and of `--emit=tuple`. Each version adds fields; see `Field.since`.
LATEST_FORMAT = 2

_WCHAR_BITS = {"int32": 32, "uint32": 32, "uint16": 16, "int16": 16, "uint8": 8}
_PIC_FLAGS = {
    "-fPIC": ("pic", 2),
    "-fpic": ("pic", 1),
    "-fPIE": ("pie", 2),
    "-fpie": ("pie", 1),
    **dict.fromkeys(("-fno-PIC", "-fno-pic", "-fno-PIE", "-fno-pie"), ("none", 0)),
}
_APPLE_DEVICE_FLAGS = {
    **dict.fromkeys(("-mmacos-version-min=", "-mmacosx-version-min="), "macos"),
    **dict.fromkeys(("-mios-version-min=", "-miphoneos-version-min="), "ios"),
    **dict.fromkeys(("-mtvos-version-min=", "-mappletvos-version-min="), "tvos"),
    "-mwatchos-version-min=": "watchos",
}
APPLE_SIMULATOR_FLAGS = {
    **dict.fromkeys(("-mios-simulator-version-min=", "-miphonesimulator-version-min="), "ios"),
    **dict.fromkeys(("-mtvos-simulator-version-min=", "-mappletvsimulator-version-min="), "tvos"),
    **dict.fromkeys(
        ("-mwatchos-simulator-version-min=", "-mwatchsimulator-version-min="), "watchos"
    ),
}
_APPLE_VERSION_FLAGS = _APPLE_DEVICE_FLAGS | APPLE_SIMULATOR_FLAGS


def byte_order(flags: Mapping[str, Value]) -> Field[Endian]:
    aliases = {"el": LITTLE, "le": LITTLE, "eb": BIG, "be": BIG}
    return Field("byte order", (LITTLE, BIG), flags, aliases=aliases, links=True)


def strict_alignment() -> Field[bool]:
    flags = {
        **dict.fromkeys(("-mstrict-align", "-mno-unaligned-access"), True),
        **dict.fromkeys(("-mno-strict-align", "-munaligned-access"), False),
    }
    doc = "never access memory unaligned"
    return Field(doc, boolean, flags, default=False, features={True: "+strict-align"})


def code_models(usual: str, *others: str, nullable: bool = False) -> Field[Any]:
    return Field(
        "how far code and data may be from each other",
        (usual, *others),
        {"-mcmodel=": GIVEN},
        default=usual,
        nullable=nullable,
        cc1={usual: "", GIVEN: "-mcmodel={}"},
        llc={usual: "", GIVEN: "-code-model={}"},
        rustc={name: f"code-model={name}" for name in others},
    )


def cf_protections(since: int = 1) -> Field[str]:
    return Field(
        "mark the targets of indirect branches, keep a shadow stack, or both",
        ("none", "branch", "return", "full"),
        {"-fcf-protection=": GIVEN, "-fcf-protection": "full"},
        default="none",
        since=since,
        cc1={"none": "", GIVEN: "-fcf-protection={}"},
    )


class TargetTuple(Frozen):
    """One machine and ABI, with every field settled. Frozen, hashable and equal by value."""

    fields: ClassVar[dict[str, Field[Any]]]  # every row, in order, but `family` and `features`

    family: Fact[str] = Fact()
    endian: Field[Endian] = byte_order(ENDIAN_FLAGS)
    # Each family has its own rows for these five.
    arch: Field[str] = Field("instruction set", ())
    cpu: Field[str] = Field("processor", ())
    tune: Field[str] = Field("processor to schedule for", ())
    abi: Key[str | None] = Field("calling convention", ())
    float_abi: Field[FloatAbi] = Field("how floating-point values are passed", ())

    vendor: Field[str] = Field("the vendor named in the triple", word, default="unknown")
    os: Field[str] = Field(
        "operating system",
        (*platforms.SYSTEMS, *platforms.UNHOSTED_SYSTEMS),
        default="none",
        aliases={**platforms.SYSTEM_ALIASES, "unknown": "none"},
        links=True,
    )
    os_version: Field[str | None] = Field(
        "oldest OS release to run on",
        version,
        dict.fromkeys(_APPLE_VERSION_FLAGS, GIVEN),
        nullable=True,
    )
    os_variant: Field[str | None] = Field(
        "a variant of the OS with an ABI of its own",
        tuple(dict.fromkeys(platforms.VARIANTS.values())),
        nullable=True,
        links=True,
        # Not every ABI has a triple that says so.
        cc1={"time64": " ".join(TIME64)},
    )
    libc: Field[str | None] = Field(
        "C library or run-time environment",
        platforms.LIBCS,
        aliases={"glibc": "gnu", "bionic": "android", "none": None},
        nullable=True,
        links=True,
    )
    libc_version: Field[str | None] = Field(
        "release of the C library or of MSVC, or Android's API level", version, nullable=True
    )
    object_format: Field[str] = Field("object file format", platforms.OBJECT_FORMATS, links=True)

    pic: Field[Pic] = Field(
        "position-independent code, for any object or for an executable",
        ("none", "pie", "pic"),
        {flag: kind for flag, (kind, _) in _PIC_FLAGS.items()},
        default="none",
        aliases={"true": "pic", "yes": "pic", "false": "none", "no": "none", "static": "none"},
    )
    pic_level: Field[int] = Field(
        "1 for a small global offset table, 2 for a large one",
        whole_number(0, 1, 2),
        {flag: level for flag, (_, level) in _PIC_FLAGS.items()},
    )
    char_signed: Field[bool] = Field(
        "plain char is signed",
        boolean,
        {
            **dict.fromkeys(("-fsigned-char", "-fno-unsigned-char"), True),
            **dict.fromkeys(("-funsigned-char", "-fno-signed-char"), False),
        },
        default=True,
        cc1={False: "-fno-signed-char"},
    )
    short_enums: Field[bool] = switch(
        "an enum takes the fewest bytes that hold it",
        "-fshort-enums",
        links=True,
        cc1={True: "-fshort-enums"},
    )
    wchar: Field[WideChar] = Field(
        "the type of wchar_t",
        ("int32", "uint32", "uint16", "int16", "uint8"),
        {"-fshort-wchar": "uint16", "-fno-short-wchar": WIDE},
        aliases={WIDE: WIDE, "short": "uint16"},
    )
    kernel: Field[bool] = Field(
        "code for a kernel, or for an extension of Apple's",
        boolean,
        {"-mkernel": True, "-fapple-kext": True},
        default=False,
        since=2,
    )
    linkage: Field[str] = Field(
        "on Mach-O, code for no loader at all, or for a program whose own code does not move",
        ("dynamic", "static", "dynamic-no-pic"),
        {"-static": "static", "-mdynamic-no-pic": "dynamic-no-pic"},
        default="dynamic",
        since=2,
    )
    features: Fact[frozenset[str]] = Fact()

    def __init__(self, values: Mapping[str, object], features: frozenset[str]) -> None:
        """From values that are settled. Use `freeze` to get a tuple that is also valid."""
        state = self.__dict__
        state["family"] = values["family"]
        for name in self.fields:
            state[name] = values[name]
        state["features"] = features

    def __init_subclass__(cls) -> None:
        cls.fields = _rows_of(cls)

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        return type(self), (self.__dict__, self.features)

    @property
    def wchar_bits(self) -> int:
        return _WCHAR_BITS[self.wchar]

    def stored_form(self) -> tuple[int, dict[str, Value]]:
        """The oldest version of the stored formats that can hold it, and that version's fields."""
        rows = self.fields.values()
        version = max(row.since for row in rows if self.value_of(row) != row.default)
        fields = {row.name: self.value_of(row) for row in rows if row.since <= version}
        return version, {"family": self.family, **fields}

    def value_of(self, field: Key[object]) -> Value:
        """The value of a row that is chosen at run time."""
        return self.__dict__[field.name]  # type: ignore[no-any-return]

    def as_dict(self) -> dict[str, Any]:
        """Every field by name, with the features as a sorted list."""
        return {**self.__dict__, "features": sorted(self.features)}


def _rows_of(cls: type) -> dict[str, Field[Any]]:
    members = (item for base in reversed(cls.__mro__) for item in vars(base).items())
    return {name: row for name, row in members if isinstance(row, Field)}


TargetTuple.fields = _rows_of(TargetTuple)

# Requests, which completion turns into fields.
BITS: Field[str] = Field(
    "the 32-bit or 64-bit variant of the architecture",
    ("32", "64"),
    {"-m32": "32", "-m64": "64"},
    name="bits",
)
APPLE_OS: Field[str] = Field(
    "the Apple system that a version flag is for",
    platforms.APPLE_SYSTEMS,
    _APPLE_VERSION_FLAGS,
    name="apple_os",
)
APPLE_TARGET: Field[str] = Field(
    "an Apple system with its release and variant, such as ios17-simulator",
    str,
    {"-mtargetos=": GIVEN},
    name="apple_target",
)
MSVC_VERSION: Field[str | None] = Field(
    "the release of MSVC, as 19.33 or 1933",
    msvc_version,
    {"-fms-compatibility-version=": GIVEN, "-fmsc-version=": GIVEN},
    name="msvc_version",
)
OF_PLATFORMS = APPLE_OS, APPLE_TARGET, MSVC_VERSION

# Facts that follow from the fields, for a toolchain's rules and for comparing files.
OS_GROUP: Fact[str] = Fact("os.group")
OS_SINCE: Fact[str | None] = Fact("os.since")
POINTER_BITS: Fact[int] = Fact("pointer_bits")
WCHAR_BITS: Fact[int] = Fact("wchar_bits")
CORE: Fact[str] = Fact("core")  # a processor whose own instructions a file uses
