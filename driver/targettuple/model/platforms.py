"""Facts about operating systems and run-time environments, whatever the processor."""

from __future__ import annotations

# The words that LLVM recognises in a triple. Any other vendor or OS is kept as free text.
VENDORS = frozenset(
    "apple pc scei sie fsl ibm img mti nvidia csr amd mesa suse oe intel meta".split()
)
APPLE_SYSTEMS = ("darwin", "macos", "ios", "tvos", "watchos", "xros", "bridgeos", "driverkit")
# The number that each had reached when all of them went to 26.
RENUMBERED = {"macos": 16, "ios": 19, "tvos": 19, "watchos": 12, "xros": 3}
SYSTEMS = (
    *APPLE_SYSTEMS,
    *"linux windows uefi freebsd netbsd openbsd dragonfly kfreebsd hurd solaris fuchsia".split(),
    *"haiku rtems liteos serenity hermit managarm cheriotrtos elfiamcu ps4 ps5 lv2 aix zos".split(),
    *"wasip1 wasip2 wasip3 wasi emscripten cuda nvcl amdhsa amdpal mesa3d vulkan".split(),
    "shadermodel",
)
# Systems that run on any processor. Each of the others belongs to one or two.
PORTABLE_SYSTEMS = tuple(
    "linux freebsd netbsd openbsd dragonfly kfreebsd hurd solaris fuchsia haiku rtems liteos "
    "serenity hermit managarm".split()
)
SYSTEM_ALIASES = {"macosx": "macos", "visionos": "xros", "win32": "windows"}
# Real systems that LLVM treats as bare metal.
UNHOSTED_SYSTEMS = tuple(
    "none nuttx vxworks zephyr espidf redox nto psp psx vita 3ds switch helenos illumos l4re "
    "lynxos178 motor qurt solid_asp3 teeos trusty v5 xous zkvm".split()
)
OBJECT_FORMATS = ("elf", "xcoff", "coff", "macho", "goff", "wasm", "spirv")

# A triple's last part is a C library followed by an ABI suffix: spelling -> (libc, suffix).
_SUFFIXES = {
    "": "eabi eabihf code16 simulator macabi pauthtest opencl",
    "gnu": "- eabi eabihf eabit64 eabihft64 t64 abin32 abi64 x32 _ilp32 f32 f64 sf",
    "musl": "- eabi eabihf abin32 abi64 x32 f32 sf",
    **dict.fromkeys("android msvc itanium cygnus coreclr ohos llvm mlibc".split(), "-"),
}
LLVM_ENVIRONMENTS: dict[str, tuple[str | None, str]] = {
    libc + suffix.strip("-"): (libc or None, suffix.strip("-"))
    for libc, suffixes in _SUFFIXES.items()
    for suffix in suffixes.split()
}
# The systems and environments that came after the earliest bundled clang.
IN_CLANG_SINCE = {
    **dict.fromkeys(("gnut64", "gnueabit64", "gnueabihft64", "pauthtest"), 19),
    **dict.fromkeys(("spirv1.6", "spirv32v1.6", "spirv64v1.6"), 19),
    **dict.fromkeys(("muslabi64", "muslabin32", "muslf32", "muslsf", "llvm"), 20),
    **dict.fromkeys(("managarm", "mlibc"), 21),
}
# GOOS -> its values of GOARCH, from `go tool dist list`.
GO_PORTS = {
    "aix": "ppc64",
    "android": "386 amd64 arm arm64",
    "darwin": "amd64 arm64",
    "dragonfly": "amd64",
    "freebsd": "386 amd64 arm arm64",
    "illumos": "amd64",
    "ios": "amd64 arm64",
    "js": "wasm",
    "linux": "386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x",
    "netbsd": "386 amd64 arm arm64",
    "openbsd": "386 amd64 arm arm64 ppc64 riscv64",
    "solaris": "amd64",
    "wasip1": "wasm",
    "windows": "386 amd64 arm64",
}
# Spellings that distributions use and LLVM rejects or misreads.
OTHER_ENVIRONMENTS: dict[str, tuple[str | None, str]] = {
    "gnun32": ("gnu", "abin32"),
    "musln32": ("musl", "abin32"),
    "muslgnueabi": ("musl", "eabi"),
    "muslgnueabihf": ("musl", "eabihf"),
    "uclibc": ("uclibc", ""),
    "uclibcabi64": ("uclibc", "abi64"),
    "uclibcabin32": ("uclibc", "abin32"),
    "uclibceabi": ("uclibc", "eabi"),
    "uclibceabihf": ("uclibc", "eabihf"),
    "uclibcgnueabi": ("uclibc", "eabi"),
    "uclibcgnueabihf": ("uclibc", "eabihf"),
    "newlib": ("newlib", ""),
    "newlibeabi": ("newlib", "eabi"),
    "newlibeabihf": ("newlib", "eabihf"),
    "gnuspe": ("gnu", "spe"),
    "muslspe": ("musl", "spe"),
    "gnuabiv2": ("gnu", "abiv2"),
    "gnuabiv2hf": ("gnu", "abiv2hf"),
    # Rust's.
    "gnullvm": ("gnu", "llvm"),
    "gnuasan": ("gnu", "asan"),
    "qnx": ("qnx", ""),
    "qnx710_iosock": ("qnx", "iosock"),
    "sim": (None, "simulator"),
    "softfloat": (None, "sf"),
    "freestanding": (None, ""),
    **{word: (None, word) for word in ("spe", "threads", "sgx")},
}
ENVIRONMENTS = LLVM_ENVIRONMENTS | OTHER_ENVIRONMENTS
LIBCS = tuple(dict.fromkeys(libc for libc, _ in ENVIRONMENTS.values() if libc))
# What LLVM is told in place of a C library that it has no word for.
LLVM_LIBC: dict[str | None, str] = {None: "", "uclibc": "gnu", "newlib": "", "qnx": ""}
# Suffixes that say something about the platform rather than the processor.
VARIANTS = {
    "simulator": "simulator",
    "macabi": "macabi",
    **{word: word for word in ("pauthtest", "opencl", "llvm", "asan", "iosock", "threads", "sgx")},
    **dict.fromkeys(("t64", "eabit64", "eabihft64"), "time64"),
}


def group_of(system: object) -> str:
    """`apple`, `none` for what LLVM treats as bare metal, or else the system's own name."""
    if system in APPLE_SYSTEMS:
        return "apple"
    return str(system) if system in SYSTEMS else "none"


def moves_its_kernel(system: str, release: str | None, variant: str | None) -> bool:
    """Whether even a kernel's code is position-independent."""
    if system in ("ios", "tvos"):
        return variant != "macabi" and int((release or "0").partition(".")[0]) >= 6
    return system in ("watchos", "driverkit")


def usual_object_format(system: object) -> str:
    if system in APPLE_SYSTEMS:
        return "macho"
    return "coff" if system in ("windows", "uefi") else "elf"
