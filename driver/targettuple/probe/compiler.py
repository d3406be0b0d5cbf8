"""Question a real clang or GCC. This is the only code that runs a program."""

from __future__ import annotations

import contextlib
import os
import re
import shlex
import shutil
import signal
import subprocess
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

from .. import api
from ..errors import UsageError
from ..model.draft import Draft
from ..model.origin import COMMAND_LINE
from ..pipeline.flags import apply_flags
from ..read import profiles
from ..read.line import Line

A = TypeVar("A")
B = TypeVar("B")

PATIENCE = 20  # seconds
NO_SOURCE = ("-x", "c", os.devnull)
_C = ("-x", "c", "-")
_FUNCTION = "int f(int a) { return a; }\n"
_SMALL_ENUM = "enum e { a }; char check[sizeof(enum e) == 1 ? 1 : -1];\n"


class Module(NamedTuple):
    """What clang made of a line."""

    cc1: list[str]
    features: list[str]
    data_layout: str


def read_module(log: str, ir: str) -> Module | None:
    """From what `-v` printed, and the IR."""
    line = re.search(r"^.* -cc1 -triple .*", log, re.M)
    if not line or "not a recognized processor" in log:
        return None
    features = "".join(re.findall(r'"target-features"="([^"]*)"', ir)[:1])
    layout = "".join(re.findall(r'^target datalayout = "(.*)"', ir, re.M))
    # Only paths are quoted there, and none of them is read.
    return Module(line[0].split(), features.split(",") if features else [], layout)


def read_macros(text: str) -> dict[str, str]:
    """From what `-dM -E` printed."""
    return dict(re.findall(r"^#define (\S+) (.*)", text, re.M))


def in_parallel(question: Callable[[A], B], subjects: Iterable[A]) -> list[B]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(question, subjects))


class Compiler:
    def __init__(self, program: str) -> None:
        self.program = program
        macros = self._require("-dM", "-E", *_C)
        if "__clang__" not in macros and "__GNUC__" not in macros:
            raise UsageError(f"'{program}' is neither clang nor GCC; name one of those")
        self.dialect = "clang" if "__clang__" in macros else "gcc"
        major = "__clang_major__" if self.dialect == "clang" else "__GNUC__"
        self.release = int("".join(re.findall(rf"#define {major} (\d+)", macros)) or 0)
        self.triple = self._require("-dumpmachine").strip()
        self.version = self._require("--version").partition("\n")[0].strip()
        completions = self.answer("--autocomplete=-m") if self.dialect == "clang" else ""
        self.offered_flags = set(re.findall(r"^-m\S+", completions, re.M))

    @property
    def path(self) -> str:
        return os.path.abspath(shutil.which(self.program) or self.program)

    def answer(self, *arguments: str) -> str:
        return self._run(*arguments).stdout.strip()

    def log(self, *arguments: str) -> str:
        return self._run(*arguments).stderr

    def file(self, name: str) -> str:
        """Its path, or just its name if the compiler has no such file."""
        return self.answer(f"-print-file-name={name}")

    def backends(self) -> list[str]:
        """The code generators that a clang was built with."""
        listing = self._run("-print-targets").stdout if self.dialect == "clang" else ""
        return re.findall(r"^ +(\S+) +- ", listing, re.M)

    def observe_clang(self, triple: str, *flags: str) -> Module | None:
        """None if it rejects the flags."""
        arguments = "-target", triple, *flags, "-v", "-S", "-emit-llvm", *_C, "-o", "-"
        result = self._run(*arguments, stdin=_FUNCTION)
        return None if result.returncode else read_module(result.stderr, result.stdout)

    def observe_gcc(self, flags: Sequence[str]) -> Draft | None:
        """All that it says about the target, or None if it rejects the flags."""
        result = self._run(*flags, "-v", "-dM", "-E", *_C)
        line = re.search(r"^ .*cc1\S* .*", result.stderr, re.M)
        if result.returncode or not line:
            return None
        macros = read_macros(result.stdout)
        # The driver passes on the defaults that GCC was configured with, and no others.
        passed = [word for word in shlex.split(line[0]) if word.startswith("-m")]
        level = macros.get("__PIE__") or macros.get("__PIC__")
        model = "pie" if "__PIE__" in macros else "pic"
        small_enums = not self._run(*flags, "-fsyntax-only", *_C, stdin=_SMALL_ENUM).returncode
        words = [
            *passed,
            "-EB" if "BIG" in macros["__BYTE_ORDER__"] else "-EL",
            f"-f{model.upper() if level == '2' else model}" if level else "-fno-pic",
            "-funsigned-char" if "__CHAR_UNSIGNED__" in macros else "-fsigned-char",
            "-fshort-enums" if small_enums else "-fno-short-enums",
        ]
        draft = api.draft(self.triple)
        bundled = draft.family.compiler("gcc", self.release)
        known = [word for word in words if not word.startswith("-m") or bundled.heeds(word)]
        gcc = profiles.load(profiles.bundled("gcc")).at_release("gcc", bundled.release)
        apply_flags(draft, [(Line(known, only_flags=True), "")], gcc, COMMAND_LINE)
        return draft

    def _require(self, *arguments: str) -> str:
        result = self._run(*arguments)
        if result.returncode:
            said = result.stderr.strip().partition("\n")[0] or f"exit status {result.returncode}"
            raise UsageError(f"'{self.program} {' '.join(arguments)}' failed: {said}")
        return result.stdout

    def _run(self, *arguments: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
        try:
            process = subprocess.Popen(
                [self.program, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
                errors="replace",
                env=os.environ | {"LC_ALL": "C"},
                start_new_session=True,
            )
        except (OSError, ValueError) as problem:
            reason = getattr(problem, "strerror", problem)
            raise UsageError(
                f"cannot run '{self.program}': {reason}; check its name or give its path"
            ) from None
        with process:
            try:
                output, errors = process.communicate(stdin, timeout=PATIENCE)
            except subprocess.TimeoutExpired:
                raise UsageError(f"'{self.program}' did not answer in {PATIENCE} seconds") from None
            finally:
                # A wrapper's children would keep the pipes open.
                if process.poll() is None:
                    with contextlib.suppress(OSError, AttributeError):
                        os.killpg(process.pid, signal.SIGKILL)
                    process.kill()
        return subprocess.CompletedProcess(process.args, process.returncode, output, errors)
