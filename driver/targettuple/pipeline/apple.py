"""Apple's systems: which one `darwin` means, and its oldest release."""

from __future__ import annotations

from ..model.machine import APPLE_OS, OS_GROUP
from ..model.machine import TargetTuple as Tuple
from ..model.name import DARWIN, WORD
from ..model.problem import Problem
from ..model.values import numbers_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.completion import Completion


def complete(draft: Completion) -> None:
    if APPLE_OS in draft:
        _apply_version_flag(draft)
    if draft[Tuple.os] == "darwin":
        _resolve_darwin(draft)
    if (draft[Tuple.os], draft.get(Tuple.os_version)) == ("macos", "16"):
        draft.force(Tuple.os_version, "26", "macOS 16 was released as 26", quietly=True)


def _apply_version_flag(draft: Completion) -> None:
    named = draft.named(Tuple.os_version)
    if draft[OS_GROUP] != "apple":
        draft.refuse(Problem(APPLE_OS, Tuple.os, why="the flag is for Apple's systems"))
    elif draft[Tuple.os] == "darwin":
        draft.set(Tuple.os, draft[APPLE_OS], draft.origin(APPLE_OS))
    elif draft[Tuple.os] != draft[APPLE_OS] or named:
        # As in clang, a triple that names the system and its version has the last word.
        draft.force(Tuple.os_version, named, "the triple gives the OS and its version")
        if not named:
            draft.drop(Tuple.os_version)


def _resolve_darwin(draft: Completion) -> None:
    """Every Apple system has the Darwin kernel, so the architecture must say which is meant."""
    system, kernel = draft.named(DARWIN) or "macos", draft.get(Tuple.os_version)
    why = f"Darwin on {draft.named(WORD) or draft.family.name}"
    draft.force(Tuple.os, system, why, quietly=True)
    draft.drop(Tuple.os_version)
    if system == "none":
        draft[OS_GROUP] = "none"
        draft.fill(Tuple.object_format, "macho", "Apple's format")
    elif system == "macos" and kernel:
        major = numbers_of(kernel)[0]
        if major < 4:
            remedy = f"for macOS {kernel} write macos"
            draft.problems.append(f"Darwin {kernel} is older than any macOS; {remedy}")
        release = f"10.{major - 4}" if major < 20 else str(major - 9 if major < 25 else major + 1)
        draft.force(Tuple.os_version, release.removesuffix(".0"), f"the macOS of Darwin {kernel}")
