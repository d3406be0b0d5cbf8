"""What each ecosystem calls a target. One that has no name for its ABI gives None."""

from __future__ import annotations

from .. import families
from . import ecosystems, rust

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.family import Words
    from ..model.machine import TargetTuple
    from ..model.target import Target

_GNU_SYSTEMS = {
    **{name: name for name in "freebsd netbsd openbsd dragonfly haiku fuchsia rtems aix".split()},
    **{name: name for name in "ios emscripten wasi wasip1 wasip2 amdhsa vxworks".split()},
    **{"hurd": "gnu", "kfreebsd": "kfreebsd-gnu", "macos": "darwin", "solaris": "solaris2"},
}
_VERSIONED = ("freebsd", "netbsd", "openbsd", "rtems", "aix")
_WINDOWS = {"gnu": "w64-mingw32", "cygnus": "pc-cygwin"}
# The ABI suffixes that dpkg has for each C library.
_DEBIAN_SUFFIXES = {
    "gnu": ("", "eabi", "eabihf", "abin32", "abi64", "spe", "x32", "_ilp32"),
    "musl": ("", "eabihf"),
    "uclibc": ("", "eabi"),
}


def names_of(target: Target) -> dict[str, str | None]:
    machine = target.tuple
    words = families.load(machine.family).words(machine)
    multiarch = debian_name(machine, words)
    return {
        "llvm": target.llvm_name,
        "gnu": gnu_name(machine, words),
        "debian": multiarch,
        "rust": found.name if (found := rust.nearest_target(machine)) else None,
        "qemu": words.qemu,
        "linux": words.linux if machine.object_format == "elf" else None,
        **ecosystems.of_packagers(target, multiarch, words.suffix),
    }


def prefix_of(target: Target) -> str:
    """What a cross compiler's name begins with: the GNU name without an empty vendor."""
    machine = target.tuple
    words = families.load(machine.family).words(machine)
    arch, vendor, *rest = [*target.llvm_name.split("-"), ""]
    # Where GNU has no name, LLVM's serves, and Linux's compilers leave out its usual vendor too.
    if machine.os == "linux" and vendor in ("unknown", families.load(machine.family).gnu_vendor):
        return gnu_name(machine, words, is_prefix=True) or "-".join([arch, *rest[:-1]])
    return gnu_name(machine, words, is_prefix=True) or target.llvm_name


def gnu_name(machine: TargetTuple, words: Words, is_prefix: bool = False) -> str | None:
    """The name for configure's --host."""
    family = families.load(machine.family)
    system, libc, suffix = machine.os, machine.libc, words.suffix
    vendor = family.gnu_vendor if machine.vendor == "unknown" else machine.vendor
    if not words.gnu or machine.os_variant not in (None, "time64"):
        return None
    if system == "windows":
        return f"{words.gnu}-{_WINDOWS[libc]}" if libc in _WINDOWS else None
    if system == "linux":
        known = libc in ("gnu", "musl", "uclibc", "android")
        rest = f"linux-{libc}{suffix}" if known else None
        if rest and is_prefix and vendor == family.gnu_vendor:
            return f"{words.gnu}-{rest}"
    elif system == "none":
        if machine.object_format != "elf":
            return None
        if suffix.startswith("eabi"):
            return f"{words.gnu}-none-{suffix}"
        rest = family.gnu_bare_metal
    else:
        rest = _GNU_SYSTEMS.get(system)
        if rest and system in _VERSIONED:
            rest += machine.os_version or ""
    return rest and f"{words.gnu}-{vendor}-{rest}"


def debian_name(machine: TargetTuple, words: Words) -> str | None:
    """The multiarch name."""
    libc, suffix = str(machine.libc), words.suffix
    if libc != "gnu" and suffix == "abi64":
        suffix = ""
    if not words.debian or suffix not in _DEBIAN_SUFFIXES.get(libc, ()):
        return None
    if machine.os_variant not in (None, "time64"):
        return None
    if machine.os == "linux":
        return f"{words.debian}-linux-{libc}{suffix}"
    rest = {"hurd": "gnu", "kfreebsd": "kfreebsd-gnu"}.get(machine.os)
    return (rest and not suffix and libc == "gnu" and f"{words.debian}-{rest}") or None
