"""MSP430's tables, with its devices."""

from __future__ import annotations

import re
from pathlib import Path

from compilers import upstream_clang

from . import small
from .probes import cc1_line, each, enabled, values_of
from .releases import Survey


def by_clang() -> Survey:
    # Clang lists them nowhere, so it is asked about each likely word in its own library.
    library = next(Path(upstream_clang()).parents[1].glob("lib/libclang-cpp.so.*")).read_bytes()
    names = {name.decode() for name in re.findall(rb"(?<=\0)(?:msp|cc|rf)430\w+(?=\0)", library)}
    lines = each(lambda name: cc1_line("msp430", f"-mmcu={name}"), sorted(names))
    devices = {
        n: "".join(enabled(values_of("-target-feature", line))) for n, line in lines.items() if line
    }
    comment = "Device -> its hardware multiplier's feature."
    survey = small.by_clang("msp430")
    assert survey
    survey.modules["device_tables"] = {"DEVICES": ("dict[str, str]", comment, devices)}
    return survey
