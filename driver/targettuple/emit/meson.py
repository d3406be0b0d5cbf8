"""A Meson cross file."""

from __future__ import annotations

from .. import families
from ._build import NOTICE, Build, forbid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..model.target import Target

_SYSTEMS = {"macos": "darwin", "ios": "darwin", "tvos": "darwin", "hurd": "gnu", "solaris": "sunos"}


def render(target: Target, warnings: list[str]) -> str:
    build, machine = Build(target, warnings), target.tuple
    flags = build.flags_and_sysroot
    sections: dict[str, dict[str, str | Sequence[str] | None]] = {
        # With the flags here, Meson's own probes of the compiler and linker see the target too.
        "binaries": {
            "c": [build.compiler, *flags],
            "cpp": build.cxx and [build.cxx, *flags],
            "ar": build.ar,
            "exe_wrapper": build.runner,
        },
        "built-in options": dict.fromkeys(("c_link_args", "cpp_link_args"), build.link_flags),
        "properties": {"sys_root": build.sysroot},
        "host_machine": {
            "system": "android"
            if machine.libc == "android"
            else _SYSTEMS.get(machine.os, machine.os),
            "cpu_family": families.load(machine.family).words(machine).meson,
            "cpu": machine.cpu,
            "endian": machine.endian,
        },
    }
    lines = [f"# {NOTICE}"]
    for title, settings in sections.items():
        if any(settings.values()):
            lines += "", f"[{title}]", *(f"{k} = {_literal(v)}" for k, v in settings.items() if v)
    return "\n".join(lines)


def _literal(value: str | Sequence[str]) -> str:
    if not isinstance(value, str):
        return f"[{', '.join(map(_literal, value))}]"
    # A machine file has no escapes, and replaces these two tokens anywhere.
    forbid([value], ["'", "@GLOBAL_SOURCE_ROOT@", "@DIRNAME@"], "a Meson cross file")
    return f"'{value}'"
