"""The questions that scripts ask a compiler's driver, answered as it would."""

from __future__ import annotations

from ..errors import TargetError
from ..names import names_of, prefix_of
from . import cc1
from ._llvm import backend_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Target


def answer(target: Target, query: str, warnings: list[str]) -> str:
    query = query.removeprefix("-").removeprefix("-")
    if query == "dM":
        from . import macros

        return macros.render(target, warnings)
    if query == "###":
        words = ["-cc1", *cc1.arguments(backend_for("clang -cc1", target, warnings))]
        return "".join(f' "{word}"' for word in words)
    if query == "print-multiarch":
        if name := names_of(target)["debian"]:
            return name
        raise TargetError(f"Debian has no multiarch name for {target.llvm_name} as given here")
    if query == "print-effective-triple":
        return target.spellings.effective
    if query == "dumpmachine" and target.toolchain.dialect == "gcc":
        return prefix_of(target)
    return target.spellings.driver
