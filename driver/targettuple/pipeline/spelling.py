"""Spell LLVM's triples: from the fields, keeping each typed part that still says the same."""

from __future__ import annotations

from ..model import platforms
from ..model.machine import BITS, OS_GROUP
from ..model.machine import TargetTuple as Tuple
from ..model.name import DARWIN, SUFFIX, Spellings
from ..model.values import numbers_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.completion import Completion
    from ..model.field import Key

_VARIANT_SUFFIXES = ("simulator", "macabi", "pauthtest", "threads")
_LLVM_SYSTEMS = {"macos": "macosx"}


def spell(draft: Completion) -> Spellings:
    family = draft.family
    arch, suffix = family.spell(draft)
    rest = _after_the_architecture(draft, arch, suffix)
    filled = [part or "unknown" for part in rest]
    if draft.clang.release >= 23:
        rest = filled
    for_clang = rest
    # Clang's driver takes GNU with an unknown system for the Hurd.
    if rest[:2] == ["unknown", "unknown"] and "".join(rest[2:]).startswith("gnu"):
        for_clang = ["unknown", "none", rest[2]]
    driver = _for_driver(draft, arch, rest)
    # On Apple's systems, the driver prints its effective triple before it settles the release.
    effective = [arch, *(driver[1:] if draft[OS_GROUP] == "apple" else rest)]
    return Spellings(
        "-".join([arch, *rest]),
        "-".join([arch, *filled]),
        "-".join(driver),
        "-".join(effective),
        "-".join([family.arch_for_clang(draft, arch), *for_clang]),
    )


def _after_the_architecture(draft: Completion, arch: str, suffix: str | None) -> list[str]:
    typed, os = draft.name.parts if draft.name else (), draft[Tuple.os]
    vendor, system, environment = [*typed[1:], "", "", ""][:3]
    if not typed or _changed(draft, Tuple.vendor):
        vendor = draft[Tuple.vendor]
    if draft[OS_GROUP] == "apple" and os != "bridgeos":
        system = _LLVM_SYSTEMS.get(os, os) + _three_numbers(draft[Tuple.os_version])
    elif not typed or _changed(draft, Tuple.os) or _changed(draft, Tuple.os_version):
        system = os + (draft[Tuple.os_version] or "")
    if (os, draft[Tuple.object_format]) == ("none", "macho") and (
        _changed(draft, Tuple.os) or draft.named(DARWIN) == "none"
    ):
        system = "unknown"
    if not typed or not _environment_still_holds(draft, suffix):
        environment = _environment(draft, suffix)
    parts = [vendor, system, environment]
    if draft.clang.release == 18 and parts[:2] == ["unknown", "none"] and _has_none_second(draft):
        parts[:2] = "none", "unknown"  # it takes that word for a vendor
    # Clang pads a short name to three parts when it changes the architecture, and only then.
    resized = draft.asked(BITS) and _changed(draft, BITS) and draft.family.driver_pads_resized_name
    is_kept = typed and arch == typed[0] and not (resized or draft.family.driver_respells(draft))
    shortest = 0 if is_kept else 2
    while len(parts) > shortest and not parts[-1]:
        parts.pop()
    return parts


def _has_none_second(draft: Completion) -> bool:
    return bool(draft.name and draft.name.text.split("-")[1:2] == ["none"])


def _for_driver(draft: Completion, arch: str, rest: list[str]) -> list[str]:
    """Clang's driver keeps the name that it was given, but for the width and the byte order."""
    name = draft.name
    if not name or name.misread:
        return [arch, *rest]
    if draft.family.driver_keeps_name:
        return list(name.parts)
    if draft[OS_GROUP] == "apple" or draft[Tuple.libc] == "msvc":
        return [draft.family.arch_for_driver(draft, arch), *name.parts[1:]]
    return [arch, *rest]


def _changed(draft: Completion, field: Key[object]) -> bool:
    return draft[field] != draft.named(field)


def _libc_is_implied(draft: Completion) -> bool:
    """A bare `linux` already means the GNU C library."""
    is_gnu = draft[Tuple.libc] == "gnu" and draft[Tuple.os] != "windows"
    return is_gnu and draft.named(Tuple.libc) is None


def _environment_still_holds(draft: Completion, suffix: str | None) -> bool:
    return (
        draft.name is not None
        and suffix in (None, draft.named(SUFFIX) or "")
        and draft[Tuple.libc] != "msvc"
        and draft.name.llvm_environment
        and (not _changed(draft, Tuple.libc) or _libc_is_implied(draft))
        and not _changed(draft, Tuple.libc_version)
        and not _changed(draft, Tuple.os_variant)
        and not (_changed(draft, Tuple.os) and draft[Tuple.os] == "elfiamcu")
        and draft[Tuple.object_format]
        == (draft.named(Tuple.object_format) or draft.family.usual_object_format(draft))
    )


def _environment(draft: Completion, suffix: str | None) -> str:
    libc, variant = draft[Tuple.libc], draft[Tuple.os_variant]
    word = platforms.LLVM_LIBC.get(libc, libc) or ""
    typed = draft.named(SUFFIX)
    if suffix is None:
        suffix = typed or ""
    if variant in _VARIANT_SUFFIXES:
        suffix = variant
    elif suffix in _VARIANT_SUFFIXES:
        suffix = ""
    if suffix == "code16" or (suffix and (typed or variant) and _libc_is_implied(draft)):
        word = ""
    # The nearest that LLVM has a word for. Where that loses the ABI, -target-abi still carries it.
    spellings = [word + suffix, word or (suffix and f"gnu{suffix}")]
    if variant == "time64":
        spellings.insert(0, f"{word}{suffix}t64")
    since = platforms.IN_CLANG_SINCE
    spellings = [s for s in spellings if since.get(s, 0) <= draft.clang.release]
    text = next((s for s in spellings if s in (*platforms.LLVM_ENVIRONMENTS, "threads")), "")
    if libc == "msvc":
        text += _three_numbers(draft[Tuple.libc_version])
    elif text:
        text += draft[Tuple.libc_version] or ""
    if draft[Tuple.object_format] != draft.family.usual_object_format(draft):
        text = f"{text}-{draft[Tuple.object_format]}".lstrip("-")
    return text


def _three_numbers(version: str | None) -> str:
    return ".".join(map(str, numbers_of(version)[:3]))
