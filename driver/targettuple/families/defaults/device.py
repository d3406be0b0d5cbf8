"""The family's /proc/cpuinfo is not read."""

from __future__ import annotations

from ...model.device import CpuInfo, Processor
from ...model.field import Facts


def read(info: CpuInfo, program: Facts | None) -> Processor | None:
    return None
