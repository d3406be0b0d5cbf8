"""Apple's systems: which one `darwin` means, and its oldest release."""

from __future__ import annotations

import os

from ..errors import TargetError
from ..model.machine import APPLE_OS, APPLE_SIMULATOR_FLAGS, APPLE_TARGET, OS_GROUP
from ..model.machine import TargetTuple as Tuple
from ..model.name import DARWIN, WORD
from ..model.origin import TRIPLE, Origin
from ..model.platforms import APPLE_SYSTEMS, RENUMBERED, SYSTEM_ALIASES
from ..model.problem import Problem
from ..model.values import numbers_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.completion import Completion

_VARIABLES = {
    "macos": "MACOSX_DEPLOYMENT_TARGET",
    "ios": "IPHONEOS_DEPLOYMENT_TARGET",
    "tvos": "TVOS_DEPLOYMENT_TARGET",
    "watchos": "WATCHOS_DEPLOYMENT_TARGET",
    "driverkit": "DRIVERKIT_DEPLOYMENT_TARGET",
    "xros": "XROS_DEPLOYMENT_TARGET",
}


def complete(draft: Completion) -> None:
    if draft.named(DARWIN) == "none" and draft[OS_GROUP] == "apple" and not draft.asked(Tuple.os):
        _leave_for_bare_metal(draft)
    if draft[OS_GROUP] != "apple":
        _refuse_flags(draft)
    elif APPLE_TARGET in draft:
        _apply_target_flag(draft)
    elif APPLE_OS in draft:
        _apply_version_flag(draft)
    elif draft[Tuple.os] == "darwin":
        _apply_environment(draft)
    if draft[Tuple.os] == "darwin":
        _resolve_darwin(draft)
    system, release = draft[Tuple.os], draft.get(Tuple.os_version)
    if release and release == str(RENUMBERED.get(system)):
        draft.force(Tuple.os_version, "26", f"{system} {release} was released as 26", quietly=True)


def _leave_for_bare_metal(draft: Completion) -> None:
    draft.force(Tuple.os, "none", f"Darwin on {draft.named(WORD)}", quietly=True)
    draft.drop(Tuple.os_version)
    draft[OS_GROUP] = "none"
    draft.fill(Tuple.object_format, "macho", "Apple's format")


def _refuse_flags(draft: Completion) -> None:
    """Clang passes over macOS's flag and -mtargetos, which a Mac's build may give any target."""
    for request in (request for request in (APPLE_OS, APPLE_TARGET) if request in draft):
        problem = Problem(request, Tuple.os, why="the flag is for Apple's systems")
        overridden = (system for name, system, _ in draft.history if name == APPLE_OS.name)
        if request is APPLE_OS and {draft[APPLE_OS], *overridden} != {"macos"}:
            draft.refuse(problem)
        else:
            draft.warnings.append(f"{draft.cite(request)} has no effect: {problem.why}")
    if APPLE_OS in draft:
        draft.force(Tuple.os_version, draft.named(Tuple.os_version), "the triple", quietly=True)


def _apply_target_flag(draft: Completion) -> None:
    if APPLE_OS in draft or draft[Tuple.os] != "darwin":
        rival = APPLE_OS if APPLE_OS in draft else Tuple.os
        why = "give only one, and a triple whose system is plain darwin"
        draft.refuse(Problem(APPLE_TARGET, rival, why=why))
        return
    origin, (system, _, variant) = draft.origin(APPLE_TARGET), draft[APPLE_TARGET].partition("-")
    name = system.rstrip("0123456789.")
    if SYSTEM_ALIASES.get(name, name) not in _VARIABLES or name == system:
        raise TargetError(f"{origin.text}: write a system and its release, as in -mtargetos=ios17")
    draft.set(Tuple.os, name, origin).set(Tuple.os_version, system[len(name) :], origin)
    # Even on x86, only this flag's own suffix makes it a simulator.
    draft.set(Tuple.os_variant, variant or None, origin)


def _apply_version_flag(draft: Completion) -> None:
    named, origin = draft.named(Tuple.os_version), draft.origin(APPLE_OS)
    for name, system, other in draft.history:
        if name == APPLE_OS.name and system != draft[APPLE_OS] and other.layer == origin.layer:
            draft.problems.append(f"{other.text} conflicts with {origin.text}: give one system")
    if draft[Tuple.os] == "darwin":
        draft.set(Tuple.os, draft[APPLE_OS], origin)
        if origin.flag.startswith(tuple(APPLE_SIMULATOR_FLAGS)):
            draft.set(Tuple.os_variant, "simulator", origin)
    elif draft[Tuple.os] != draft[APPLE_OS] or named:
        # As in clang, a triple that names the system and its version has the last word.
        draft.force(Tuple.os_version, named, "the triple gives the OS and its version")
        if not named:
            draft.drop(Tuple.os_version)


def _apply_environment(draft: Completion) -> None:
    given = [system for system, variable in _VARIABLES.items() if os.environ.get(variable)]
    if given[1:] and given[0] == "macos":  # clang lets the architecture choose between these
        given = given[1:] if draft.family.prefers_apples_devices else given[:1]
    if given[1:]:
        both = " and ".join(_VARIABLES[system] for system in given)
        raise TargetError(
            f"the environment sets {both}; unset one, or name the system in the triple"
        )
    for system in given if not draft.asked(Tuple.os_version) else ():
        variable = _VARIABLES[system]
        origin = Origin("triple", f"{variable}={os.environ[variable]} in the environment", TRIPLE)
        draft.set(Tuple.os, system, origin).set(Tuple.os_version, os.environ[variable], origin)


def _resolve_darwin(draft: Completion) -> None:
    """Every Apple system has the Darwin kernel, so the architecture must say which is meant."""
    system, kernel = draft.named(DARWIN) or "macos", draft.get(Tuple.os_version)
    if system not in APPLE_SYSTEMS:
        _leave_for_bare_metal(draft)
        return
    why = f"Darwin on {draft.named(WORD) or draft.family.name}"
    draft.force(Tuple.os, system, why, quietly=True)
    draft.drop(Tuple.os_version)
    if system == "macos" and kernel:
        major = numbers_of(kernel)[0]
        if major < 4:
            remedy = f"for macOS {kernel} write macos"
            draft.problems.append(f"Darwin {kernel} is older than any macOS; {remedy}")
        release = f"10.{major - 4}" if major < 20 else str(major - 9 if major < 25 else major + 1)
        draft.force(Tuple.os_version, release.removesuffix(".0"), f"the macOS of Darwin {kernel}")
