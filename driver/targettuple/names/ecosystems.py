"""What packagers and other languages call a target. `read/ecosystems` reads these names back."""

from __future__ import annotations

from .. import families
from ..model.platforms import GO_PORTS
from ..model.problem import Report
from ..model.startup import lru_cache
from ..model.values import numbers_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.machine import TargetTuple
    from ..model.target import Target
    from ..model.values import Value

# By the first part of the multiarch name and its ABI suffix, where the two names differ.
_DPKG = {
    ("aarch64", ""): "arm64",
    ("aarch64", "_ilp32"): "arm64ilp32",
    ("arm", "eabi"): "armel",
    ("arm", "eabihf"): "armhf",
    ("loongarch64", ""): "loong64",
    ("mips64", "abi64"): "mips64",
    ("mips64", "abin32"): "mipsn32",
    ("mips64el", "abi64"): "mips64el",
    ("mips64el", "abin32"): "mipsn32el",
    ("mipsisa32r6", ""): "mipsr6",
    ("mipsisa32r6el", ""): "mipsr6el",
    ("mipsisa64r6", "abi64"): "mips64r6",
    ("mipsisa64r6el", "abi64"): "mips64r6el",
    ("powerpc64", ""): "ppc64",
    ("powerpc64le", ""): "ppc64el",
    ("x86_64", ""): "amd64",
    ("x86_64", "x32"): "x32",
}
_DPKG_AS_THEY_ARE = "alpha arc hppa i386 ia64 m68k mips mipsel powerpc riscv64 s390x sh4 sparc64"
_DPKG_SYSTEMS = {"musl": "musl-linux-", "uclibc": "uclibc-linux-"}
_GO_SYSTEMS = {"macos": "darwin", "wasi": "wasip1", "emscripten": "js"}
# By GOARCH.
_ANDROID = {"386": "x86", "amd64": "x86_64", "arm": "armeabi-v7a", "arm64": "arm64-v8a"}
_WINDOWS_WHEELS = {"386": "win32", "amd64": "win_amd64", "arm64": "win_arm64"}
_APPLE_WHEELS = {"amd64": "x86_64", "arm64": "arm64"}
_LINUX_WHEELS = {
    **{"386": "i686", "amd64": "x86_64", "arm64": "aarch64", "loong64": "loongarch64"},
    **{name: name for name in ("ppc64", "ppc64le", "riscv64", "s390x")},
}
_NO_PACKAGES = dict.fromkeys(("dpkg", "oci", "go", "wheel", "android", "openwrt"))
_ZIG_SYSTEMS = {"none": "freestanding", "wasip1": "wasi", "xros": "visionos", "solaris": "illumos"}
_ZIG_LIBCS = (None, "gnu", "musl", "msvc", "android", "ohos")


def of_packagers(target: Target, multiarch: str | None, suffix: str) -> dict[str, str | None]:
    machine, report = target.tuple, Report([])
    if machine.os == "none":  # which only Zig has a name for
        return {**_NO_PACKAGES, "zig": zig_name(target)}
    of_arch = families.load(machine.family).languages.go(machine, report)
    go = {} if report.problems else _with_system(machine, of_arch)
    port = f"{go['GOOS']}/{go['GOARCH']}" if go else None
    is_contained = port and go["GOOS"] in ("linux", "windows", "freebsd")
    return {
        "dpkg": multiarch and _dpkg(machine, multiarch.partition("-")[0], suffix),
        "oci": f"{port}{_variant(go)}" if is_contained else None,
        "go": port,
        "wheel": _wheel(machine, of_arch),
        "android": _android(machine, of_arch),
        "openwrt": _openwrt(machine) if machine.libc == "musl" else None,
        "zig": zig_name(target),
    }


def go_variables(machine: TargetTuple, report: Report) -> dict[str, str]:
    """`GOOS`, `GOARCH` and its level, or nothing if Go has no such port."""
    return _with_system(machine, families.load(machine.family).languages.go(machine, report))


def _with_system(machine: TargetTuple, of_arch: dict[str, str]) -> dict[str, str]:
    system = "android" if machine.libc == "android" else _GO_SYSTEMS.get(machine.os, machine.os)
    is_port = of_arch.get("GOARCH") in GO_PORTS.get(system, "").split()
    return {"GOOS": system, **of_arch} if is_port else {}


def _variant(go: dict[str, str]) -> str:
    """OCI leaves out the lowest level, but on Arm."""
    level = go.get(f"GO{go['GOARCH'].upper().removesuffix('LE')}", "").partition(",")[0]
    if level in ("", "v1", "v8.0", "power8", "rva20u64") or go["GOARCH"].startswith(("mip", "386")):
        return ""
    return f"/v{level}" if level.isdigit() else f"/{level.removesuffix('.0')}"


def _dpkg(machine: TargetTuple, word: str, suffix: str) -> str | None:
    is_plain = not suffix and word in _DPKG_AS_THEY_ARE.split()
    name = word if is_plain else _DPKG.get((word, suffix))
    system = _DPKG_SYSTEMS.get(str(machine.libc), "") if machine.os == "linux" else f"{machine.os}-"
    return name and system + name


def _android(machine: TargetTuple, go: dict[str, str]) -> str | None:
    if machine.libc != "android" or not go:
        return None
    if go.get("GOARM", "7")[0] != "7":
        return "armeabi"
    return "riscv64" if go["GOARCH"] == "riscv64" else _ANDROID.get(go["GOARCH"])


def _wheel(machine: TargetTuple, go: dict[str, str]) -> str | None:
    arch, system, release = go.get("GOARCH", ""), machine.os, machine.libc_version
    if system == "windows":
        return _WINDOWS_WHEELS.get(arch) if machine.libc == "msvc" else None
    if system in ("macos", "ios"):
        return _apple_wheel(machine, _APPLE_WHEELS.get(arch))
    if abi := _android(machine, go):
        return release and f"android_{release}_{abi.replace('-', '_')}"
    word = _LINUX_WHEELS.get(arch)
    if "GOARM" in go and machine.float_abi == "hard" and go["GOARM"][0] in "67":
        word = f"armv{go['GOARM'][0]}l"
    if not word or system != "linux" or machine.libc not in ("gnu", "musl"):
        return None
    if not release or word == "armv6l":
        return f"linux_{word}"
    kind = "musllinux" if machine.libc == "musl" else "manylinux"
    return "{}_{}_{}_{}".format(kind, *numbers_of(release)[:2], word)


def _apple_wheel(machine: TargetTuple, word: str | None) -> str | None:
    major, minor, *_ = numbers_of(machine.os_version)
    if not word or not major or machine.os_variant not in (None, "simulator"):
        return None
    if machine.os == "ios":
        return f"ios_{major}_{minor}_{word}_iphone{machine.os_variant or 'os'}"
    # From macOS 11 on, installers take only a tag whose minor release is 0.
    return f"macosx_{major}_{minor if major < 11 else 0}_{word}"


def _openwrt(machine: TargetTuple) -> str | None:
    values = vars(machine).items()
    found = (name for name, wanted in _of_openwrt(machine.family) if wanted.items() <= values)
    return next(found, None) if machine.os == "linux" else None


@lru_cache(None)
def _of_openwrt(family: str) -> list[tuple[str, dict[str, Value]]]:
    """Its names, the most particular first, each with the values that it stands for."""
    from ..read.ecosystems.openwrt import NAMES
    from ..read.triple import read_triple

    found, read_fact = [], families.load(family).read_fact
    for name, row in NAMES.items():
        if families.name_for_arch(row.triple) == family:
            named = read_triple(row.triple).named
            stated = {key: named.get(f"named.{key}") for key in ("abi", "float_abi", "arch")}
            wanted: dict[str, Value] = {k: v for k, v in stated.items() if v is not None}
            wanted |= {key: read_fact(key, str(value)) for key, value in row.baseline.items()}
            found.append((("cpu" not in row.baseline, -len(row.baseline)), name, wanted))
    return [(name, wanted) for _, name, wanted in sorted(found, key=lambda each: each[0])]


def zig_name(target: Target) -> str | None:
    machine, backend = target.tuple, target.backend
    named = backend and families.load(machine.family).languages.zig(machine, backend)
    if not named or machine.libc not in _ZIG_LIBCS:
        return None
    system = _ZIG_SYSTEMS.get(machine.os, machine.os)
    if machine.os_variant == "macabi":
        system = "maccatalyst"
    if machine.os_version and machine.os != "linux":
        system += ".{}.{}".format(*numbers_of(machine.os_version))
    abi = (machine.libc or "") + (named.suffix if machine.libc or "eabi" in named.suffix else "")
    if machine.libc == "android":
        abi = abi.replace("eabihf", "eabi")
    if machine.libc_version and machine.libc in ("gnu", "android"):
        abi += f".{machine.libc_version}"
    if machine.os_variant == "simulator":
        abi = "simulator"
    return "-".join(filter(None, (named.arch, system, abi)))
