"""LoongArch: the float flags choose the FPU and the ABI together."""

from __future__ import annotations

from ...model.field import GIVEN, Field
from ...model.origin import Origin
from . import family

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...model.completion import Completion

# The last letter of an ABI -> the features of its FPU.
_FPUS = {"d": "+f +d", "f": "+f -d -lsx", "s": "-f -d -lsx"}
_SUFFIXES = {"sf": "s", "f32": "f", "f64": "d"}


class Simple(family.Simple):
    own_fields = (
        Field(
            "precision",
            "the FPU and the ABI at once: d, f or s",
            _FPUS,
            {"-mdouble-float": "d", "-msingle-float": "f", "-msoft-float": "s"},
            kept=False,
        ),
        Field(
            "fpu_bits",
            "the FPU, and the ABI if nothing else names it",
            _FPUS,
            {"-mfpu=": GIVEN},
            aliases={"64": "d", "32": "f", "0": "s", "none": "s"},
            kept=False,
        ),
    )

    def complete_abi(self, draft: Completion, facts: dict[str, Any]) -> None:
        model = "lp64" if draft["arch"] == "loongarch64" else "ilp32"
        if draft["precision"] and not draft.outranks("abi", "precision"):
            draft.overrule("abi", model + draft["precision"], f"{draft.cite('precision')} wins")
        letter = draft["fpu_bits"] or _SUFFIXES.get(draft["named.suffix"])
        letter = letter or ("s" if draft["float_abi"] == "soft" else "d")
        abi = draft.fill("abi", model + letter, "the FPU")
        if not abi.startswith(model):
            draft.conflict(draft.cite("abi"), draft.cite("arch"), "they differ in width")
        draft.overrule("float_abi", "soft" if abi.endswith("s") else "hard", f"the ABI is {abi}")

    def complete_features(self, draft: Completion) -> None:
        request = "precision" if draft["precision"] else "fpu_bits"
        edits = _FPUS.get(draft[request], "").split()
        draft.feature_edits[:0] = [(e[1:], e[0] == "+", draft.origins[request]) for e in edits]
        super().complete_features(draft)
        asked = any(name in ("lsx", "lasx") and on for name, on, _ in draft.feature_edits)
        if "lsx" in draft.features and "d" not in draft.features and not asked:
            draft.switch("lsx", False, Origin("derived", "it needs a 64-bit FPU"))
        elif "lsx" in draft.features and "d" not in draft.features:
            draft.conflict(
                draft.cite_feature("lsx"), draft.cite_feature("d"), "it needs a 64-bit FPU"
            )
        letter = draft["abi"][-1]
        if letter != "s" and not draft.features & {letter, "d"}:
            if draft.origins["abi"].kind == "derived":
                # Clang names a hard-float ABI here, and its backend falls back on this one.
                usable = "f" if "f" in draft.features else "s"
                draft.derive("abi", draft["abi"][:-1] + usable, "the FPU")
                draft.derive("float_abi", "hard" if usable == "f" else "soft", "the ABI")
            else:
                draft.conflict(
                    draft.cite("abi"), draft.cite_feature(letter), "it has no such registers"
                )
