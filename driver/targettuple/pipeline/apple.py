"""Apple's systems: which one `darwin` means, and its oldest release."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.completion import Completion


def complete(draft: Completion) -> None:
    if draft["apple_os"]:
        _apply_version_flag(draft)
    if draft["os"] == "darwin":
        _resolve_darwin(draft)
    if (draft["os"], draft["os_version"]) == ("macos", "16"):
        draft.derive("os_version", "26", "macOS 16 was released as 26")


def _apply_version_flag(draft: Completion) -> None:
    if draft["os.group"] != "apple":
        draft.conflict(draft.cite("apple_os"), draft.cite("os"), "the flag is for Apple's systems")
    elif draft["os"] == "darwin":
        draft.put("os", draft["apple_os"], draft.origins["apple_os"])
    elif draft["os"] != draft["apple_os"] or draft["named.os_version"]:
        # As in clang, a triple that names the system and its version has the last word.
        why = "the triple gives the OS and its version"
        draft.overrule("os_version", draft["named.os_version"], why)
        if not draft["os_version"]:
            draft.drop("os_version")


def _resolve_darwin(draft: Completion) -> None:
    """Darwin is the kernel of them all, so the architecture tells them apart."""
    system, kernel = draft["named.darwin"] or "macos", draft["os_version"]
    draft.derive("os", system, f"Darwin on {draft['named.word'] or draft.family.name}")
    draft.drop("os_version")
    if system == "none":
        draft.values["os.group"] = "none"
        draft.fill("object_format", "macho", "Apple's format")
    elif system == "macos" and kernel:
        major = int(kernel.partition(".")[0])
        if major < 4:
            draft.refuse(f"Darwin {kernel} is older than any macOS; for macOS {kernel} write macos")
        release = f"10.{major - 4}" if major < 20 else str(major - 9 if major < 25 else major + 1)
        draft.derive("os_version", release.removesuffix(".0"), f"the macOS of Darwin {kernel}")
