"""The fields that every family has."""

from __future__ import annotations

from . import platforms
from .field import GIVEN, Field, boolean, switch, version, whole_number, word

LITTLE = "little"
BIG = "big"

_PIC_FLAGS = {
    "-fPIC": ("pic", "2"),
    "-fpic": ("pic", "1"),
    "-fPIE": ("pie", "2"),
    "-fpie": ("pie", "1"),
    **dict.fromkeys(("-fno-PIC", "-fno-pic", "-fno-PIE", "-fno-pie"), ("none", "0")),
}
_APPLE_VERSION_FLAGS = {
    **dict.fromkeys(("-mmacos-version-min=", "-mmacosx-version-min="), "macos"),
    **dict.fromkeys(("-mios-version-min=", "-miphoneos-version-min="), "ios"),
    "-mtvos-version-min=": "tvos",
    "-mwatchos-version-min=": "watchos",
}

TIME64 = "-D_FILE_OFFSET_BITS=64", "-D_TIME_BITS=64"

ENDIAN = Field(
    "endian",
    "byte order",
    (LITTLE, BIG),
    {"-EL": LITTLE, "-mlittle-endian": LITTLE, "-EB": BIG, "-mbig-endian": BIG},
    aliases={"el": LITTLE, "le": LITTLE, "eb": BIG, "be": BIG},
    links=True,
)
BITS = Field(
    "bits",
    "the 32-bit or 64-bit variant of the architecture",
    ("32", "64"),
    {"-m32": "32", "-m64": "64"},
    kept=False,
)
FLOAT_ABI_FLAGS = {"-mfloat-abi=": GIVEN, "-msoft-float": "soft", "-mhard-float": "hard"}

STRICT_ALIGN = Field(
    "strict_align",
    "never access memory unaligned",
    boolean,
    {
        **dict.fromkeys(("-mstrict-align", "-mno-unaligned-access"), True),
        **dict.fromkeys(("-mno-strict-align", "-munaligned-access"), False),
    },
    default=False,
    features={True: "+strict-align"},
)


def code_model(usual: str, *others: str) -> Field:
    return Field(
        "code_model",
        "how far code and data may be from each other",
        (usual, *others),
        {"-mcmodel=": GIVEN},
        default=usual,
        cc1={usual: "", GIVEN: "-mcmodel={}"},
        llc={usual: "", GIVEN: "-code-model={}"},
    )


PLATFORM = (
    Field("vendor", "the vendor named in the triple", word, default="unknown"),
    Field(
        "os",
        "operating system",
        (*platforms.SYSTEMS, *platforms.UNHOSTED_SYSTEMS),
        default="none",
        aliases={**platforms.SYSTEM_ALIASES, "unknown": "none"},
        links=True,
    ),
    Field(
        "os_version",
        "oldest OS release to run on",
        version,
        dict.fromkeys(_APPLE_VERSION_FLAGS, GIVEN),
        nullable=True,
    ),
    Field(
        "apple_os",
        "the Apple system that a version flag is for",
        platforms.APPLE_SYSTEMS,
        _APPLE_VERSION_FLAGS,
        kept=False,
    ),
    Field(
        "os_variant",
        "a variant of the OS with an ABI of its own",
        tuple(dict.fromkeys(platforms.VARIANTS.values())),
        nullable=True,
        links=True,
        # Not every ABI has a triple that says so.
        cc1={"time64": " ".join(TIME64)},
    ),
    Field(
        "libc",
        "C library or run-time environment",
        platforms.LIBCS,
        aliases={"glibc": "gnu", "bionic": "android", "none": None},
        nullable=True,
        links=True,
    ),
    Field("libc_version", "Android API level or MSVC version", version, nullable=True),
    Field("object_format", "object file format", platforms.OBJECT_FORMATS, links=True),
)

CODE = (
    Field(
        "pic",
        "position-independent code, for any object or for an executable",
        ("none", "pie", "pic"),
        {flag: kind for flag, (kind, _) in _PIC_FLAGS.items()},
        default="none",
        aliases={"true": "pic", "yes": "pic", "false": "none", "no": "none", "static": "none"},
    ),
    Field(
        "pic_level",
        "1 for a small global offset table, 2 for a large one",
        whole_number(0, 1, 2),
        {flag: level for flag, (_, level) in _PIC_FLAGS.items()},
    ),
    Field(
        "char_signed",
        "plain char is signed",
        boolean,
        {
            **dict.fromkeys(("-fsigned-char", "-fno-unsigned-char"), True),
            **dict.fromkeys(("-funsigned-char", "-fno-signed-char"), False),
        },
        default=True,
        cc1={False: "-fno-signed-char"},
    ),
    switch(
        "short_enums",
        "an enum takes the fewest bytes that hold it",
        "-fshort-enums",
        links=True,
        cc1={True: "-fshort-enums"},
    ),
    Field(
        "wchar",
        "the type of wchar_t",
        ("int32", "uint32", "uint16", "int16", "uint8"),
        {"-fshort-wchar": "uint16", "-fno-short-wchar": "wide"},
        # Which 32-bit type that is depends on the platform, so completion settles it.
        aliases={"wide": "wide", "short": "uint16"},
    ),
)
