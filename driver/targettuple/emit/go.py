"""Shell exports for the go command, with a compiler for cgo."""

from __future__ import annotations

from .. import families
from ..model.problem import Report
from ._arguments import plain_line, refuse
from ._build import Build, exports

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Target

# GOOS -> its values of GOARCH, from `go tool dist list`.
PORTS = {
    "aix": "ppc64",
    "android": "386 amd64 arm arm64",
    "darwin": "amd64 arm64",
    "dragonfly": "amd64",
    "freebsd": "386 amd64 arm arm64",
    "illumos": "amd64",
    "ios": "amd64 arm64",
    "js": "wasm",
    "linux": "386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x",
    "netbsd": "386 amd64 arm arm64",
    "openbsd": "386 amd64 arm arm64 ppc64 riscv64",
    "solaris": "amd64",
    "wasip1": "wasm",
    "windows": "386 amd64 arm64",
}
_SYSTEMS = {"macos": "darwin", "wasi": "wasip1", "emscripten": "js"}
_WITHOUT_CGO = (("js", "wasm"), ("wasip1", "wasm"), ("linux", "ppc64"))


def render(target: Target, warnings: list[str]) -> str:
    machine, report = target.tuple, Report(warnings)
    system = "android" if machine.libc == "android" else _SYSTEMS.get(machine.os, machine.os)
    variables = {"GOOS": system, **families.load(machine.family).languages.go(machine, report)}
    if variables.get("GOARCH") not in PORTS.get(system, "").split():
        refuse("Go", [f"{target.llvm_name} as given here: it has no such port"])
    refuse("Go", report.problems)
    if (system, variables["GOARCH"]) in _WITHOUT_CGO:
        return exports({**variables, "CGO_ENABLED": "0"}.items())
    # Cgo's own options follow those in CC, so it can still choose the Arm state and PIC.
    build = Build(target, warnings)
    commands = {name: build.commands().get(name, []) for name in ("CC", "CXX", "AR")}
    commands |= {"CGO_LDFLAGS": build.libraries, "RUNNER": build.runner}
    variables |= {"CGO_ENABLED": "1", **{name: plain_line(w) for name, w in commands.items()}}
    return exports((variables | build.pkg_config()).items())
