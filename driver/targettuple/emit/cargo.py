"""A .cargo/config.toml, which also sets what the `cc`, `bindgen` and `pkg-config` crates read."""

from __future__ import annotations

from ..errors import TargetError
from . import rustc
from ._arguments import plain_line
from ._build import Build
from ._build_text import NOTICE, for_shell
from ._command import Options
from .yaml import quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ..model.target import Target

# Rust brings its own start-up code and libraries to bare metal.
_ONLY_FOR_C = ("-nostartfiles", "-nostdlib", "--specs", "-specs", "--oslib", "--crt0")


def render(target: Target, warnings: list[str]) -> str:
    name, flags = rustc.arguments(target, warnings)
    build = Build(target, warnings)
    lines = [f"# {NOTICE}", "[build]", f"target = {quoted(name)}", "", f"[target.{quoted(name)}]"]
    if target.tuple.os == "none" or target.tuple.object_format == "wasm":
        linking = list(_for_rusts_linker(target.link_flags))
    else:
        lines.append(f"linker = {quoted(build.programs.c)}")
        # Rustc itself says whether it links a PIE.
        linking = [word for word in (*build.flags, *build.libraries) if word != "-no-pie"]
    flags += (word for option in linking for word in ("-C", f"link-arg={option}"))
    if build.runner:
        lines.append(f"runner = {_array(build.runner)}")
    lines += f"rustflags = {_array(flags)}", "", "[env]"
    variables = {
        f"{key}_{name.replace('-', '_').replace('.', '_')}": value
        for key, value in _for_crates(build, warnings)
    }
    variables |= rustc.environment(target.tuple)
    return "\n".join([*lines, *(f"{key} = {quoted(value)}" for key, value in variables.items())])


def _for_rusts_linker(flags: Sequence[str]) -> Iterator[str]:
    """It is lld itself, with no compiler before it."""
    for flag in flags:
        if flag.startswith("-Wl,"):
            yield from flag.split(",")[1:]
        elif flag != "-Xlinker" and not flag.startswith(_ONLY_FOR_C):
            yield flag


def _for_crates(build: Build, warnings: list[str]) -> Iterator[tuple[str, str]]:
    """Crates read these with the target's name after them. Build scripts keep the host's."""
    programs = build.programs
    for variable, flags, compiler in (
        ("CC", "CFLAGS", programs.c),
        ("CXX", "CXXFLAGS", programs.cxx),
    ):
        if compiler:
            yield variable, " ".join([*programs.launcher, compiler])
            yield flags, plain_line(build.compile_flags)
    for variable in ("AR", "RANLIB"):
        if path := programs.binutils.get(variable.lower()):
            yield variable, path
    try:
        # Bindgen parses with clang, whoever compiles. What clang lacks matters only to that.
        parsing = Options(build.target, "clang", []).for_compiling()
    except TargetError as problem:
        warnings.append(f"bindgen is given no options: {problem}")
    else:
        sysroot = [f"--sysroot={build.sysroot}"] if build.sysroot else []
        yield "BINDGEN_EXTRA_CLANG_ARGS", " ".join(map(for_shell, parsing + sysroot))
    if search := build.pkg_config():
        yield from {**search, "PKG_CONFIG_ALLOW_CROSS": "1"}.items()


def _array(words: Sequence[str]) -> str:
    return f"[{', '.join(map(quoted, words))}]"
