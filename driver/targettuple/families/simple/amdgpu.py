"""AMDGPU: a processor's name may carry features, as in gfx90a:xnack+."""

from __future__ import annotations

from . import family

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.completion import Completion


class Simple(family.Simple):
    # Clang takes any mention of both sizes for a conflict, and the one asked for is enough.
    unspoken = ("-wavefrontsize32",)

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.fields["cpu"] = self.fields["cpu"].replace(modifiable=True, separator=":")

    def complete_features(self, draft: Completion) -> None:
        # -mno-wavefrontsize64 only withdraws -mwavefrontsize64, and leaves the CPU's own size.
        sizes = [edit for edit in draft.feature_edits if edit[0] == "wavefrontsize64"]
        if sizes and not sizes[-1][1]:
            draft.feature_edits = [edit for edit in draft.feature_edits if edit not in sizes]
        for setting in draft.modifiers("cpu"):
            name, sign = setting[:-1], setting[-1]
            if sign not in "+-" or name not in ("xnack", "sramecc"):
                draft.refuse(f"{draft.cite('cpu')}: write xnack or sramecc, then + or -")
            else:
                draft.turn(name, sign == "+", draft.origins["cpu"])
                if sign == "-":
                    # Left unsaid, the code runs either way; the tuple has no third state.
                    draft.unmodelled.append(("-Xclang", "-target-feature", "-Xclang", f"-{name}"))
        super().complete_features(draft)
