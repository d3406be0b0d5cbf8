"""Read users' files: bounded in size, with errors that name the file."""

from __future__ import annotations

import os

from ..errors import UsageError

MOST_BYTES = 1 << 22
MOST_NESTING = 32


def read_bytes(path: str, what: str) -> bytes:
    try:
        with open(path, "rb") as file:
            content = file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as problem:
        reason = getattr(problem, "strerror", None) or problem
        raise UsageError(f"cannot read {what} '{path}': {reason}") from None
    if len(content) > MOST_BYTES:
        raise UsageError(f"{what} '{path}' is over the limit of {MOST_BYTES >> 20} MiB")
    return content


def descend(chain: tuple[str, ...], path: str, where: str) -> tuple[str, ...]:
    """`chain` with `path` added, unless files include each other in a circle or too deeply."""
    if chain and os.path.realpath(path) in map(os.path.realpath, chain):
        circle = " -> ".join((*chain, path))
        raise UsageError(f"{where}: these files form a cycle: {circle}; remove one reference")
    if len(chain) >= MOST_NESTING:
        raise UsageError(f"{where}: files are nested more than {MOST_NESTING} deep")
    return (*chain, path)
