"""How x86 fields complete each other (mode, CPU, features), and which do not go together."""

from __future__ import annotations

from ...model.features import NONE
from ...model.origin import Origin
from . import tables
from .backend import usual_long_double
from .fields import COMPANIONS, FEATURES, MODES, in_gccs_32_bit_mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.completion import Completion

_NEED_64_BITS = ("uintr", "egpr", "ndd", "ccmp", "nf", "zu", "push2pop2", "ppx", "cf")
_LEVELS = ("x86-64-v2", "x86-64-v3", "x86-64-v4")


def complete(draft: Completion) -> None:
    draft.fill("endian", "little", "x86 is little-endian")
    _complete_mode(draft)
    cpu = draft.cpu_row(draft.require("cpu"))
    if draft.origins["cpu"].kind == "toolchain":
        draft.offer("tune")
    if not draft["tune"] and draft.gcc and draft["cpu"].startswith("x86-64"):
        draft.derive("tune", "generic", "a level is no processor")
    elif not draft["tune"]:
        draft.derive("tune", cpu.tune or draft["cpu"], "the CPU")
    own = FEATURES.of(cpu.features)
    draft.start_features(_as_gcc_has_it(draft, own) if draft.gcc else own, f"cpu {draft['cpu']}")
    _apply_x87_flag(draft)
    if draft["os"] == "windows":  # there, the whole of APX is what its unwinder can describe
        _withdraw(draft, "-mapxf", "push2pop2", "ppx")
    if draft.gcc and _withdraw(draft, "-mno-fp-ret-in-387", "x87"):  # only clang drops the unit
        draft.unmodelled.append(("-mno-fp-ret-in-387",))
    if draft.gcc and not draft.stored:
        _apply_edits_as_gcc(draft)
    else:
        draft.apply_feature_edits(draft.feature_edits)
    if draft.gcc and "avx512f" not in draft.features:  # to GCC, AVX-512 never brought these
        wanted = FEATURES.of(cpu.features).union(n for n, on, _ in draft.feature_edits if on)
        draft.features -= {"fma", "f16c"} - wanted
    refused = {name for name, on, _ in draft.feature_edits if not on}
    for companion, leader in COMPANIONS.items() if NONE not in refused else ():
        if leader in draft.features and companion not in draft.features | refused:
            draft.switch(companion, True, Origin("derived", f"it comes with {leader}"))
    usual = usual_long_double(draft["abi"], draft["os"], draft["libc"])
    draft.fill("long_double", usual, "the platform's ABI")
    wide = draft["arch"] == "x86-64"
    if wide and draft["code_model"] is None:
        draft.drop("code_model")
    draft.fill("code_model", "small" if wide else None, "usual for the mode")
    sse = "sse" in draft.features and (wide or not draft.gcc)
    draft.fill("fpmath", "sse" if sse else "387", "the features")


def _as_gcc_has_it(draft: Completion, own: frozenset[str]) -> frozenset[str]:
    """To GCC, CRC32 comes with SSE4.2 and not with the core, and vzeroupper with the tuning."""
    own -= {"crc32", "vzeroupper"}
    tuning = draft.cpu_row(draft["tune"]).features if draft["tune"] in tables.CPUS else "vzeroupper"
    own |= FEATURES.of(tuning) & {"vzeroupper"}
    return in_gccs_32_bit_mode(own) if draft["arch"] == "i386" else own


def _apply_edits_as_gcc(draft: Completion) -> None:
    """Only the last edit of each feature counts. To GCC, AVX needs XSAVE."""
    last = {name: index for index, (name, _, _) in enumerate(draft.feature_edits)}
    for index, (name, on, origin) in enumerate(draft.feature_edits):
        if index != last[name]:
            draft.history.append(("features.lost", "-+"[on] + name, origin))
            continue
        draft.switch(name, on, origin)
        if on and "avx" in draft.features and "xsave" not in draft.features:
            draft.switch("xsave", True, origin)
        elif name == "xsave" and not on:
            draft.switch("avx", False, origin)


def _withdraw(draft: Completion, flag: str, *features: str) -> bool:
    """Take back a flag's edits of some features. Says whether there were any."""
    edits = draft.feature_edits
    draft.feature_edits = [e for e in edits if e[0] not in features or e[2].flag != flag]
    return len(draft.feature_edits) < len(edits)


def _complete_mode(draft: Completion) -> None:
    if draft["iamcu"]:
        if draft["bits"] not in (None, "32"):
            draft.conflict(draft.cite("iamcu"), draft.cite("bits"), "that ABI is 32-bit")
        for field, value in (
            ("vendor", "intel"),
            ("os", "elfiamcu"),
            ("libc", None),
            ("bits", "32"),
        ):
            draft.put(field, value, draft.origins["iamcu"])
        draft.drop("os_version")
        draft.values["os.group"] = "elfiamcu"
    strongest = max(("abi", "arch", "bits"), key=draft.layer)
    if not draft[strongest]:
        mode, why = draft["named.bits"] or "64", "the triple" if draft.name else "usual for x86"
    else:
        by_value = {"i386": "32", "iamcu": "32", "x86-64": "64"}
        mode, why = by_value.get(draft[strongest], draft[strongest]), draft.cite(strongest)
    arch, abi = MODES[mode]
    for field, value in (("arch", arch), ("abi", "iamcu" if draft["os"] == "elfiamcu" else abi)):
        if draft[field] not in (None, value) and not draft.outranks(strongest, field):
            draft.conflict(draft.cite(field), why, "they are different modes")
        draft.derive(field, value, why)
    if not draft.asked("code16") or draft.outranks("bits", "code16"):
        draft.derive("code16", mode == "16" or (mode, draft["named.bits"]) == ("32", "16"), why)
    draft.values["bits"] = mode


def _apply_x87_flag(draft: Completion) -> None:
    if draft["use_x87"] is None:
        return
    if draft.gcc:
        draft.switch("x87", draft["use_x87"], draft.origins["use_x87"])
    elif not draft["use_x87"]:
        draft.unmodelled.append(("-msoft-float",))


def has_one_pic_model(draft: Completion) -> bool:
    console = (
        draft["os"] in ("ps4", "ps5") and draft["pic"] == "none" and draft["code_model"] != "kernel"
    )
    return draft["arch"] == "x86-64" and (console or draft["object_format"] in ("macho", "coff"))


def usual_wchar(draft: Completion) -> str:
    return "uint16" if draft["os"] in ("windows", "uefi", "ps4", "ps5") else "int32"


def finish(draft: Completion) -> None:
    wide = draft["arch"] == "x86-64"
    if draft["endian"] == "big":
        draft.refuse(f"{draft.cite('endian')}: x86 is little-endian")
    if wide and draft.cpu_row(draft["cpu"]).arch != "x86-64":
        draft.conflict(
            draft.cite("cpu"), draft.cite("arch"), "that CPU has no 64-bit mode; add -m32"
        )
    own_tuning = draft["tune"] != draft["cpu"] or draft.origins["tune"].kind == "flag"
    if draft.asked("tune") and draft["tune"] in _LEVELS and own_tuning:
        draft.refuse(f"{draft.cite('tune')}: a level is no processor; use -march for it")
    if draft["tune"] == "intel" or f" {draft['tune']} " in tables.GCC_ONLY_CPUS:
        draft.compiler_objects("clang", f"does not know the CPU {draft['tune']}")
    if wide and draft.asked("tune") and tables.CPUS.get(draft["tune"], ("",))[0] == "i386":
        draft.compiler_objects("gcc", f"does not tune 64-bit code for {draft['tune']}")
    if draft["code16"] and wide:
        draft.conflict(draft.cite("code16"), draft.cite("arch"), "16-bit mode runs i386 code")
    if not wide and draft["code_model"]:
        draft.conflict(draft.cite("code_model"), draft.cite("arch"), "only x86-64 has code models")
    if draft["fpmath"] == "sse" and "sse" not in draft.features:
        draft.conflict(draft.cite("fpmath"), draft.cite_feature("sse"), "SSE is off")
    by_flag = not draft.gcc and draft.origins["fpmath"].kind == "flag"
    if by_flag and draft["fpmath"] == "387" and "sse" in draft.features:
        why = "clang uses SSE where it is on"
        draft.conflict(draft.cite("fpmath"), draft.cite_feature("sse"), why)
    for name, on, origin in draft.feature_edits if not wide else ():
        if name in _NEED_64_BITS and origin.kind == "flag" and on:
            draft.conflict(origin.text, draft.cite("arch"), "that feature needs 64-bit mode")
    if wide and draft["os"] == "elfiamcu":
        draft.conflict(draft.cite("arch"), draft.cite("os"), "that system is 32-bit")
    if draft["abi"] == "x32" or draft["code16"]:
        mode = (
            draft.cite("bits")
            if draft.asked("bits")
            else draft.cite("code16" if draft["code16"] else "abi")
        )
        if draft["object_format"] != "elf":
            draft.conflict(mode, draft.cite("os"), "only ELF has that mode")
        elif draft["libc"] in ("android", "ohos"):
            draft.conflict(mode, draft.cite("libc"), "it has no such ABI")
