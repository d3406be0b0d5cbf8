"""The compiler has not been questioned about the family."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.compiler import Releases

RELEASES: Releases = {}
