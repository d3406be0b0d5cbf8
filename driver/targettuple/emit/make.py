"""An include file for GNU make."""

from __future__ import annotations

from ._build import NOTICE, Build, for_shell, forbid
from .env import variables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Target


def render(target: Target, warnings: list[str]) -> str:
    lines = [f"# {NOTICE}"]
    for name, words in variables(Build(target, warnings)).items():
        forbid(words, ["\\#"], "a makefile")
        text = " ".join(map(for_shell, words)).replace("$", "$$").replace("#", "\\#")
        # `make CFLAGS=-O2` must add to the target's flags, not replace them.
        lines.append(f"override {name} += {text}" if name.endswith("FLAGS") else f"{name} = {text}")
    # The built-in rule for .s files runs $(AS) $(ASFLAGS), and those are a compiler's flags.
    return "\n".join([*lines, "AS = $(CC) -c"])
