"""Departures that come of the system in a triple, whatever the family."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from compilers import in_use
from targettuple.model.platforms import RENUMBERED

from .departure import Ask, Departure, refusal, without_backend
from .lines import BIG, ENDIAN_FLAGS, last, retarget, without

_UNIX = ("unix", "__unix", "__unix__")
# What clang defines for each system on the architectures that it has paired with it.
_MACROS = {
    "linux": (*_UNIX, "__linux__", "__linux", "linux", "__gnu_linux__"),
    "kfreebsd": (*_UNIX, "__FreeBSD_kernel__", "__GLIBC__"),
    "freebsd": (*_UNIX, "__FreeBSD__"),
    "netbsd": ("__NetBSD__", "__unix__"),
    "openbsd": (*_UNIX, "__OpenBSD__"),
    "dragonfly": (*_UNIX, "__DragonFly__", "__tune_i386__"),
    "haiku": (*_UNIX, "__HAIKU__"),
    "hurd": (*_UNIX, "__gnu_hurd__", "__GNU__", "__MACH__", "__GLIBC__"),
    "solaris": (*_UNIX, "__sun", "sun", "__sun__", "__svr4__", "__SVR4"),
    "managarm": (*_UNIX, "__managarm__"),
    "rtems": ("__rtems__",),
    "fuchsia": ("__Fuchsia__", "__Fuchsia_API_level__"),
}


def departures(line: Sequence[str], ask: Ask) -> Iterator[Departure]:
    """Clang pairs any architecture with any system, and then may compile as if for none."""
    clang = ask(line)
    mode = last(line, "-m16", "-m32", "-mx32", "-m64")
    x86_64 = re.match("x86_64|amd64", line[1]) and mode != "-m32"
    is_early = in_use["clang"] < 21
    if "uefi" in line[1] and is_early and mode == "-mx32":
        yield refusal("takes a mode that the system does not have")
    elif "uefi" in line[1] and (is_early or ("error" in clang and not x86_64)):
        bare = retarget(line, line[1].replace("uefi", "none"))
        yield without_backend("has UEFI only on x86-64", bare)
    if "error" in clang:
        return
    triple, macros = clang["triple"], clang["macros"]
    system, major = re.findall(r"-apple-([a-z]+?)x?(\d+)|$", triple)[0]
    if RENUMBERED.get(system, 26) < int(major or 0) < 26:
        yield refusal("takes a release that Apple never made", kind=7)
    wide_only = re.search("-(fuchsia|ps[45])", triple) and not triple.startswith(("arm", "thumb"))
    if (wide_only and "_LP64" not in macros) or ("elfiamcu" in triple and "__x86_64__" in macros):
        yield refusal("takes a mode that the system does not have")
    if (
        re.search("apple|windows", triple)
        and re.match("arm|thumb|aarch64", triple)
        and last(line, *ENDIAN_FLAGS) in BIG
    ):
        yield refusal("takes big-endian code for Apple's systems or Windows")
    if "-miamcu" in line and "-mtargetos" in ask(without(line, "-miamcu")).get("error", ""):
        yield refusal("overlooks a conflict of Apple's flags beside -miamcu")
    usual = _macros_of_system(triple)
    if missing := {f"macro {n}": value for n, value in usual.items() if macros.get(n) != value}:
        yield Departure(3, "omits the system's macros", values=missing)


def _macros_of_system(triple: str) -> dict[str, str | None]:
    found = re.match(rf"[^-]*-[^-]*-({'|'.join(_MACROS)})(\d*)", triple)
    if not found:
        return {}
    macros: dict[str, str | None] = dict.fromkeys(_MACROS[found[1]], "1")
    if found[1] == "freebsd":
        macros["__FreeBSD__"] = found[2] or "8"
    if found[1] == "fuchsia":
        macros["__Fuchsia_API_level__"] = "0"
    if re.search("android|ohos|^wasm", triple):
        macros["__gnu_linux__"] = None
    if "ohos" in triple:
        macros |= {"__OHOS__": "1", "__OHOS_FAMILY__": "1", "__OHOS_Major__": "0"}
    return macros
