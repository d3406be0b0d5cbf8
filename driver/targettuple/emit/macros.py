"""The target's predefined macros, as `clang -dM -E` prints them."""

from __future__ import annotations

from .. import families
from ..families._macros import clang_of
from ..model.platforms import group_of
from ..model.values import numbers_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..model.machine import TargetTuple
    from ..model.target import Target

_UNIX = "unix __unix __unix__"
_OF_SYSTEMS = {
    "linux": f"{_UNIX} linux __linux __linux__",
    "hurd": f"{_UNIX} __GNU__ __gnu_hurd__ __MACH__ __GLIBC__",
    "kfreebsd": f"{_UNIX} __FreeBSD_kernel__ __GLIBC__",
    "freebsd": _UNIX,
    "netbsd": "__NetBSD__ __unix__",
    "openbsd": f"{_UNIX} __OpenBSD__",
    "dragonfly": f"{_UNIX} __DragonFly__ __tune_i386__",
    "solaris": f"{_UNIX} sun __sun __sun__ __svr4__ __SVR4",
    "haiku": f"{_UNIX} __HAIKU__",
    "fuchsia": "__Fuchsia__ __Fuchsia_API_level__=0",
    "rtems": "__rtems__",
    "managarm": f"{_UNIX} __managarm__",
    "apple": "__APPLE__ __MACH__",
    "uefi": "__UEFI__",
    "ps4": f"{_UNIX} __SCE__ __ORBIS__",
    "ps5": f"{_UNIX} __SCE__ __PROSPERO__",
    "aix": f"{_UNIX} _AIX",
    "emscripten": f"{_UNIX} __EMSCRIPTEN__",
    **dict.fromkeys(("wasi", "wasip1", "wasip2", "wasip3"), "__wasi__"),
}
_APPLE_PRODUCTS = {
    "macos": "MAC_OS_X",
    "ios": "IPHONE_OS",
    "tvos": "TV_OS",
    "watchos": "WATCH_OS",
    "driverkit": "DRIVERKIT",
}


def render(target: Target, warnings: list[str]) -> str:
    if target.unmodelled:
        warnings.append(f"the macros take no account of {' '.join(target.unmodelled)}")
    return "\n".join(f"#define {name} {value}" for name, value in sorted(define(target).items()))


def define(target: Target) -> dict[str, str]:
    """Each part below, and each family's `macros.define`, yields names or `NAME=value` words."""
    family = families.load(target.tuple.family)
    rules = family.macros
    own = rules.define(target.tuple, target)
    words = " ".join((*_types(target), *_code(target.tuple), *_system(target), *own)).split()
    macros = dict(map(_definition, words))
    compiler = target.toolchain.compiler(family)
    if compiler.dialect == "gcc":
        return rules.as_in_gcc(target.tuple, compiler, macros)
    lacking = compiler.takes.lacks_macros
    return {name: value for name, value in macros.items() if name not in lacking}


def _definition(word: str) -> tuple[str, str]:
    name, equals, value = word.partition("=")
    return name, value if equals else "1"


def _types(target: Target) -> Iterator[str]:
    layout, order = target.layout, target.tuple.endian.upper()
    family = families.load(target.tuple.family)
    sizes = {
        "POINTER": layout.pointer_bits,
        "SIZE_T": layout.pointer_bits,
        "PTRDIFF_T": layout.pointer_bits,
        "SHORT": 16,
        "INT": layout.int_bits,
        "LONG": layout.long_bits,
        "LONG_LONG": 64,
        "FLOAT": 32,
        "DOUBLE": min(layout.long_double_bits, 64),
        "LONG_DOUBLE": layout.long_double_bits,
        "WCHAR_T": layout.wchar_bits,
        **family.macros.other_sizes(target.tuple, clang_of(target)),
    }
    yield from (f"__SIZEOF_{name}__={bits // 8}" for name, bits in sizes.items())
    yield "__CHAR_BIT__=8 __ORDER_LITTLE_ENDIAN__=1234 __ORDER_BIG_ENDIAN__=4321"
    yield f"__ORDER_PDP_ENDIAN__=3412 __BYTE_ORDER__=__ORDER_{order}_ENDIAN__ __{order}_ENDIAN__"
    model = {(32, 32, 32): "ILP32", (32, 64, 64): "LP64"}
    if name := model.get((layout.int_bits, layout.long_bits, layout.pointer_bits)):
        yield f"_{name} __{name}__"
    if not layout.char_signed:
        yield "__CHAR_UNSIGNED__"
    if not layout.wchar_signed:
        yield "__WCHAR_UNSIGNED__"


def _code(machine: TargetTuple) -> Iterator[str]:
    level = machine.pic_level
    if machine.pic != "none":
        yield f"__PIC__={level} __pic__={level}"
    if machine.pic == "pie":
        yield f"__PIE__={level} __pie__={level}"
    if machine.object_format == "elf":
        yield "__ELF__"


def _system(target: Target) -> Iterator[str]:
    machine = target.tuple
    system, libc = group_of(machine.os), machine.libc
    release = numbers_of(machine.os_version)
    yield _OF_SYSTEMS.get(system, "")
    if (system, machine.vendor, machine.object_format) == ("none", "apple", "macho"):
        yield _OF_SYSTEMS["apple"]
    elif (system, machine.object_format) == ("none", "macho"):
        yield "__APPLE__"
    if libc == "android" and system == "linux":
        yield "__ANDROID__"
        if level := numbers_of(machine.libc_version)[0]:
            yield f"__ANDROID_MIN_SDK_VERSION__={level} __ANDROID_API__=__ANDROID_MIN_SDK_VERSION__"
    elif libc == "ohos":
        yield f"__OHOS__ __OHOS_FAMILY__ __OHOS_Major__={numbers_of(machine.libc_version)[0]}"
    elif system == "linux" and machine.object_format != "wasm":
        yield "__gnu_linux__"
    if machine.os_variant == "time64":
        yield "_FILE_OFFSET_BITS=64 _TIME_BITS=64"
    if system in ("freebsd", "ps4", "ps5"):
        yield f"__FreeBSD__={(release[0] or 8) if system == 'freebsd' else 9}"
    elif system == "apple":
        yield from _apple(machine, release)
    elif system == "windows":
        yield from _windows(target)


def _apple(machine: TargetTuple, release: list[int]) -> Iterator[str]:
    major, minor, patch = release[:3]
    early = machine.os == "macos" and (major, minor) < (10, 10)
    number = f"{major}{minor}{min(patch, 9)}" if early else f"{major}{minor:02}{patch:02}"
    yield f"__ENVIRONMENT_OS_VERSION_MIN_REQUIRED__={number}"
    if product := _APPLE_PRODUCTS.get(machine.os):
        yield f"__ENVIRONMENT_{product}_VERSION_MIN_REQUIRED__={number}"
    if machine.os_variant == "simulator":
        yield "__APPLE_EMBEDDED_SIMULATOR__"


def _windows(target: Target) -> Iterator[str]:
    wide, libc = target.layout.pointer_bits == 64, target.tuple.libc
    if libc == "cygnus":
        yield f"{_UNIX} __CYGWIN__ __CYGWIN{64 if wide else 32}__"
        return
    yield "_WIN32 _WIN64" if wide else "_WIN32"
    if libc == "gnu":
        yield "WIN32 __WIN32 __WIN32__ WINNT __WINNT __WINNT__ __MSVCRT__ __MINGW32__"
        if wide:
            yield "WIN64 __WIN64 __WIN64__ __MINGW64__"
