"""Find and run the reference compilers, which the generator, the sweep and the tests question."""

from __future__ import annotations

import os
import shutil
import subprocess
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

from targettuple.model.compiler import USUAL_RELEASES

A = TypeVar("A")
B = TypeVar("B")
P = ParamSpec("P")

# The program that the generator compiles. The sweep has its own, in sweep/observe.py.
FUNCTION = "int f(int a, int b) { return a + b; }\n"
# From Debian's autotools-dev.
CONFIG_SUB = "/usr/share/misc/config.sub"


class MissingToolError(Exception):
    pass


# By dialect, the release that is being questioned.
in_use = dict(USUAL_RELEASES)


@contextmanager
def using(dialect: str, release: int) -> Iterator[None]:
    before, in_use[dialect] = in_use[dialect], release
    try:
        yield
    finally:
        in_use[dialect] = before


def of_release(dialect: str, release: int, name: str) -> str:
    folder = os.environ.get("TARGETTUPLE_RELEASES", "")
    path = os.path.join(folder, f"{dialect}-{release}", "bin", name)
    if not os.access(path, os.X_OK):
        raise MissingToolError(
            f"{path} is missing; set TARGETTUPLE_RELEASES to what tools/install-releases made"
        )
    return path


def upstream_clang() -> str:
    """Unpatched clang. A distribution's clang-22 is another toolchain, so PATH is not used."""
    if in_use["clang"] != USUAL_RELEASES["clang"]:
        return of_release("clang", in_use["clang"], f"clang-{in_use['clang']}")
    path = os.environ.get("TARGETTUPLE_CLANG", "")
    if not os.access(path, os.X_OK):
        raise MissingToolError("set TARGETTUPLE_CLANG to conda-forge's clang-22")
    return path


def llvm_tool(name: str) -> str:
    """A tool from the same build as the usual release of upstream clang."""
    path = os.path.join(os.path.dirname(os.environ.get("TARGETTUPLE_CLANG", "")), name)
    if not os.access(path, os.X_OK):
        raise MissingToolError(f"{path} is missing; install conda-forge's llvm-tools")
    return path


def installed(name: str) -> str:
    if name.endswith("-gcc") and in_use["gcc"] != USUAL_RELEASES["gcc"]:
        return of_release("gcc", in_use["gcc"], name)
    if not (path := shutil.which(name)):
        raise MissingToolError(f"{name} is not installed")
    return path


def run(*command: str, stdin: str = "", cwd: str | None = None) -> subprocess.CompletedProcess[str]:
    fixed = {"LC_ALL": "C", "LLVM_DISABLE_SYMBOLIZATION": "1", "SOURCE_DATE_EPOCH": "0"}
    environment = os.environ | fixed
    return subprocess.run(
        command,
        input=stdin,
        capture_output=True,
        text=True,
        errors="replace",
        env=environment,
        cwd=cwd,
        timeout=300,
        check=False,
    )


def clang(*arguments: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
    driver = () if arguments[0] == "-cc1" else ("--no-default-config",)
    return run(upstream_clang(), *driver, *arguments, stdin=stdin)


def per_release(function: Callable[P, B]) -> Callable[P, B]:
    """As `functools.cache`, for a function whose answer depends on the clang in use."""
    answers: dict[object, B] = {}

    def remembering(*arguments: P.args, **named: P.kwargs) -> B:
        if (key := (in_use["clang"], *arguments)) not in answers:
            answers[key] = function(*arguments, **named)
        return answers[key]

    return remembering


def parse_macros(text: str) -> dict[str, str]:
    lines = (line.split(" ", 2) for line in text.splitlines() if line.startswith("#define "))
    return {words[1]: "".join(words[2:]) for words in lines}


def macros(compiler: Sequence[str], *flags: str) -> dict[str, str] | None:
    """The predefined macros, or None if the compiler rejects the flags."""
    result = run(*compiler, *flags, "-dM", "-E", "-x", "c", "-")
    return None if result.returncode else parse_macros(result.stdout)


def in_parallel(function: Callable[[A], B], items: Iterable[A]) -> list[B]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(function, items))
