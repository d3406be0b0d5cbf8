"""Shell exports, for configure scripts and plain makefiles."""

from __future__ import annotations

from ._arguments import plain_line
from ._build import Build
from ._build_text import exports

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Target


def render(target: Target, warnings: list[str]) -> str:
    build = Build(target, warnings)
    commands = build.commands()
    lists = {
        **commands,
        "AS": [*commands["CC"], "-c"],
        **dict.fromkeys(("LIBS", "LDLIBS"), build.libraries),  # configure's name, and make's
        "RUNNER": build.runner,
    }
    # Whoever reads these splits them at spaces, and make expands them, so each word must be plain.
    variables = {name: plain_line(words) for name, words in lists.items()}
    return exports({**variables, "CHOST": build.host or "", **build.pkg_config()}.items())
