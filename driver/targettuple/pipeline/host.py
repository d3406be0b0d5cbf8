"""The machine that we run on: its triple, and what `native` means for its processor."""

from __future__ import annotations

import sys

from .. import families
from ..errors import TargetError
from ..model.platforms import APPLE_SYSTEMS
from ..read.triple import read_triple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.draft import Draft
    from ..model.origin import Origin

NATIVE = "native"
# What Linux or macOS calls a feature, where that is not LLVM's name with other punctuation.
_OTHER_NAMES = {
    "bmi": ("bmi1",),
    "crc32": ("sse4_2",),
    "dotprod": ("asimddp",),
    "fp-armv8": ("fp",),
    "fsgsbase": ("rdwrfsgs",),
    "fullfp16": ("fphp",),
    "lse": ("atomics",),
    "lzcnt": ("abm",),
    "neon": ("asimd",),
    "pclmul": ("pclmulqdq",),
    "prfchw": ("3dnowprefetch", "prefetchw"),
    "rdm": ("asimdrdm",),
    "rdrnd": ("rdrand",),
    "sahf": ("lahf_lm",),
    "sha": ("sha_ni",),
    "shstk": ("user_shstk",),
    "sse3": ("pni",),
    "x87": ("fpu",),
}
# macOS says only that there is XSAVE, and archspec then assumes some of these.
_UNREPORTED_BY_MACOS = ("xsaveopt", "xsavec", "xsaves")


def triple() -> str:
    # This one is at hand on Linux, where importing sysconfig would add a third to a query.
    if "-linux" in (multiarch := getattr(sys.implementation, "_multiarch", "")):
        return multiarch.replace("i386", "i686")
    import sysconfig

    if sys.platform == "win32":
        machine = {"win-amd64": "x86_64", "win-arm64": "aarch64"}.get(sysconfig.get_platform())
        return f"{machine or 'i686'}-pc-windows-msvc"
    return str(sysconfig.get_config_var("HOST_GNU_TYPE"))


def family_name() -> str | None:
    return families.name_for_arch(triple().partition("-")[0])


def set_native(draft: Draft, field: str, origin: Origin) -> None:
    """Set `field` (arch, cpu or tune) as the host's processor has it."""
    from archspec.cpu import detect

    here, family = read_triple(triple()), draft.family
    if here.family != family.name:
        raise TargetError(
            f"{origin.text} means this machine's processor, which is {here.family}, and the "
            f"target is {family.name}; name the CPU when cross-compiling"
        )
    detected = detect.host()
    spellings = (
        name
        for model in (detected, *detected.ancestors)
        for entry in model.compilers.get("clang", [])
        for name in (entry.get("name", model.name), model.name.replace("_", "-"))
    )
    cpu = next((name for name in spellings if name in family.cpus), None)
    if not cpu:
        raise TargetError(f"{origin.text}: this machine's processor is unknown; name the CPU")
    draft.set("tune" if field == "tune" else "cpu", cpu, origin)
    present = {_plain(name) for name in detect.detected_info().features}
    if field == "tune" or not present:
        return
    # A virtual machine may hide part of its model, and a newer core has more than the nearest one.
    edits = []
    of_model = family.features.of(family.cpu(cpu).features)
    on_a_mac = here.states.get("os") in APPLE_SYSTEMS
    for name in family.features.rows:
        if on_a_mac and name in _UNREPORTED_BY_MACOS:
            continue
        found = any(_plain(spelling) in present for spelling in (name, *_OTHER_NAMES.get(name, ())))
        if found != (name in of_model) and (found or family.name == "x86"):
            edits.append((name, found, origin))
    # Flags for single features have the last word, wherever they stand.
    draft.feature_edits[:0] = sorted(edits, key=lambda edit: not edit[1])


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name))
