"""How MIPS fields complete each other (ISA, ABI, CPU, FPU, PIC), and which do not go together."""

from __future__ import annotations

from .fields import ABIS, FEATURES, ISAS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.completion import Completion
    from ...model.draft import Edit


def complete(draft: Completion) -> None:
    draft.require("endian")
    orders = {origin.text for field, _, origin in draft.history if field == "endian"}
    if {"-EL", "-EB"} <= orders | {draft.origins["endian"].text}:
        draft.compiler_objects("gcc", "does not take both -EL and -EB")
    _choose_between_isa_and_cpu(draft)
    _complete_abi(draft)
    if not draft["cpu"]:
        draft.offer_processor()
        if not draft["cpu"]:
            draft.derive("cpu", draft.require("arch"), "the ISA")
        _take_isa_from_cpu(draft)
    cpu = draft.cpu_row(draft["cpu"])
    draft.fill("tune", cpu.tune or draft["cpu"], "the CPU")
    draft.start_features(FEATURES.of(cpu.features), f"cpu {draft['cpu']}")
    draft.apply_feature_edits(_in_gccs_order(draft) if draft.gcc else draft.feature_edits)
    _complete_fpu(draft)
    _complete_calls(draft)


def _in_gccs_order(draft: Completion) -> list[Edit]:
    """On one line, -mdspr2 brings DSP whether -mno-dsp comes before it or after."""
    return sorted(draft.feature_edits, key=lambda edit: (edit[2].layer, edit[0] == "dspr2"))


def _choose_between_isa_and_cpu(draft: Completion) -> None:
    """The stronger wins. Side by side, in a config or on GCC's command line, they must agree."""
    if (
        draft["arch"]
        and draft["cpu"]
        and (isa := draft.cpu_row(draft["cpu"]).arch) != draft["arch"]
    ):
        if draft.outranks("arch", "cpu"):
            draft.drop("cpu")
        elif not draft.outranks("cpu", "arch"):
            draft.conflict(draft.cite("arch"), draft.cite("cpu"), f"that CPU implements {isa}")
    if draft["cpu"] == "octeon3" and draft["arch"] and draft.origins["arch"].kind == "flag":
        # GCC calls this core release 2, and GNU as release 5.
        draft.compiler_objects("gcc", f"takes no {draft.cite('arch')} beside {draft.cite('cpu')}")
    if draft["arch"] and not draft["cpu"]:
        draft.put("cpu", draft["arch"], draft.origins["arch"])
    if draft["cpu"]:
        _take_isa_from_cpu(draft)


def _take_isa_from_cpu(draft: Completion) -> None:
    isa = draft.cpu_row(draft["cpu"]).arch
    draft.derive("arch", isa, f"cpu {draft['cpu']}")
    draft.values["arch.bits"] = str(ISAS[isa][0])


def _complete_abi(draft: Completion) -> None:
    # On one line -mabi beats -m32 and -m64, but any flag beats a config.
    outranked = draft.asked("abi") and draft.outranks("bits", "abi")
    if outranked and draft["bits"] != str(ABIS[draft["abi"]]):
        draft.drop("abi")
    draft.values.setdefault("bits", draft["named.bits"] or draft["arch.bits"] or "32")
    wide_long = draft.require("abi") == "n64"
    if draft["named.os_variant"] == "time64" and not draft.asked("os_variant"):
        if not wide_long:
            draft.derive("os_variant", "time64", "the triple")  # even with -m64
        elif draft["named.bits"] == "32" or draft.typed.get("abi") == "64":
            draft.derive("os_variant", None, "n64 has a 64-bit time_t already")
    if draft["named.arch"] and not draft["cpu"] and draft["bits"] != draft["named.bits"]:
        draft.compiler_objects("clang", f"drops the triple's release 6 with {draft.cite('bits')}")
    if (
        draft["abi"] == "n32"
        and draft["bits"] == "32"
        and not draft.asked("abi")
        and not draft["cpu"]
    ):
        narrow = draft.cite("bits") if draft.asked("bits") else "its 32-bit architecture"
        if draft.origins["abi"].kind == "triple":
            draft.conflict(draft.cite("abi"), narrow, "n32 needs a 64-bit ISA, such as -mips64r2")
    if draft["abi"] in ("o64", "eabi"):
        draft.compiler_objects("clang", f"does not know the ABI {draft['abi']}")


def _complete_fpu(draft: Completion) -> None:
    release = ISAS[draft["arch"]][1]
    draft.fill("float_abi")
    draft.fill("single_float")
    if release == 6:
        if draft.asked("fp_mode") and draft["fp_mode"] == "32":
            draft.compiler_objects("gcc", f"rejects {draft.cite('fp_mode')} on release 6")
        for field in ("nan", "abs"):
            if draft.gcc and draft[field] == "legacy":
                draft.compiler_objects("gcc", f"rejects {draft.cite(field)} on release 6")
            draft.overrule(field, "2008", f"{draft['arch']} has only IEEE 754-2008")
    elif release < 2 and not draft.gcc:
        for field in ("nan", "abs"):
            if not draft.stored:
                draft.overrule(field, "legacy", f"{draft['arch']} predates IEEE 754-2008")
            elif draft[field] == "2008":
                draft.compiler_objects("clang", f"ignores {field} 2008 before release 2")
    nan = draft.fill("nan", "legacy", "the encoding before release 6")
    draft.fill("abs", "legacy" if draft.gcc else nan, "follows the NaN encoding")

    if draft["float_abi"] == "soft":
        draft.fill("fp_mode", None, "soft float uses no FPU")
        if draft["cpu"].startswith("loongson") and ("-mno-loongson-mmi",) not in draft.unmodelled:
            draft.compiler_objects("gcc", "needs -mno-loongson-mmi for soft float on a Loongson")
    elif "msa" in draft.features and not draft.asked("fp_mode"):
        draft.derive("fp_mode", "64", "MSA needs 64-bit FPU registers")
    elif draft["abi"] in ("n32", "n64", "o64") or release == 6:
        draft.fill("fp_mode", "64", f"usual for {'release 6' if release == 6 else draft['abi']}")
    else:
        draft.fill("fp_mode", draft["arch.bits"], "the width of the ISA")
    draft.fill("odd_spreg", draft["fp_mode"] != "xx", "follows the FPU mode")


def _complete_calls(draft: Completion) -> None:
    if draft.fill("abicalls"):
        if draft["long_calls"]:
            draft.overrule("long_calls", False, "calls with abicalls are long already")
        if draft["small_data"]:
            draft.compiler_objects("gcc", f"rejects {draft.cite('small_data')} with abicalls")
        draft.overrule("gpopt", False, "abicalls reserves $gp; add -mno-abicalls")
    else:
        draft.fill("gpopt", True, "without abicalls $gp is free")
    for field in ("local_sdata", "extern_sdata", "embedded_data"):
        if draft.asked(field) and draft.origins[field].kind == "flag" and not draft["gpopt"]:
            draft.compiler_objects(
                "clang", f"takes {draft.cite(field)} only with -mno-abicalls and -mgpopt"
            )


def finish(draft: Completion) -> None:
    _settle_pic(draft)
    if ISAS[draft["arch"]][1] < 6:
        draft.overrule("compact_branches", "optimal", "compact branches came with release 6")
    if draft["object_format"] not in ("elf", draft.family.usual_object_format(draft)):
        draft.refuse(f"{draft.cite('object_format')} does not exist for this MIPS target")
    if (draft["os"], draft["object_format"], draft["named.object_format"]) == (
        "windows",
        "elf",
        None,
    ):
        field = "abi" if draft["abi"] != "o32" else "endian"
        draft.conflict(draft.cite(field), draft.cite("os"), "Windows on MIPS is little-endian o32")
    _check_isa(draft)
    _check_fpu(draft)
    _check_extensions(draft)


def _settle_pic(draft: Completion) -> None:
    if not draft["abicalls"]:
        if draft.asked("pic") and draft["pic"] != "none":
            why = "position-independent code needs abicalls"
            draft.conflict(draft.cite("pic"), draft.cite("abicalls"), why)
        elif draft["pic"] != "none" and draft.origins["abicalls"].kind == "flag":
            draft.compiler_objects("gcc", f"needs -fno-pic beside {draft.cite('abicalls')}")
        draft.derive("pic", "none", "there are no abicalls")
    elif draft["abi"] == "n64" and draft["pic"] == "none":
        draft.overrule("pic", "pic", "n64 with abicalls is position-independent; add -mno-abicalls")
    draft.derive("pic_level", int(draft["pic"] != "none"), "MIPS has one level of PIC")


def _check_isa(draft: Completion) -> None:
    if ABIS[draft["abi"]] > ISAS[draft["arch"]][0]:
        why = f"{draft['abi']} needs a 64-bit ISA; choose one, or -mabi=32"
        draft.conflict(draft.cite("abi"), draft.cite("cpu"), why)


def _check_fpu(draft: Completion) -> None:
    mode, abi = draft["fp_mode"], draft["abi"]
    release = ISAS[draft["arch"]][1]

    def conflict(other: str, why: str) -> None:
        draft.conflict(draft.cite("fp_mode"), draft.cite(other), why)

    if mode == "xx" and abi != "o32":
        conflict("abi", "FPXX is a mode of o32")
    refuse = draft.llvm_conflict if draft["single_float"] else draft.conflict
    if mode == "32" and abi in ("n32", "n64", "o64"):
        refuse(draft.cite("fp_mode"), draft.cite("abi"), f"{abi} needs 64-bit FPU registers")
    if mode == "32" and release == 6:
        refuse(draft.cite("fp_mode"), draft.cite("cpu"), "release 6 has only 64-bit FPU registers")
    needed = "msa" in draft.features or (draft.asked("fp_mode") and not draft.stored)
    by_width = draft["arch.bits"] == "64" and not needed
    if mode == "64" and release < 2 and abi == "o32" and not by_width:
        conflict("cpu", "o32 with 64-bit FPU registers needs release 2")
    if mode == "xx" and draft["arch"] == "mips1":
        conflict("cpu", "FPXX needs MIPS II")
    if not draft["odd_spreg"] and abi != "o32":
        draft.conflict(draft.cite("odd_spreg"), draft.cite("abi"), "only o32 can avoid them")


def _check_extensions(draft: Completion) -> None:
    features = draft.features
    bits, release = ISAS[draft["arch"]]

    def conflict(feature: str, other: str, why: str) -> None:
        draft.conflict(draft.cite_feature(feature), draft.cite(other), why)

    if "dsp" in features and release == 6:
        conflict("dsp", "cpu", "release 6 does not have the DSP extension")
    if "msa" in features and draft["float_abi"] == "soft":
        conflict("msa", "float_abi", "MSA uses the FPU's registers; add -mno-msa or -mhard-float")
    elif "msa" in features and draft["fp_mode"] != "64":
        conflict("msa", "fp_mode", "MSA needs 64-bit FPU registers; use -mfp64")
    for mode in sorted(features & {"micromips", "mips16"}) if bits == 64 else ():
        why = "LLVM has compressed code only for 32-bit ISAs"
        draft.llvm_conflict(draft.cite_feature(mode), draft.cite("cpu"), why)
    if draft["indirect_jump"]:
        if release < 2:
            draft.conflict(
                draft.cite("indirect_jump"), draft.cite("cpu"), "the barriers need release 2"
            )
        for mode in features & {"micromips", "mips16"}:
            conflict(mode, "indirect_jump", "compressed code has no hazard barriers")
