"""An include file for GNU make."""

from __future__ import annotations

from ._build import NOTICE, Build, for_shell, forbid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Target


def render(target: Target, warnings: list[str]) -> str:
    build = Build(target, warnings)
    # The flags go with the compiler, so that a makefile or `make CFLAGS=-O2` can set its own.
    assignments = {
        "CC =": [build.compiler, *build.flags_and_sysroot],
        "CXX =": build.cxx and [build.cxx, *build.flags_and_sysroot],
        "AR =": build.ar and [build.ar],
        "LDFLAGS +=": build.link_flags,
        "CHOST =": build.host and [build.host],
        "RUNNER =": build.runner,
    }
    lines = [f"# {NOTICE}"]
    for assignment, words in assignments.items():
        if words:
            forbid(words, ["\\#"], "a makefile")
            text = " ".join(map(for_shell, words)).replace("$", "$$").replace("#", "\\#")
            lines.append(f"{assignment} {text}")
    return "\n".join([*lines, "AS = $(CC) -c"])
