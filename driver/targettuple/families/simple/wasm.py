"""WebAssembly: position-independent code keeps its base in a mutable global."""

from __future__ import annotations

from . import family

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.completion import Completion

_NEEDED = "mutable-globals"


class Simple(family.Simple):
    def complete_features(self, draft: Completion) -> None:
        relocatable = draft["pic"] not in (None, "none")
        if relocatable:
            draft.switch(_NEEDED, True, draft.origins["pic"])
        super().complete_features(draft)
        if relocatable and _NEEDED not in draft.features:
            draft.conflict(draft.cite("pic"), draft.cite_feature(_NEEDED), "it needs that feature")
