"""How Arm fields complete each other, and which do not go together."""

from __future__ import annotations

from ...model.field import show
from .. import _branch_protection
from . import extensions, tables
from .fields import FACTS, has_thumb2, profile_of, version_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.completion import Completion

_GNU_LIBCS = ("gnu", "musl", "uclibc", "ohos")
_HAVE_THREAD_REGISTER = ("armv6k", "armv6kz")

_ALIKE_TO_GCC = ({"armv5te", "armv5tej"}, {"armv6k", "armv6kz"})


def complete(draft: Completion) -> None:
    draft.fill("endian", "little", "usual for Arm")
    source = _complete_processor(draft)
    draft.fill("object_format", draft.family.usual_object_format(draft), "usual for the OS")
    draft.require("abi")
    _complete_float_abi(draft)
    extensions.complete(draft, source)
    _complete_state(draft)
    _complete_eabi(draft)
    _complete_thread_pointer(draft)
    draft.fill("strict_align", not _has_unaligned_access(draft["arch"]), "the architecture")
    _branch_protection.complete(draft)


def _complete_processor(draft: Completion) -> str:
    """Settle arch, cpu and tune. Returns the one of the first two that gives the features."""
    if draft["cpu"] != "generic" and (draft["arch"] != "armv7k" or draft.asked("arch")):
        draft.keep_stronger("arch", "cpu")
    draft.offer_processor()
    if draft["cpu"] in (None, "generic"):
        source = _choose_cpu_for_arch(draft)
    else:
        source = _reconcile_arch_with_cpu(draft)
    _note_facts(draft)
    draft.fill("tune", draft.cpu_row(draft["cpu"]).tune or draft["cpu"], "the CPU")
    return source


def _choose_cpu_for_arch(draft: Completion) -> str:
    arch = draft.require("arch")
    _note_facts(draft)
    if not draft["cpu"]:
        if offer := draft.offered("cpu", testing=("arch", *FACTS)):
            draft.set("cpu", *offer)
        else:
            usual = "generic" if draft.gcc and arch != "iwmmxt" else tables.ARCHES[arch][1]
            draft.derive("cpu", usual, f"usual for {arch}")
    if draft["cpu"] == "generic":
        return "arch"
    _take_arch_from_cpu(draft)
    return "cpu"


def _reconcile_arch_with_cpu(draft: Completion) -> str:
    arch, cpu = draft["arch"], draft["cpu"]
    # The compilers disagree on a few cores, and a stored tuple may have come from either.
    readings = (
        {draft.cpus[cpu].arch}
        if cpu in draft.cpus
        else {draft.family.cpu(cpu, gcc).arch for gcc in (True, False)}
    )
    on_a_line = arch and draft.origins["arch"].kind == "flag"
    if (arch in readings and not on_a_line) or (arch == "armv7k" and "armv7-a" in readings):
        return "cpu"
    if not arch or not draft.gcc or {arch, draft.cpu_row(cpu).arch} in _ALIKE_TO_GCC:
        _take_arch_from_cpu(draft)
        return "cpu"
    if arch != draft.cpu_row(cpu).arch:
        draft.warnings.append(
            f"{draft.cite('arch')} overrides {draft.cite('cpu')}, which only tunes"
        )
        if not draft["tune"]:
            draft.put("tune", cpu, draft.origins["cpu"])
        draft.derive("cpu", "generic", "in GCC the architecture wins")
    draft.typed.pop("cpu", None)
    return "arch"


def _take_arch_from_cpu(draft: Completion) -> None:
    arch = draft.cpu_row(draft["cpu"]).arch
    # Armv7k is Apple's ABI for Armv7-A cores.
    if arch != draft["arch"] and (arch, draft["arch"]) != ("armv7-a", "armv7k"):
        # The modifiers of an architecture that lost still count.
        typed, origin = draft.typed.get("arch"), draft.origins.get("arch")
        draft.derive("arch", arch, f"cpu {draft['cpu']}")
        if origin and "+" in str(typed):
            draft.typed["arch"] = typed
            draft.origins["arch"] = origin


def _note_facts(draft: Completion) -> None:
    arch = draft["arch"]
    stated = draft["named.arch"] and f"arm{tables.ARCHES[arch][0]}"
    typed = draft.typed.get("arch") if draft.asked("arch") else stated
    draft.values["arch.profile"] = profile_of(arch)
    draft.values["arch.version"] = str(version_of(arch))
    draft.values["arch.spelled"] = typed and str(typed).partition("+")[0]


def _complete_float_abi(draft: Completion) -> None:
    usual = draft.offered("float_abi")
    hard = draft.fill("float_abi", "soft", "safe on any core") == "hard"
    # Only `eabi` and `eabihf` come in pairs. Any other system has one way to pass floats.
    by_clang = not draft.gcc and not draft.stored
    deaf = draft["os"] in ("openbsd", "haiku", "liteos")
    if (
        hard
        and by_clang
        and deaf
        and draft["named.suffix"] == "eabihf"
        and not draft.asked("float_abi")
    ):
        draft.warnings.append(
            f"clang ignores the triple's hard float on {draft['os']}; give it -mfloat-abi=hard"
        )
    if usual and by_clang and draft.name and not draft.name.suffix.startswith("eabi"):
        fixed = draft["os"] != "none" or draft["object_format"] == "macho"
        if fixed and hard != (usual[0] == "hard"):
            system = draft.cite("libc" if draft["libc"] == "android" else "os")
            draft.conflict(draft.cite("float_abi"), system, f"its float ABI is {show(usual[0])}")


def _complete_state(draft: Completion) -> None:
    if draft["arch.profile"] == "m":
        if draft["thumb"] is False:
            why = "M-profile cores run only Thumb code"
            draft.conflict(
                draft.cite("thumb"), draft.cite("cpu" if draft.asked("cpu") else "arch"), why
            )
        draft.derive("thumb", True, "M-profile cores run only Thumb code")
    elif draft["os"] == "windows":
        draft.overrule("thumb", True, "Windows runs only Thumb code")
    elif draft["thumb"] and not draft.asked("thumb") and not draft.offered("thumb"):
        draft.compiler_objects("clang", "ignores `thumb` in a triple unless it is given -mthumb")
    if draft.gcc and draft["arch.spelled"] == "armv7" and draft.asked("arch"):
        # To GCC, plain armv7 is what the three profiles share, and that is Thumb alone.
        if draft["thumb"] is False:
            draft.compiler_objects("gcc", f"has no Arm state for {draft.cite('arch')}")
        draft.fill("thumb", True, "GCC's armv7")
    if (
        draft.fill("thumb")
        and draft["arch"] == "armv4"
        and draft.origins["thumb"].kind == "toolchain"
    ):
        draft.derive("thumb", False, "Thumb came with Armv4T")


def _complete_eabi(draft: Completion) -> None:
    if draft["eabi"] is None:
        draft.drop("eabi")
    if draft["object_format"] == "elf" and draft["abi"] != "apcs-gnu":
        draft.fill("eabi", "gnu" if draft["libc"] in _GNU_LIBCS else "5", "usual for the C library")


def _complete_thread_pointer(draft: Completion) -> None:
    arch = draft["arch"]
    has_register = draft["arch.profile"] in ("a", "r") or arch in _HAVE_THREAD_REGISTER
    if draft.fill("tp", "auto", "the architecture") == "auto":
        usable = has_register and (has_thumb2(arch) or (draft.gcc and not draft["thumb"]))
        draft.derive("tp", "tpidruro" if usable else "soft", "the architecture")
    elif draft["tp"] != "soft" and not has_register:
        draft.conflict(draft.cite("tp"), draft.cite("arch"), "it has no thread register")


def _has_unaligned_access(arch: str) -> bool:
    return version_of(arch) >= 6 and arch not in ("armv6-m", "armv8-m.base")


def usual_wchar(draft: Completion) -> str:
    if draft["os"] == "windows":
        return "uint16"
    old = draft["abi"] in ("apcs-gnu", "aapcs16", "atpcs")
    return "int32" if old else wide_wchar(draft)


def wide_wchar(draft: Completion) -> str:
    return "int32" if draft["os"] in ("windows", "netbsd", "openbsd") else "uint32"


def finish(draft: Completion) -> None:
    arch = draft["arch"]
    processor = draft.cite("cpu" if draft.asked("cpu") else "arch")
    if draft["float_abi"] == "hard" and "fpregs" not in draft.features:
        lacking = draft.cite("fpu") if draft.asked("fpu") else processor
        why = "there are no FP registers to pass values in; choose an FPU, or -mfloat-abi=soft"
        draft.conflict(draft.cite("float_abi"), lacking, why)
    if draft["os"] == "windows" and version_of(arch) < 7:
        draft.conflict(processor, draft.cite("os"), "Windows needs Armv7")
    if draft["os"] == "windows" and not draft["abi"].startswith("aapcs"):
        draft.conflict(draft.cite("abi"), draft.cite("os"), "Windows uses the AAPCS")
    if draft["float_abi"] == "hard" and draft["abi"] == "apcs-gnu":
        draft.conflict(
            draft.cite("float_abi"),
            draft.cite("abi"),
            "the old ABI passes floats in core registers",
        )
    if draft["thumb"] and arch == "armv4":
        draft.conflict(draft.cite("thumb"), processor, "Thumb came with Armv4T")
    thumb1 = draft["thumb"] and not has_thumb2(arch) and draft["arch.profile"] != "m"
    if not draft["strict_align"] and (version_of(arch) < 6 or thumb1):
        where = "in Thumb-1 code" if thumb1 else "before Armv6"
        draft.compiler_objects("gcc", f"ignores {draft.cite('strict_align')} {where}")
        if draft.gcc and not draft.stored:
            draft.derive("strict_align", True, f"GCC has no unaligned access {where}")
    if not draft["strict_align"] and arch in ("armv6-m", "armv8-m.base"):
        draft.conflict(draft.cite("strict_align"), processor, "it faults on unaligned access")
    if draft["cmse"] and not (draft["arch.profile"] == "m" and version_of(arch) >= 8):
        draft.conflict(draft.cite("cmse"), processor, "the secure state came with Armv8-M")
    if draft["execute_only"]:
        if version_of(arch) < 7 and arch not in ("armv6t2", "armv6-m"):
            draft.conflict(draft.cite("execute_only"), processor, "it needs Armv6T2 or Armv6-M")
        if arch == "armv6-m" and draft["pic"] != "none" and draft.origins["pic"].kind == "flag":
            why = "on Armv6-M, addresses are built as absolute"
            draft.conflict(draft.cite("execute_only"), draft.cite("pic"), why)
        if not draft["movt"]:
            draft.conflict(draft.cite("execute_only"), draft.cite("movt"), "it needs movt")
    for name in sorted(draft.features) if not arch.endswith("m.main") else ():
        if name.startswith("cdecp"):
            draft.conflict(draft.cite_feature(name), processor, "CDE is for Armv8-M Mainline")
    if "mve" in draft.features and arch != "armv8.1-m.main":
        draft.conflict(draft.cite_feature("mve"), processor, "MVE came with Armv8.1-M")
    if arch == "iwmmxt2":
        draft.compiler_objects("clang", "takes iWMMXt2 for Armv4T")
    if draft["abi"] in ("atpcs", "iwmmxt"):
        draft.compiler_objects("clang", f"does not know the ABI {draft['abi']}")
        draft.beyond_llvm.append(f"LLVM has no code generator for the ABI {draft['abi']}")
