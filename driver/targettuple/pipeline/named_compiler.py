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


def heed(draft: Draft, line: Line, files: Sequence[Config], toolchain: Toolchain) -> None:
    family = draft.family
    if family.name in toolchain.takes:
        own = toolchain.compiler(family)
        for name in own.takes.cpu_rows.keys() - family.cpus.keys():
            draft.cpus[name] = family.cpu(name, own)
    program = line.compiler or _of_the_configs(files)
    prefix, kind = split_program(program)
    # A prefix that is no triple, as in acme-gcc, leaves the target itself unknown.
    if not prefix or line.compiler_triple or line.triple or files:
        draft.named_dialect = DIALECTS.get(kind, "")
    if line.compiler_dialect and (release := release_in_name(program)):
        named = f"{TITLES[line.compiler_dialect]} {release}"
        known = toolchain.compiler(family, line.compiler_dialect).title_of_lists
        if named != known:
            draft.warnings.append(f"{program} is {named}, and these are the facts of {known}")


def _of_the_configs(files: Sequence[Config]) -> str:
    given = (config.data.get("tools", {}).get("compiler", ()) for config in reversed(files))
    words = (word for command in given for word in command)
    return next((word for word in words if split_program(word)[1] in DIALECTS), "")
