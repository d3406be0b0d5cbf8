"""A CMake toolchain file."""

from __future__ import annotations

from .. import families
from ._build import NOTICE, Build, for_shell, forbid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Target

_SYSTEMS = {
    **{
        name.lower(): name
        for name in "Linux Windows FreeBSD NetBSD OpenBSD DragonFly Haiku".split()
    },
    **{name.lower(): name for name in "Fuchsia AIX iOS tvOS watchOS Emscripten WASI".split()},
    **{"macos": "Darwin", "xros": "visionOS", "solaris": "SunOS", "hurd": "GNU", "wasip1": "WASI"},
}


def render(target: Target, warnings: list[str]) -> str:
    build, machine = Build(target, warnings), target.tuple
    # CMake splits at `;`, expands `$` again later, and passes flags on to make as they are.
    paths = build.compiler, build.cxx, build.sysroot, *build.runner
    forbid(paths, ';$"\\#', "a CMake toolchain file")
    forbid(build.flags, ";$#", "a CMake toolchain file")
    system = _SYSTEMS.get(machine.os, "Generic")
    flags = " ".join(map(for_shell, build.flags))
    processor = families.load(machine.family).words(machine).gnu or machine.family
    settings = {
        "SYSTEM_NAME": system,
        "SYSTEM_PROCESSOR": processor,
        **{"C_COMPILER": build.compiler, "CXX_COMPILER": build.cxx, "ASM_COMPILER": build.compiler},
        **{f"{language}_FLAGS_INIT": flags for language in ("C", "CXX", "ASM")},
        "EXE_LINKER_FLAGS_INIT": " ".join(build.link_flags),
        "SYSROOT": build.sysroot,
        "CROSSCOMPILING_EMULATOR": ";".join(build.runner),
        # With no system there is no start-up code to link a test program with.
        "TRY_COMPILE_TARGET_TYPE": "STATIC_LIBRARY" if system == "Generic" else None,
    }
    if build.sysroot:
        settings["FIND_ROOT_PATH_MODE_PROGRAM"] = "NEVER"
        settings |= {
            f"FIND_ROOT_PATH_MODE_{kind}": "ONLY" for kind in ("LIBRARY", "INCLUDE", "PACKAGE")
        }
    lines = [f"set(CMAKE_{name} {_quote(value)})" for name, value in settings.items() if value]
    return "\n".join([f"# {NOTICE}", *lines])


def _quote(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
