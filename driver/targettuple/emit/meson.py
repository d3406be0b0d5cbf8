"""A Meson cross file."""

from __future__ import annotations

from ._build import NOTICE, Build, forbid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..model.target import Target

_SYSTEMS = {"macos": "darwin", "ios": "darwin", "tvos": "darwin", "hurd": "gnu", "solaris": "sunos"}
# Meson's names for CPU families hold the width and never the byte order: (32-bit, 64-bit).
_FAMILIES = {
    "mips": ("mips", "mips64"),
    "riscv": ("riscv32", "riscv64"),
    "x86": ("x86", "x86_64"),
    "powerpc": ("ppc", "ppc64"),
    "sparc": ("sparc", "sparc64"),
    "wasm": ("wasm32", "wasm64"),
    "loongarch": ("loongarch32", "loongarch64"),
    "systemz": ("s390", "s390x"),
    "hppa": ("parisc", "parisc"),
    "sh": ("sh4", "sh4"),
}


def render(target: Target, warnings: list[str]) -> str:
    build, machine = Build(target, warnings), target.tuple
    wide = target.layout.pointer_bits == 64 or machine.abi in ("n32", "x32")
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
            "cpu_family": _FAMILIES.get(machine.family, (machine.family,) * 2)[wide],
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
