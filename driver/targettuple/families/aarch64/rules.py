"""How AArch64 fields complete each other, and which do not go together."""

from __future__ import annotations

from ...errors import TargetError, remedy
from .. import _branch_protection
from . import tables
from .fields import FEATURES, features_of_arch, includes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.completion import Completion
    from ...model.origin import Origin

_CRYPTO = ("aes", "sha2", "sha3", "sm4")
_GROUPS = ((_CRYPTO[:2], _CRYPTO), (("sve2",), ("sve-aes", "sve-bitperm", "sve-sha3", "sve-sm4")))


def complete(draft: Completion) -> None:
    draft.fill("endian", "little", "usual for AArch64")
    _complete_abi(draft)
    source = _complete_processor(draft)
    if source == "arch":
        own = (
            FEATURES.of(tables.GCC_ARCHES[draft["arch"]])
            if draft.gcc and draft["arch"] in tables.GCC_ARCHES
            else None
        )
        draft.start_features(own or features_of_arch(draft["arch"]), f"arch {draft['arch']}")
    else:
        draft.start_features(
            FEATURES.of(draft.cpu_row(draft["cpu"]).features), f"cpu {draft['cpu']}"
        )
    if draft["abi"] == "aapcs-soft" and not draft.asked("abi"):
        draft.feature_edits.insert(0, ("fp-armv8", False, draft.origins["abi"]))
    weaker, stronger = draft.edits_around(draft.layer(source) if draft.modifiers(source) else 0)
    draft.apply_feature_edits(weaker)
    # GCC's driver turns -mcpu into a tidy -march for the assembler, and leaves -march as typed.
    removing = [modifier.startswith("no") for modifier in draft.modifiers("arch")]
    if removing != sorted(removing):
        draft.compiler_objects("gcc", f"wants each +no last in {draft.cite('arch')}")
    for modifier in draft.modifiers(source):
        _apply_modifier(draft, source, modifier)
    before = draft.features
    draft.apply_feature_edits(stronger)
    if stronger and stronger[-1][2].kind == "flag":
        _drop_whole_groups(draft, before & FEATURES.needs("sve2"), stronger[-1][2])
    _branch_protection.complete(draft)


def _complete_abi(draft: Completion) -> None:
    if draft["abi"] in ("lp64", "ilp32"):
        if draft.origins["abi"].kind == "flag":
            draft.compiler_objects("clang", f"does not take {draft.cite('abi')}")
        draft.put("ilp32", draft["abi"] == "ilp32", draft.origins["abi"])
        draft.drop("abi")
    if (
        draft["bits"] == "64"
        and str(draft["named.word"]).endswith("_32")
        and not draft.asked("ilp32")
    ):
        draft.put("ilp32", False, draft.origins["bits"])
    draft.fill("ilp32")
    if draft["float_abi"] == "soft":
        draft.fill("abi", "aapcs-soft", "soft float")
    soft = draft.require("abi") == "aapcs-soft"
    if (
        draft.asked("float_abi")
        and draft.outranks("float_abi", "abi")
        and soft != (draft["float_abi"] == "soft")
    ):
        draft.derive("abi", "aapcs" if soft else "aapcs-soft", "the float ABI")
    else:
        draft.overrule("float_abi", "soft" if soft else "hard", f"the ABI is {draft['abi']}")


def _complete_processor(draft: Completion) -> str:
    """Settle arch, cpu and tune. Returns the one of the first two that gives the features."""
    if draft["arch"] and draft["cpu"] != "generic" and draft.outranks("cpu", "arch"):
        draft.drop("arch")
    draft.offer_processor()
    cpu = draft.cpu_row(draft.fill("cpu", "generic", "no CPU was named"))
    draft.fill("tune", cpu.tune or draft["cpu"], "the CPU")
    if not draft["arch"]:
        draft.derive("arch", cpu.arch, f"cpu {draft['cpu']}")
        return "arch" if draft.origins["cpu"].kind == "derived" else "cpu"
    if draft["arch"] == cpu.arch and draft.asked("cpu") and draft.origins["arch"].kind != "flag":
        return "arch" if draft.modifiers("arch") else "cpu"
    if draft.modifiers("cpu"):
        draft.advise(f"{draft.cite('arch')} overrides the modifiers in {draft.cite('cpu')}")
    return "arch"


def _apply_modifier(draft: Completion, field: str, modifier: str) -> None:
    origin, arch = draft.origins[field], draft["arch"]
    name = modifier.removeprefix("no")
    on = name == modifier
    if name == "crypto":
        wide = not on or (not draft.gcc and includes(arch, "v8.4a"))
        features = list(_CRYPTO if wide else _CRYPTO[:2])
    elif name in tables.MODIFIERS:
        features = [tables.MODIFIERS[name]]
    elif name == "tme" and draft.gcc:
        draft.warnings.append(
            f"{origin.text}: the tuple does not hold +{modifier}, which Arm withdrew"
        )
        return
    else:
        hint = remedy(name, ("crypto", *tables.MODIFIERS), "see `targettuple list features`")
        raise TargetError(f"{origin.text}: '+{modifier}' is not an AArch64 extension; {hint}")
    if f" {name} " not in tables.GCC_MODIFIERS:
        draft.compiler_objects("gcc", f"does not take +{modifier} in {origin.text}")
    for feature in features:
        before = draft.features
        draft.switch(feature, on, origin)
        _drop_whole_groups(draft, before, origin)
        if draft.gcc and "sve" in draft.features and "neon" not in draft.features:
            draft.switch("neon" if on else "sve", on, origin)  # to GCC, SVE needs Advanced SIMD
        gained = draft.features - before
        if (
            "fullfp16" in gained
            and includes(arch, "v8.4a")
            and (draft.gcc or not includes(arch, "v9a"))
        ):
            draft.switch("fp16fml", True, origin)
        # The old names of SVE2's extensions stand for the new ones too.
        if not on and feature.startswith("sve2-"):
            draft.switch(feature.replace("sve2-", "sve-"), False, origin)
        # In clang, the bit permutations take SVE2 with them.
        bitperm = feature == "sve2-bitperm" or (feature == "sve-bitperm" and feature in before)
        if bitperm and not on and not draft.gcc:
            _apply_modifier(draft, field, "nosve2")


def _drop_whole_groups(draft: Completion, before: frozenset[str], origin: Origin) -> None:
    """In clang, AES or SHA-2 takes all cryptography with it, and SVE2 all its extensions."""
    for leaders, group in _GROUPS if not draft.gcc else ():
        if (before - draft.features).intersection(leaders):
            for name in sorted(draft.features.intersection(group)):
                draft.switch(name, False, origin)


def has_one_pic_model(draft: Completion) -> bool:
    return bool(
        draft["os"] == "windows" or (draft["object_format"] == "macho" and not draft["ilp32"])
    )


def usual_wchar(draft: Completion) -> str:
    if draft["os"] == "windows":
        return "uint16"
    return "int32" if draft["object_format"] == "macho" else wide_wchar(draft)


def wide_wchar(draft: Completion) -> str:
    return "int32" if draft["os"] in ("windows", "netbsd", "openbsd") else "uint32"


def finish(draft: Completion) -> None:
    if draft["abi"] == "aapcs-soft" and "fp-armv8" in draft.features:
        why = "that ABI is for cores with no FPU; add +nofp to -march"
        draft.conflict(draft.cite("abi"), draft.cite_feature("fp-armv8"), why)
    if draft["abi"] == "pauthtest" and (draft["os_variant"], draft["endian"]) != (
        "pauthtest",
        "little",
    ):
        draft.refuse(f"{draft.cite('abi')} needs the triple aarch64-linux-pauthtest")
    if draft["os_variant"] == "pauthtest" and draft["branch_protection"] not in ("none", "bti"):
        why = "that ABI signs return addresses itself"
        draft.conflict(draft.cite("branch_protection"), draft.cite("os_variant"), why)
    if draft["code_model"] == "tiny" and draft["object_format"] != "elf":
        draft.conflict(draft.cite("code_model"), draft.cite("os"), "only ELF has that model")
    elif draft["code_model"] != "small" and draft["ilp32"]:
        draft.llvm_conflict(draft.cite("code_model"), draft.cite("ilp32"), "ILP32 has one model")
    elif (
        draft["code_model"] == "large"
        and draft["pic"] != "none"
        and draft["object_format"] != "macho"
    ):
        draft.conflict(draft.cite("code_model"), draft.cite("pic"), "add -fno-pic")
    if draft["ilp32"] and draft["object_format"] == "coff":
        draft.conflict(draft.cite("ilp32"), draft.cite("os"), "it has 64-bit pointers")
    formats = {"arm64e": "macho", "arm64ec": "coff", None: draft["object_format"]}
    if formats[draft["subarch"]] != draft["object_format"]:
        draft.conflict(draft.cite("subarch"), draft.cite("os"), "that ABI is another system's")
