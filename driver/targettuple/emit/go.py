"""Shell exports for the go command, with a compiler for cgo."""

from __future__ import annotations

from ..model.problem import Report
from ..names.ecosystems import go_variables
from ._arguments import plain_line, refuse
from ._build import Build
from ._build_text import exports

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Target

_WITHOUT_CGO = (("js", "wasm"), ("wasip1", "wasm"), ("linux", "ppc64"))


def render(target: Target, warnings: list[str]) -> str:
    machine, report = target.tuple, Report(warnings)
    variables = go_variables(machine, report)
    if not variables:
        refuse("Go", [f"{target.llvm_name} as given here: it has no such port"])
    refuse("Go", report.problems)
    if (variables["GOOS"], variables["GOARCH"]) in _WITHOUT_CGO:
        return exports({**variables, "CGO_ENABLED": "0"}.items())
    # Cgo's own options follow those in CC, so it can still choose the Arm state and PIC.
    build = Build(target, warnings)
    commands = {name: w for name, w in build.commands().items() if name in ("CC", "CXX", "AR")}
    commands |= {"CGO_LDFLAGS": build.libraries, "RUNNER": build.runner}
    variables |= {"CGO_ENABLED": "1", **{name: plain_line(w) for name, w in commands.items()}}
    return exports((variables | build.pkg_config()).items())
