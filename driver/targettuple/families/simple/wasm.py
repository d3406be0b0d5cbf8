"""WebAssembly: the features that threads and position-independent code cannot do without."""

from __future__ import annotations

from . import family

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.completion import Completion

_NEEDED = "mutable-globals"  # for the base address


class Simple(family.Simple):
    def complete_features(self, draft: Completion) -> None:
        relocatable = draft["pic"] not in (None, "none")
        if relocatable:
            draft.switch(_NEEDED, True, draft.origins["pic"])
        of_threads = {name for name, _, origin in draft.feature_edits if origin.flag == "-pthread"}
        others = {e[0]: e for e in draft.feature_edits if e[2].flag != "-pthread"}
        for name, on, origin in others.values():
            if name in of_threads and not on and origin.kind == "flag":
                draft.conflict("-pthread", origin.text, "threads need that feature")
        super().complete_features(draft)
        if relocatable and _NEEDED not in draft.features:
            draft.conflict(draft.cite("pic"), draft.cite_feature(_NEEDED), "it needs that feature")
