"""Names for an architecture or a whole machine that only GNU's config.sub, or Rust, knows."""

from __future__ import annotations

from .tables import MACHINES, PROCESSORS

# Name -> (architecture, processor).
_OTHERS = {"wasm32v1": ("wasm32", "mvp")}

# The folders in which Visual Studio keeps its compiler for each architecture.
VISUAL_STUDIO = {"x86": "i386", "arm": "thumbv7", "arm64": "aarch64"}


def expand(parts: list[str]) -> tuple[list[str], str]:
    """The parts that a name stands for, and the processor that it may hold."""
    first, *rest = parts
    if not rest and first in MACHINES:
        return MACHINES[first].split("-"), first
    arch, cpu = _OTHERS.get(first) or (PROCESSORS.get(first, first), first)
    return [arch, *rest], cpu
