"""An include file for GNU make."""

from __future__ import annotations

from ._build import Build
from ._build_text import NOTICE, for_shell, forbid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..model.target import Target


def render(target: Target, warnings: list[str]) -> str:
    build = Build(target, warnings)
    lines = [
        f"# {NOTICE}",
        "# When this file changes, make 4.3 and later build everything again.",
        ".EXTRA_PREREQS := $(.EXTRA_PREREQS) $(lastword $(MAKEFILE_LIST))",
    ]
    for name, words in build.commands().items():
        assignment = f"{name} = {_command(words)}"
        if name in ("CC", "CXX"):  # a makefile's own `CC = gcc` would build for the host
            lines += f"ifneq ($(origin {name}),command line)", f"override {assignment}", "endif"
        else:
            lines.append(assignment)
    others = {
        "LDLIBS +=": build.libraries,
        "CHOST =": [build.host] if build.host else [],
        "RUNNER =": build.runner,
    }
    lines += (f"{assignment} {_command(words)}" for assignment, words in others.items() if words)
    search = build.pkg_config()
    for name, value in search.items():
        lines.append(f"export {name} = {_text(value)}")
    if variables := [f"{name}={for_shell(value)}" for name, value in search.items()]:
        # Before make 4.4, $(shell) does not see what a makefile exports.
        lines.append(f"PKG_CONFIG = {_text(' '.join(variables))} pkg-config")
    return "\n".join([*lines, "AS = $(CC) -c"])


def _command(words: Sequence[str]) -> str:
    return _text(" ".join(map(for_shell, words)))


def _text(text: str) -> str:
    forbid([text], ["\\#"], "a makefile")
    return text.replace("$", "$$").replace("#", "\\#")
