"""The machine that we run on: its triple, and what `native` means for its processor."""

from __future__ import annotations

import sys

from .. import families
from ..errors import TargetError
from ..model.features import Edit
from ..model.machine import TargetTuple
from ..read.triple import read_triple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.draft import Draft
    from ..model.origin import Origin

NATIVE = "native"
_OF_WINDOWS = {"win-amd64": "x86_64-pc-windows-msvc", "win-arm64": "aarch64-pc-windows-msvc"}


def triple() -> str:
    # This one is at hand on Linux, where importing sysconfig would add a third to a query.
    if "-linux" in (multiarch := getattr(sys.implementation, "_multiarch", "")):
        return multiarch.replace("i386", "i686")
    import sysconfig

    if sys.platform == "win32":
        return _OF_WINDOWS.get(sysconfig.get_platform(), "i686-pc-windows-msvc")
    return str(sysconfig.get_config_var("HOST_GNU_TYPE"))


def family_name() -> str | None:
    return families.name_for_arch(triple().partition("-")[0])


def set_native(draft: Draft, only_tune: bool, origin: Origin) -> None:
    """Set the CPU and its features, or only the tuning, as the host's processor has them."""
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
    draft.set(TargetTuple.tune if only_tune else TargetTuple.cpu, cpu, origin)
    present = {_plain(name) for name in detect.detected_info().features}
    if only_tune or not present:
        return
    # A virtual machine may hide part of its model, and a newer core has more than the nearest one.
    edits = []
    of_model = family.cpu(cpu).features
    for name in family.features.rows:
        if names := family.host_names(name, str(here.states.get("os"))):
            found = not present.isdisjoint(map(_plain, names))
            if found != (name in of_model) and (found or family.host_lists_all_features):
                edits.append(Edit(name, found, origin))
    # Flags for single features have the last word, wherever they stand.
    draft.feature_edits[:0] = sorted(edits, key=lambda edit: not edit.on)


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name))
