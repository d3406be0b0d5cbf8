"""Spell the backend's triple: from the fields, keeping each typed part that still says the same."""

from __future__ import annotations

from ..model import platforms
from ..model.field import numbers_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.completion import Completion

_VARIANT_SUFFIXES = {"simulator": "simulator", "macabi": "macabi", "pauthtest": "pauthtest"}
_LLVM_SYSTEMS = {"macos": "macosx"}


def spell_triple(draft: Completion) -> str:
    arch, suffix = draft.family.spell(draft)
    typed = draft.name.parts if draft.name else ()
    vendor, system, environment = [*typed[1:], "", "", ""][:3]
    if not typed or _changed(draft, "vendor"):
        vendor = draft["vendor"]
    if draft["os.group"] == "apple" and draft["os"] != "bridgeos":
        system = _LLVM_SYSTEMS.get(draft["os"], draft["os"]) + _three_numbers(draft["os_version"])
    elif not typed or _changed(draft, "os", "os_version"):
        system = draft["os"] + (draft["os_version"] or "")
    if (draft["os"], draft["object_format"]) == ("none", "macho"):
        system = "unknown"
    if not typed or not _environment_still_holds(draft, suffix):
        environment = _environment(draft, suffix)
    parts = [arch, vendor, system, environment]
    # Clang pads a short name to three parts when it changes the architecture, and only then.
    resized = draft.asked("bits") and _changed(draft, "bits") and not draft.family.is_simple
    shortest = 1 if typed and arch == typed[0] and not resized else 3
    while len(parts) > shortest and not parts[-1]:
        parts.pop()
    return "-".join(parts)


def spell_for_driver(draft: Completion, triple: str) -> str:
    """Clang's driver keeps the name that it was given, but for the width and the byte order."""
    name, (arch, *rest) = draft.name, triple.split("-", 3)
    if not name or name.misread:
        return triple
    if name.family == "arm":
        return "-".join(name.parts)
    if draft["os.group"] == "apple" or draft["libc"] == "msvc":
        rest = list(name.parts[1:])
        arch = name.parts[0] if name.family == "aarch64" and draft["os"] == "windows" else arch
    return "-".join([arch, *rest])


def _changed(draft: Completion, *fields: str) -> bool:
    values = draft.values
    for field in fields:  # noqa: SIM110 (a generator would take twice as long)
        if values[field] != values.get("named." + field):
            return True
    return False


def _libc_is_implied(draft: Completion) -> bool:
    """A bare `linux` already means the GNU C library."""
    return draft["named.libc"] is None and draft["libc"] == "gnu" and draft["os"] != "windows"


def _environment_still_holds(draft: Completion, suffix: str | None) -> bool:
    return (
        draft.name is not None
        and suffix in (None, draft.name.suffix)
        and draft["libc"] != "msvc"
        and draft.name.llvm_environment
        and (_libc_is_implied(draft) or not _changed(draft, "libc"))
        and not _changed(draft, "libc_version", "os_variant")
        and draft["object_format"]
        == (draft["named.object_format"] or draft.family.usual_object_format(draft))
    )


def _environment(draft: Completion, suffix: str | None) -> str:
    libc = platforms.LLVM_LIBC.get(draft["libc"], draft["libc"])
    if suffix is None:
        suffix = draft.name.suffix if draft.name else ""
    suffix = _VARIANT_SUFFIXES.get(
        draft["os_variant"], "" if suffix in _VARIANT_SUFFIXES else suffix
    )
    if suffix == "code16" or (suffix and draft["named.suffix"] and _libc_is_implied(draft)):
        libc = ""
    time64 = "t64" if draft["os_variant"] == "time64" else ""
    # Where LLVM has no word for the pair, -target-abi still carries the ABI.
    spellings = (libc + suffix + time64, libc + suffix, libc or "gnu" * bool(suffix) + suffix, libc)
    text = next((s for s in spellings if s in platforms.LLVM_ENVIRONMENTS), "")
    if draft["libc"] == "msvc":
        text += _three_numbers(draft["libc_version"])
    elif text:
        text += draft["libc_version"] or ""
    if draft["object_format"] != draft.family.usual_object_format(draft):
        text = f"{text}-{draft['object_format']}".lstrip("-")
    return str(text)


def _three_numbers(version: str | None) -> str:
    return ".".join(map(str, numbers_of(version)[:3]))
