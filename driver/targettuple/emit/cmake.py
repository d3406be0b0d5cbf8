"""A CMake toolchain file."""

from __future__ import annotations

from .. import families
from ._arguments import without_spaces
from ._build import Build
from ._build_text import NOTICE, fingerprint, for_shell, forbid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.machine import TargetTuple
    from ..model.target import Target

_NAMES = (
    "Linux Windows FreeBSD NetBSD OpenBSD DragonFly Haiku Fuchsia AIX iOS tvOS watchOS Emscripten"
)
_SYSTEMS = {
    **{name.lower(): name for name in _NAMES.split()},
    **dict.fromkeys(("wasi", "wasip1", "wasip2", "wasip3"), "WASI"),
    **dict.fromkeys(("solaris", "illumos"), "SunOS"),
    **{"macos": "Darwin", "xros": "visionOS", "hurd": "GNU", "kfreebsd": "kFreeBSD"},
    **{"nto": "QNX", "zos": "OS390", "serenity": "SerenityOS"},
}
_BY_LIBC = {"android": "Android", "cygnus": "CYGWIN", "qnx": "QNX"}
# CMake splits at `;`, expands `$` again later, and passes options on to make as they are.
_SPECIAL = ';$#"\\'
_GUARD = """\
# CMake keeps a build folder's first compiler and options for good.
if(DEFINED CACHE{{TARGETTUPLE_ID}} AND NOT "$CACHE{{TARGETTUPLE_ID}}" STREQUAL "{0}")
  message(FATAL_ERROR "The target has changed. Run cmake --fresh, or use a new build folder.")
endif()
set(TARGETTUPLE_ID "{0}" CACHE INTERNAL "")"""


def render(target: Target, warnings: list[str]) -> str:
    build, machine = Build(target, warnings), target.tuple
    programs = build.programs
    paths = programs.c, build.sysroot, *programs.launcher, *build.runner, *build.libraries
    flags = [_option(flag) for flag in build.flags if flag != f"--sysroot={build.sysroot}"]
    forbid([*paths, *flags], _SPECIAL, "a CMake toolchain file")
    settings = _system(machine)
    settings["SYSTEM_PROCESSOR"] = (
        families.load(machine.family).words(machine).gnu or machine.family
    )
    for language, compiler in (("C", programs.c), ("CXX", programs.cxx), ("ASM", programs.c)):
        if compiler:
            settings[f"{language}_COMPILER"] = ";".join([compiler, *flags])
            settings[f"{language}_COMPILER_LAUNCHER"] = ";".join(programs.launcher)
            settings[f"{language}_STANDARD_LIBRARIES"] = " ".join(map(for_shell, build.libraries))
    settings |= {"SYSROOT": build.sysroot or "", "CROSSCOMPILING_EMULATOR": ";".join(build.runner)}
    if settings["SYSTEM_NAME"] == "Generic":  # it has no start-up code to link a test program with
        settings["TRY_COMPILE_TARGET_TYPE"] = "STATIC_LIBRARY"
    if build.sysroot:
        settings["FIND_ROOT_PATH_MODE_PROGRAM"] = "NEVER"
        kinds = "LIBRARY", "INCLUDE", "PACKAGE"
        settings |= {f"FIND_ROOT_PATH_MODE_{kind}": "ONLY" for kind in kinds}
    lines = [f'set(CMAKE_{name} "{value}")' for name, value in settings.items() if value]
    for name, path in programs.binutils.items():
        variable = "LINKER" if name == "ld" else name.upper()
        lines.append(f'find_program(CMAKE_{variable} "{path}" NO_CMAKE_FIND_ROOT_PATH)')
    lines += (f'set(ENV{{{name}}} "{value}")' for name, value in build.pkg_config().items())
    # A new runner needs no new build.
    kept = "\n".join(line for line in lines if "CROSSCOMPILING_EMULATOR" not in line)
    return "\n".join([f"# {NOTICE}", *lines, _GUARD.format(fingerprint(kept))])


def _system(machine: TargetTuple) -> dict[str, str]:
    name = _BY_LIBC.get(machine.libc or "") or _SYSTEMS.get(machine.os, "Generic")
    # For Android, version 1 says that this file has done the work of finding an NDK.
    return {"SYSTEM_NAME": name, "SYSTEM_VERSION": machine.os_version or "1"}


def _option(flag: str) -> str:
    return for_shell(without_spaces(flag))
