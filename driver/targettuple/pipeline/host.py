"""The machine that we run on: its triple, and what `native` means for its processor."""

from __future__ import annotations

import sys

from .. import families
from ..errors import TargetError
from ..read.triple import read_triple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.draft import Draft
    from ..model.origin import Origin

NATIVE = "native"
# Where Linux's name for a feature is not LLVM's with other punctuation.
_KERNEL_NAMES = {
    **{"sse3": "pni", "lzcnt": "abm", "sahf": "lahf_lm", "pclmul": "pclmulqdq", "x87": "fpu"},
    **{"bmi": "bmi1", "rdrnd": "rdrand", "sha": "sha_ni", "prfchw": "3dnowprefetch"},
    **{"crc32": "sse4_2", "shstk": "user_shstk", "fp-armv8": "fp", "neon": "asimd"},
    **{"lse": "atomics", "fullfp16": "fphp", "dotprod": "asimddp", "rdm": "asimdrdm"},
}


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
    for name in family.features.rows:
        found = _plain(_KERNEL_NAMES.get(name, name)) in present
        if found != (name in of_model) and (found or family.name == "x86"):
            edits.append((name, found, origin))
    # Flags for single features have the last word, wherever they stand.
    draft.feature_edits[:0] = sorted(edits, key=lambda edit: not edit[1])


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name))
