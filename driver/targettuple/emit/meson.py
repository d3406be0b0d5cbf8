"""A Meson cross file."""

from __future__ import annotations

from .. import families
from ..model.platforms import group_of
from ._build import Build
from ._build_text import NOTICE, fingerprint, forbid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from ..model.machine import TargetTuple
    from ..model.target import Target

_SYSTEMS = {
    **dict.fromkeys(("solaris", "illumos"), "sunos"),
    **dict.fromkeys(("wasip1", "wasip2", "wasip3"), "wasi"),
    **{"apple": "darwin", "hurd": "gnu", "nto": "qnx"},
}
_BY_LIBC = {"android": "android", "cygnus": "cygwin"}
_KERNELS = {"apple": "xnu", "windows": "nt", "hurd": "gnu", "kfreebsd": "freebsd"}
# Meson keeps a build folder's first compiler and options for good. So each command also has the
# C preprocessor read this file, to which Meson's comments are directives.
_GUARD = """\
#if TARGETTUPLE_ID != {}
#error The target has changed. Run meson setup --wipe, or use a new build folder.
#elif 0"""


def render(target: Target, warnings: list[str]) -> str:
    build, machine = Build(target, warnings), target.tuple
    commands = build.commands()
    compilers = {"c": commands.pop("CC"), "cpp": commands.pop("CXX", [])}
    commands.pop("LD", None)  # Meson links through the compiler
    search = build.pkg_config().get("PKG_CONFIG_LIBDIR", "")
    identity = fingerprint(repr((compilers, build.libraries, machine.stored_form())))
    own_path = target.tools.get("output")
    guard = [f"-DTARGETTUPLE_ID={identity}", "-imacros", *own_path] if own_path else []
    guard = build.options.only_for_linking(guard)  # here it is the link step that has no use for it
    text = _sections(
        {
            # With the options here, Meson's own probes of the compiler and linker see them too.
            "binaries": {
                **{name: words and words + guard for name, words in compilers.items()},
                **{name.lower(): words[0] for name, words in commands.items()},
                "pkg-config": "pkg-config",
                "exe_wrapper": build.runner,
            },
            "built-in options": dict.fromkeys(("c_link_args", "cpp_link_args"), build.libraries),
            "properties": {
                "sys_root": build.sysroot,
                "pkg_config_libdir": search and search.split(":"),
            },
            "host_machine": {
                **_system(machine),
                "cpu_family": families.load(machine.family).words(machine).meson,
                "cpu": machine.cpu,
                "endian": machine.endian,
            },
        }
    )
    if not guard:
        return f"# {NOTICE}\n{text}"
    forbid([text.replace("\n", "")], ["/*"], "a Meson cross file")
    return f"{_GUARD.format(identity)}\n# {NOTICE}\n{text}\n#endif"


def _system(machine: TargetTuple) -> dict[str, str]:
    name, subsystem = machine.os, ""
    if group_of(machine.os) == "apple":
        name, subsystem = "apple", "visionos" if machine.os == "xros" else machine.os
        if machine.os_variant == "simulator":
            subsystem += "-simulator"
    system = _BY_LIBC.get(machine.libc or "") or _SYSTEMS.get(name, name)
    return {"system": system, "kernel": _KERNELS.get(name, name), "subsystem": subsystem or system}


def _sections(sections: Mapping[str, Mapping[str, str | Sequence[str] | None]]) -> str:
    lines: list[str] = []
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
