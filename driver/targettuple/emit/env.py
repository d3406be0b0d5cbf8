"""Shell exports, for configure scripts and plain makefiles."""

from __future__ import annotations

from ._arguments import plain_line
from ._build import NOTICE, Build, for_shell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..model.target import Target


def _variables(build: Build) -> dict[str, list[str]]:
    flags = build.flags_and_sysroot
    found: dict[str, Sequence[str | None]] = {
        "CC": [build.compiler],
        "CXX": [build.cxx],
        "AR": [build.ar],
        **dict.fromkeys(("CFLAGS", "CXXFLAGS", "ASFLAGS"), flags),
        "LDFLAGS": flags + build.link_flags,
        "CHOST": [build.host],
        "RUNNER": build.runner,
    }
    return {name: [word for word in words if word] for name, words in found.items() if any(words)}


def render(target: Target, warnings: list[str]) -> str:
    # Whoever reads these splits them at spaces, and make expands them, so each word must be plain.
    found = _variables(Build(target, warnings))
    return "\n".join(
        [f"# {NOTICE}", *(f"export {n}={for_shell(plain_line(w))}" for n, w in found.items())]
    )
