"""Complete the fields that belong to the platform, whatever the family."""

from __future__ import annotations

from ..model import platforms
from ..model.field import numbers_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.completion import Completion


def complete_system(draft: Completion) -> None:
    """The OS and the C library, which every family's rules depend on."""
    for field, release in (("os", "os_version"), ("libc", "libc_version")):
        # The triple's version was a version of the triple's system.
        if (
            draft.asked(field)
            and not draft.asked(release)
            and draft[field] != draft[f"named.{field}"]
        ):
            draft.drop(release)
    draft.fill("vendor")
    draft.values["os.group"] = platforms.group_of(draft.fill("os"))
    if draft["apple_os"] or draft["os.group"] == "apple":
        from . import apple

        apple.complete(draft)
    draft.fill("libc")
    draft.fill("os_variant")
    draft.values["os.since"] = draft.fill("os_version")
    if draft["bits"] == "64" and draft["os_variant"] == "time64" and not draft.asked("os_variant"):
        draft.derive("os_variant", None, "64-bit code has a 64-bit time_t already")


def complete_code(draft: Completion) -> None:
    family = draft.family
    draft.fill("object_format", family.usual_object_format(draft), "usual for the OS")
    _complete_pic(draft)
    narrow = (draft["bits"] or draft["named.bits"]) in ("16", "32", "x32")
    if draft["os"] == "ios" and narrow and numbers_of(draft["os_version"])[0] > 10:
        draft.refuse(f"{draft.cite('os_version')}: iOS 10 was the last to run 32-bit code")
    if draft["os.group"] not in ("none", *platforms.PORTABLE_SYSTEMS, *family.systems):
        draft.refuse(f"{draft.cite('os')} does not run on {family.name}")
    elif draft["os"] == "uefi" and draft["arch"] != "x86-64":
        draft.compiler_objects("clang", "compiles for UEFI only on x86-64")
        draft.beyond_llvm.append("clang has a target for UEFI only on x86-64")
    if (
        draft["endian"] == "big"
        and draft["object_format"] in ("coff", "macho")
        and not family.is_simple
    ):
        draft.conflict(draft.cite("endian"), draft.cite("os"), "it is little-endian")
    if draft["os"] in ("fuchsia", "ps4", "ps5") and narrow and family.name != "arm":
        draft.refuse(f"{draft.cite('os')} runs only 64-bit code")
    if draft.fill("wchar", family.usual_wchar(draft), "the platform's ABI") == "wide":
        draft.values["wchar"] = family.wide_wchar(draft)


def _complete_pic(draft: Completion) -> None:
    if draft["pic"] and draft.origins["pic"].kind == "flag":
        _heed_platforms_with_one_model(draft)
    if draft.outranks("pic", "pic_level"):
        draft.drop("pic_level")
    if draft.fill("pic") == "none":
        draft.derive("pic_level", 0, "the code is not position-independent")
    elif draft["object_format"] == "macho" or draft["os"] in ("ps4", "ps5"):
        draft.derive("pic_level", 2, "the platform has one level of PIC")
    elif not draft.fill("pic_level", 2, "the usual level"):
        draft.conflict(draft.cite("pic"), draft.cite("pic_level"), "such code has level 1 or 2")


def _heed_platforms_with_one_model(draft: Completion) -> None:
    asked, flag = draft["pic"], draft.cite("pic")
    if draft["os"] == "windows" and draft["libc"] not in ("gnu", "cygnus") and asked != "none":
        draft.conflict(flag, draft.cite("os"), "there is no choice of PIC model there")
    elif (draft["os"], draft["libc"]) == ("windows", "gnu") or draft.family.has_one_pic_model(
        draft
    ):
        draft.drop("pic")
        draft.drop("pic_level")
        if draft.fill("pic") != asked:
            draft.warnings.append(f"{flag} has no effect: {draft['os']} has one PIC model here")
