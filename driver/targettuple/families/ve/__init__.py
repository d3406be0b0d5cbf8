"""NEC's SX-Aurora vector engine."""

from __future__ import annotations

from ...model.machine import LITTLE
from ..small import Small
from ..small.fields import SmallTuple, architectures
from ..small.rows import Variant
from . import tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.compiler import Compiler

VARIANTS = (Variant("ve", LITTLE),)


class VeTuple(SmallTuple):
    arch = architectures(VARIANTS)


class Ve(Small[VeTuple]):
    name = "ve"
    machine = VeTuple
    variants = VARIANTS
    tables = tables
    in_gcc = False

    def own_macros(self, machine: VeTuple, clang: Compiler) -> Iterator[str]:
        """Its one system is Linux, whatever the triple says."""
        yield "unix __unix __unix__ linux __linux __linux__ __gnu_linux__"


FAMILY = Ve()
