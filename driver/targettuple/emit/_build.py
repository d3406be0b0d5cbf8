"""What every build file says, before any of it is quoted.

The target's options are part of the compiler's command. They then come first on every line, and
no variable that a project or its user sets can displace them.
"""

from __future__ import annotations

from itertools import islice

from ..names import names_of, prefix_of
from ..read.compiler_options import look_up
from ._command import Options
from ._libraries import installation_for
from ._options import chooses_pic
from ._programs import Programs, runner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from ..model.target import Target

_NOWHERE = "/nonexistent"


class Build:
    def __init__(self, target: Target, warnings: list[str]) -> None:
        self.target = target
        self.programs = programs = Programs(target)
        self.options = options = Options(target, programs.dialect, warnings)
        installation = installation_for(target)
        named = target.tools.get("sysroot")
        self.sysroot = named[0] if named else None
        if installation and target.tuple.os != "none":  # there, each folder is named instead
            self.sysroot = self.sysroot or installation.sysroot
        self.host = names_of(target)["gnu"]
        self.runner = runner(target, warnings)
        self.compile_flags = [*programs.arguments, *options.for_compiling()]
        if self.sysroot:
            self.compile_flags.append(f"--sysroot={self.sysroot}")
        # GNU ld needs libraries after the objects that use them.
        own = list(_grouped(target.link_flags))
        libraries = [flag for flag in own if flag[0].startswith("-l") or flag[0].endswith(".a")]
        self.libraries = options.of_the_user(libraries)
        others = options.of_the_user([flag for flag in own if flag not in libraries])
        self.link_flags = [*self._for_the_target(), *options.libraries, *others]
        self.flags = self.compile_flags + options.only_for_linking(self.link_flags)

    def _for_the_target(self) -> list[str]:
        target, machine = self.target, self.target.tuple
        if machine.object_format != "elf":
            return []
        if machine.os == "none":  # left to itself, clang may run the host's linker
            has_linker = self.programs.dialect == "gcc" or self.options.libraries
            return [] if has_linker else ["-fuse-ld=lld"]
        # Such objects make no PIE. A later -shared or -pie still wins over this.
        return ["-no-pie"] if machine.pic == "none" and chooses_pic(target) else []

    def commands(self) -> dict[str, list[str]]:
        """The compilers with their options, and the binutils, by their usual variables."""
        programs = self.programs
        compilers = {"CC": programs.c, "CXX": programs.cxx}
        found = {
            v: [*programs.launcher, name, *self.flags] for v, name in compilers.items() if name
        }
        return found | {name.upper(): [path] for name, path in programs.binutils.items()}

    def pkg_config(self) -> dict[str, str]:
        """The variables that keep pkg-config from finding the host's libraries."""
        target, root = self.target, self.sysroot or ""
        if target.is_host and not root:
            return {}
        multiarch = names_of(target)["debian"]
        folders = [f"{root}/usr/lib/{multiarch}"] if multiarch else []
        if root:
            wide = ["usr/lib64"] if target.layout.pointer_bits == 64 else []
            folders += (f"{root}/{name}" for name in (*wide, "usr/lib", "usr/share", "lib"))
        elif multiarch:  # where Debian's cross packages are
            folders.append(f"/usr/{prefix_of(target)}/lib")
        path = ":".join(f"{folder}/pkgconfig" for folder in folders) or _NOWHERE
        return {"PKG_CONFIG_LIBDIR": path, **({"PKG_CONFIG_SYSROOT_DIR": root} if root else {})}


def _grouped(words: Iterable[str]) -> Iterator[tuple[str, ...]]:
    """Each file, and each option with its values."""
    rest = iter(words)
    for word in rest:
        yield word, *islice(rest, look_up(word).following if word.startswith("-") else 0)
