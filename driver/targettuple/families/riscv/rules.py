"""How RISC-V fields complete each other (ISA, CPU, ABI), and which do not go together."""

from __future__ import annotations

from . import isa, tables
from .isa import FEATURES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.completion import Completion
    from ...model.draft import Edit

_GENERIC = ("generic-rv32", "generic-rv64")


def complete(draft: Completion) -> None:
    draft.fill("endian", "little", "usual for RISC-V")
    _release_weaker_width(draft)
    _check_spelling(draft)
    bits = _complete_processor(draft)
    draft.values["bits"] = str(bits)
    draft.apply_feature_edits(_with_parts_of_groups(draft.feature_edits))
    draft.features = isa.close(bits, draft.features)
    for problem in isa.problems(bits, draft.features):
        draft.refuse(f"{draft.cite('arch')}, with its feature edits: {problem}")
    spelled = isa.spell(bits, draft.features)
    draft.derive("arch", spelled, "the features")
    _complete_abi(draft, bits)


def _release_weaker_width(draft: Completion) -> None:
    """Any flag beats a config or a triple, and one that changes the width takes the rest along."""
    if draft["cpu"] not in _GENERIC and draft["arch"] and draft.outranks("cpu", "arch"):
        draft.drop("arch")
    widths = {
        "arch": draft["arch"] and draft["arch"][2:4],
        "cpu": draft["cpu"] and draft.cpu_row(draft["cpu"]).arch[2:4],
        "bits": draft["bits"],
        "abi": draft["abi"] and ("32" if "32" in draft["abi"] else "64"),
    }
    strongest = max(("arch", "cpu", "bits"), key=draft.layer)
    for field, width in widths.items():
        if width and width != widths[strongest] and draft.outranks(strongest, field):
            draft.drop(field)
    draft.values["bits"] = widths[strongest] or draft["named.bits"] or widths["abi"] or "64"


def _check_spelling(draft: Completion) -> None:
    """What only a compiler's command line demands of an ISA string."""
    if not draft["arch"] and draft["cpu"] and draft.origins["cpu"].kind == "flag":
        features = FEATURES.of(draft.cpu_row(draft["cpu"]).features)
        if any(map(isa.is_experimental, features)) and not draft["experimental"]:
            how = "add -menable-experimental-extensions"
            draft.refuse(f"{draft.cite('cpu')} has extensions that are not ratified; {how}")
    if not draft["arch"] or draft.origins["arch"].kind != "flag":
        return
    typed = str(draft.typed["arch"])
    if any(
        f"{version}_" in f"{typed}_" or version in typed.partition("_")[0]
        for version in isa.OLDER_VERSIONS
    ):
        draft.compiler_objects("clang", f"takes only the latest versions in {draft.cite('arch')}")
    extensions = isa.extensions_of(typed)
    for name in filter(isa.is_experimental, (typed.partition("_")[0], *FEATURES.roots(extensions))):
        versioned = name + tables.VERSIONS.get(name, "")
        if not draft["experimental"] or versioned not in typed:
            how = f"write {versioned} and add -menable-experimental-extensions"
            draft.refuse(f"{draft.cite('arch')}: '{name}' is not ratified; {how}")


def _complete_processor(draft: Completion) -> int:
    draft.offer_processor()
    if not draft["arch"] and (draft["cpu"] in (None, *_GENERIC)) and not draft.asked("cpu"):
        draft.require("arch")
    bits = int((draft["arch"] or draft.cpu_row(draft["cpu"]).arch)[2:4])
    if (
        draft.gcc
        and draft["arch"]
        and draft["cpu"]
        and draft.cpu_row(draft["cpu"]).arch != f"rv{bits}"
    ):
        draft.advise(f"{draft.cite('arch')} overrides {draft.cite('cpu')}, which is not {bits}-bit")
        draft.drop("cpu")
    cpu = draft.cpu_row(draft.fill("cpu", f"generic-rv{bits}", "no CPU was named"))
    of_cpu = FEATURES.of(cpu.features)
    if draft["arch"]:
        # A core's speed at unaligned access is no part of an ISA string.
        features = isa.extensions_of(draft["arch"]) | (of_cpu - tables.VERSIONS.keys())
        draft.start_features(features, draft.cite("arch"))
    else:
        draft.start_features(isa.close(bits, of_cpu), f"cpu {draft['cpu']}")
    tune = draft.fill("tune", cpu.tune or draft["cpu"], "the CPU")
    for field, name in (("cpu", draft["cpu"]), ("tune", tune)):
        if (
            name in tables.CPUS
            and tables.CPUS[name][0] != f"rv{bits}"
            and draft.origins[field].kind != "derived"
        ):
            other = draft.cite("arch") if draft["arch"] else draft.cite("cpu")
            draft.conflict(draft.cite(field), other, f"that core is not {bits}-bit")
    return bits


def _with_parts_of_groups(edits: list[Edit]) -> Iterator[Edit]:
    """A group would come back if its parts stayed on."""
    for name, on, origin in edits:
        yield from ((part, False, origin) for part in isa.parts_of(name) if not on)
        yield name, on, origin


def _complete_abi(draft: Completion, bits: int) -> None:
    model = "ilp32" if bits == 32 else "lp64"
    registers = next((name for name in "edf" if name in draft.features), "")
    if draft["float_abi"] == "soft" and draft.outranks("float_abi", "abi"):
        draft.drop("abi")
        draft.put("abi", model + "e" * (registers == "e"), draft.origins["float_abi"])
    abi = draft.fill("abi", model + registers, "the ISA")
    draft.overrule("float_abi", "hard" if abi[-1] in "fd" else "soft", f"the ABI is {abi}")


def finish(draft: Completion) -> None:
    abi, features = draft["abi"], draft.features
    source = draft.origins["features"].text

    def conflict(why: str) -> None:
        draft.conflict(draft.cite("abi"), source, why)

    if abi.startswith("ilp32") != draft["arch"].startswith("rv32"):
        conflict(f"{abi} is for {'rv32' if '32' in abi else 'rv64'}")
    elif abi[-1] in "fd" and abi[-1] not in features:
        conflict(f"{abi} passes values in the registers of the '{abi[-1]}' extension")
    elif "e" in features and abi[-1] != "e":
        conflict("the base e has only 16 registers, and its own ABI")
    elif abi == "ilp32e" and "d" in features:
        why = "ilp32e does not align the stack for the 'd' extension"
        draft.llvm_conflict(draft.cite("abi"), source, why)
    if draft["code_model"] == "large":
        if draft["arch"].startswith("rv32"):
            draft.conflict(draft.cite("code_model"), source, "that model is for rv64")
        elif draft["pic"] != "none":
            draft.conflict(draft.cite("code_model"), draft.cite("pic"), "add -fno-pic")
    if draft["endian"] == "big":
        draft.compiler_objects("clang", "cannot compile for big-endian RISC-V")
        draft.beyond_llvm.append("clang has no target for big-endian RISC-V")
    if draft["object_format"] != "elf":
        draft.refuse(f"{draft.cite('object_format')} does not exist for RISC-V")
