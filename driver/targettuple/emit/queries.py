"""The questions that scripts ask a compiler's driver, answered as it would."""

from __future__ import annotations

from .. import lazy
from ..errors import TargetError
from ..model.platforms import group_of
from ..names import names_of, prefix_of
from . import cc1
from ._llvm import backend_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Target


def answer(target: Target, query: str, warnings: list[str]) -> str:
    query = query.removeprefix("-").removeprefix("-")
    if query == "dM":
        return str(lazy.module(f"{__package__}.macros").render(target, warnings))
    if query == "###":
        words = ["-cc1", *cc1.arguments(backend_for("clang -cc1", target, warnings))]
        return "".join(f' "{word}"' for word in words)
    if query == "print-multiarch":
        if name := names_of(target)["debian"]:
            return name
        raise TargetError(f"Debian has no multiarch name for {target.llvm_name} as given here")
    if query == "print-effective-triple":
        triple = target.backend.triple if target.backend else target.llvm_name
        if group_of(target.tuple.os) == "apple":  # the driver answers before it settles the release
            return "-".join([triple.partition("-")[0], *target.driver_triple.split("-")[1:]])
        return triple
    if query == "dumpmachine" and target.toolchain.dialect == "gcc":
        return prefix_of(target)
    return target.driver_triple
