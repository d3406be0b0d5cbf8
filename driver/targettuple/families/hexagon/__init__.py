"""Qualcomm's Hexagon."""

from __future__ import annotations

from ...model.machine import LITTLE
from ...model.problem import Problem
from ..small import Small
from ..small.dialects import DriverOfHiddenFeatures
from ..small.fields import SmallTuple, architectures, processors
from ..small.rows import Variant
from . import tables, vectors

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.compiler import Compiler
    from ...model.completion import Completion

VARIANTS = (Variant("hexagon", LITTLE, gnu="hexagon", qemu="hexagon", emulation="hexagonelf"),)


class HexagonTuple(SmallTuple):
    arch = architectures(VARIANTS)
    cpu, tune = processors(tables, "-mcpu=")
    hvx = vectors.VERSION
    hvx_length = vectors.LENGTH
    hvx_qfloat = vectors.QFLOAT
    hvx_ieee_fp = vectors.IEEE


class Hexagon(Small[HexagonTuple]):
    name = "hexagon"
    machine = HexagonTuple
    variants = VARIANTS
    tables = tables
    in_gcc = False
    dialects = dict.fromkeys(("clang", "gcc"), DriverOfHiddenFeatures())
    triples = "hexagon-linux-musl"
    kernel = "hexagon"
    cc1_options = ("-mqdsp6-compat", "-mllvm", "-machine-sink-split=0")

    def complete(self, draft: Completion) -> None:
        super().complete(draft)
        if (version := draft.get(vectors.VERSION)) == vectors.OF_THE_CPU:
            version = vectors.version_of(draft[HexagonTuple.cpu])
            draft.force(vectors.VERSION, version, "the CPU", quietly=True)
        if version:
            is_long = int(version[1:]) >= vectors.FIRST_LONG
            draft.fill(vectors.LENGTH, "128b" if is_long else "64b", f"usual for HVX {version}")

    def validate(self, machine: HexagonTuple) -> Iterator[Problem]:
        yield from super().validate(machine)
        number = int((machine.hvx or "v0")[1:])
        if machine.hvx and machine.hvx not in vectors.VERSIONS:
            yield Problem(vectors.VERSION, HexagonTuple.cpu, why="that core has no vector unit")
        if bool(machine.hvx_length) != bool(number):
            yield Problem(vectors.LENGTH, why="it goes with a vector unit; add -mhvx")
        for field in (vectors.QFLOAT, vectors.IEEE):
            if machine.value_of(field) and number < vectors.FIRST_WITH_FLOATS:
                yield Problem(field, vectors.VERSION, why="it came with HVX v68")

    def own_macros(self, machine: HexagonTuple, clang: Compiler) -> Iterator[str]:
        if machine.hvx and machine.hvx_length:
            yield f"__HVX__ __HVX_ARCH__={machine.hvx[1:]} __HVX_LENGTH__={machine.hvx_length[:-1]}"
        if machine.hvx_length == "128b" and "hexagonv60" <= machine.cpu <= "hexagonv66":
            yield "__HVXDBL__"
        if machine.hvx_ieee_fp:
            yield "__HVX_IEEE_FP__"


FAMILY = Hexagon()
