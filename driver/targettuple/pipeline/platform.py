"""Complete the fields that belong to the platform, whatever the family."""

from __future__ import annotations

from ..model import platforms
from ..model.dialect import NO_CHOICE_OF_PIC, rejects_pic
from ..model.machine import APPLE_OS, APPLE_TARGET, BITS, MSVC_VERSION, OS_GROUP, OS_SINCE, WIDE
from ..model.machine import TargetTuple as Tuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.completion import Completion


def complete_system(draft: Completion) -> None:
    """The OS and the C library, which every family's rules depend on."""
    for field, release in ((Tuple.os, Tuple.os_version), (Tuple.libc, Tuple.libc_version)):
        # A version in the triple belongs to the triple's system, not to one that replaces it.
        if draft.asked(field) and not draft.asked(release) and draft[field] != draft.named(field):
            draft.drop(release)
    draft.fill(Tuple.vendor)
    draft[OS_GROUP] = platforms.group_of(draft.fill(Tuple.os))
    if APPLE_OS in draft or APPLE_TARGET in draft or draft[OS_GROUP] == "apple":
        from . import apple

        apple.complete(draft)
    if draft.fill(Tuple.libc) == "msvc" and MSVC_VERSION in draft:
        draft.set(Tuple.libc_version, draft[MSVC_VERSION], draft.origin(MSVC_VERSION))
    elif MSVC_VERSION in draft:  # elsewhere it only changes the language
        draft.unmodelled.append((f"-fms-compatibility-version={draft[MSVC_VERSION] or 0}",))
    variant = draft.fill(Tuple.os_variant)
    draft[OS_SINCE] = draft.fill(Tuple.os_version)
    if variant == "time64" and draft.get(BITS) == "64" and not draft.asked(Tuple.os_variant):
        draft.force(Tuple.os_variant, None, "64-bit code has a 64-bit time_t already")


def complete_code(draft: Completion) -> None:
    """The object format, PIC and wchar_t, whose defaults depend on the family's fields."""
    family = draft.family
    draft.fill(Tuple.object_format, family.usual_object_format(draft), "usual for the OS")
    if draft.asked(Tuple.pic) and not draft.is_pinned(Tuple.pic):
        _heed_platforms_with_one_model(draft)
    if Tuple.kernel in draft or Tuple.linkage in draft:
        _heed_code_without_a_loader(draft)
    _complete_pic(draft)
    wchar: str = draft.fill(Tuple.wchar, family.usual_wchar(draft), "the platform's ABI")
    if wchar == WIDE:
        draft[Tuple.wchar] = family.wide_wchar(draft)


def _heed_code_without_a_loader(draft: Completion) -> None:
    linkage, system = draft.get(Tuple.linkage), draft[Tuple.os]
    if draft.is_pinned(Tuple.pic):
        return
    for name, lost, origin in draft.history:
        is_rival = name == Tuple.linkage.name and lost != linkage
        if is_rival and origin.flag and origin.layer == draft.layer(Tuple.linkage):
            draft.problems.append(
                f"{origin.text} conflicts with {draft.cite(Tuple.linkage)}: choose one"
            )
    if linkage == "dynamic-no-pic":
        is_forced = draft.family.has_one_pic_model(draft)
        draft.force(Tuple.pic, "pic" if is_forced else "none", "-mdynamic-no-pic", quietly=True)
    elif draft.get(Tuple.kernel) and not platforms.moves_its_kernel(
        system, draft[Tuple.os_version], draft.get(Tuple.os_variant)
    ):
        draft.force(Tuple.pic, "none", "it is a kernel's code", quietly=True)
    elif linkage == "static" and not draft.asked(Tuple.pic):
        draft.force(Tuple.pic, "none", "there is no loader")


def _complete_pic(draft: Completion) -> None:
    if draft.outranks(Tuple.pic, Tuple.pic_level):
        draft.drop(Tuple.pic_level)
    if draft.fill(Tuple.pic) == "none":
        draft.force(Tuple.pic_level, 0, "the code is not position-independent", quietly=True)
    elif draft[Tuple.object_format] == "macho" or draft[Tuple.os] in ("ps4", "ps5"):
        draft.force(Tuple.pic_level, 2, "the platform has one level of PIC", quietly=True)
    else:
        draft.fill(Tuple.pic_level, 2, "the usual level")


def _heed_platforms_with_one_model(draft: Completion) -> None:
    asked, request, system = draft[Tuple.pic], draft.cite(Tuple.pic), draft[Tuple.os]
    if rejects_pic(draft) and asked != "none":
        usual = draft.offered(Tuple.pic)
        if not usual or Tuple.pic.parse(usual.text) != asked:
            draft.refuse(NO_CHOICE_OF_PIC)
    elif (system, draft[Tuple.libc]) == ("windows", "gnu") or draft.family.has_one_pic_model(draft):
        draft.drop(Tuple.pic)
        draft.drop(Tuple.pic_level)
        is_static = draft.get(Tuple.linkage) == "static"
        if (draft.fill(Tuple.pic) if not is_static else "none") != asked:
            draft.warnings.append(f"{request} has no effect: {system} has one PIC model here")
