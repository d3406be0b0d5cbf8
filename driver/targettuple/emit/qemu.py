"""The qemu-user command that runs the target's programs."""

from __future__ import annotations

from .. import families
from ..model.problem import Report
from ..names import prefix_of
from ._arguments import one_line, refuse
from ._libraries import installation_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Target


def can_run(target: Target) -> bool:
    machine = target.tuple
    hosted = machine.os in ("linux", "none") and machine.object_format == "elf"
    return hosted and bool(families.load(machine.family).words(machine).qemu)


def arguments(target: Target, warnings: list[str]) -> list[str]:
    machine = target.tuple
    family = families.load(machine.family)
    if not can_run(target):
        refuse("qemu-user", [f"{target.llvm_name}: it has no such emulator"])
    report = Report(warnings)
    cpu = family.qemu.cpu(machine, report)
    refuse("qemu-user", report.problems)
    installation = installation_for(target)
    root = "".join(target.tools.get("sysroot", ())) or (installation and installation.sysroot)
    if not root and machine.os == "linux" and not target.is_host:
        root = target.toolchain.tools.get("loader_root", "").replace("{triple}", prefix_of(target))
    return [
        f"qemu-{family.words(machine).qemu}",
        *(["-cpu", cpu] if cpu else []),
        *(["-L", root] if root else []),
    ]


def render(target: Target, warnings: list[str]) -> str:
    return one_line(arguments(target, warnings))
