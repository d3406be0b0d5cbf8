"""What follows from the compiler that a line, a config or a probed profile names."""

from __future__ import annotations

from ..model.compiler import TITLES
from ..model.programs import DIALECTS, release_in_name, split_program

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..model.draft import Draft
    from ..model.toolchain import Toolchain
    from ..read.configs import Config
    from ..read.line import Line


def heed(draft: Draft, line: Line, files: Sequence[Config], toolchain: Toolchain) -> Toolchain:
    """Returns the toolchain, with the release that the compiler's name gives."""
    family = draft.family
    if family.name in toolchain.takes:
        own = toolchain.compiler(family)
        for name in own.takes.cpu_rows.keys() - family.cpus.keys():
            draft.cpus[name] = family.cpu(name, own)
    program = line.compiler or _of_the_configs(files)
    prefix, kind = split_program(program)
    dialect = DIALECTS.get(kind, "")
    # A prefix that is no triple, as in acme-gcc, leaves the target itself unknown.
    if not prefix or line.compiler_triple or line.triple or files:
        draft.named_dialect = dialect
    if not dialect or not (release := release_in_name(program)):
        return toolchain
    # A probe saw the compiler itself, and --toolchain is the user's last word.
    if dialect not in toolchain.releases or not (line.toolchain or toolchain.takes):
        toolchain = toolchain.at_release(dialect, release)
    elif (stated := toolchain.releases[dialect]) != release:
        title = TITLES[dialect]
        draft.warnings.append(
            f"{program} is {title} {release}, and toolchain {toolchain.name} is {title} {stated}"
        )
    return toolchain


def _of_the_configs(files: Sequence[Config]) -> str:
    given = (config.data.get("tools", {}).get("compiler", ()) for config in reversed(files))
    words = (word for command in given for word in command)
    return next((word for word in words if split_program(word)[1] in DIALECTS), "")
