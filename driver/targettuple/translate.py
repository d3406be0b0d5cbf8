"""`translate`: a GCC project's compile database, as clang's tools need it."""

from __future__ import annotations

import json
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from .emit._command import Options
from .emit._dialects import goes_to, takes
from .errors import Error
from .families._spelling import compiler_of
from .model.programs import DIALECTS, split_program
from .model.toolchain import Toolchain
from .pipeline.assemble import assemble
from .pipeline.freeze import freeze
from .read.databases import Command
from .read.line import Line
from .read.triple import read_triple

_encode = json.JSONEncoder(check_circular=False, ensure_ascii=True).encode
_FOR_CXX = ("g++", "c++", "clang++")


class _Translation:
    """What the commands that share a target have in common."""

    def __init__(self, line: Line, toolchain: Toolchain | None, has_own_headers: bool) -> None:
        target = freeze(*assemble(line, toolchain))
        self.warnings = list(target.warnings)
        if has_own_headers:
            target = target.replace(build_flags=[*target.build_flags, ("-nostdinc",)])
        specs = [flag for flag in line.build_flags if flag[0].lstrip("-").startswith("specs")]
        options = Options(
            target.replace(build_flags=[*target.build_flags, *specs]), "clang", self.warnings
        )
        self.clang = compiler_of(target, "clang")
        kept = [flag for flag in target.carried if goes_to(self.clang, target, flag)]
        self.left_out = [flag[0] for flag in target.carried if flag not in kept]
        driver = "clang++" if split_program(line.compiler or "")[1] in _FOR_CXX else "clang"
        own = [word for flag in kept for word in flag]
        # GCC takes any flag in silence in a step that has no use for it.
        self.head = [driver, *options.machine, *options.headers, *own, "-Qunused-arguments"]
        if not (options.headers or has_own_headers or line.sysroot or target.tuple.os != "none"):
            self.warnings.append(
                f"the headers and types of {line.compiler} are not known; save "
                f"`targettuple probe {line.compiler}` in a file, and give that to --toolchain"
            )


class Translator:
    def __init__(self, database: str, toolchain: Toolchain | None) -> None:
        self._beside = os.path.dirname(database)
        self._toolchain = toolchain
        self._known: dict[object, _Translation | str] = {}
        self.warnings: dict[str, None] = {}
        self.left_out: dict[str, None] = {}
        self.problems: Counter[str] = Counter()  # of entries that are passed on as they were

    def text(self, entries: Iterable[object]) -> Iterator[bytes]:
        before = "[\n"
        for entry in entries:
            try:
                entry = self._entry(entry)
            except Error as problem:
                self.problems["; ".join(problem.args)] += 1
            yield (before + _encode(entry)).encode()
            before = ",\n"
        yield b"[]\n" if before == "[\n" else b"\n]\n"

    def _entry(self, entry: Any) -> object:
        command = Command(entry, self._beside)
        if not command.is_a_compiler or DIALECTS.get(split_program(command.program)[1]) == "clang":
            return entry
        line = command.line()
        translation = self._translation(line)
        words = [*translation.head]
        for flag in line.build_flags:
            if takes(translation.clang, flag):
                words += flag
            else:
                self.left_out[flag[0]] = None
        if "-Werror" in words:  # it was a promise about GCC's warnings, and clang has others
            words.append("-Wno-error")
        kept = {key: value for key, value in entry.items() if key != "command"}
        return {**kept, "arguments": words + line.inputs}

    def _translation(self, line: Line) -> _Translation:
        specs = tuple(flag for flag in line.build_flags if "specs" in flag[0])
        has_own_headers = ("-nostdinc",) in line.build_flags
        key = line.essence(), specs, has_own_headers
        if key not in self._known:
            try:
                found = _Translation(line, self._toolchain_for(line), has_own_headers)
            except Error as problem:
                self._known[key] = "; ".join(problem.args)
            else:
                self._known[key] = found
                self.warnings |= dict.fromkeys(found.warnings)
                self.left_out |= dict.fromkeys(found.left_out)
        known = self._known[key]
        if isinstance(known, str):
            raise Error(known)
        return known

    def _toolchain_for(self, line: Line) -> Toolchain | None:
        """A probed profile is one compiler's, and a build may also run the host's."""
        toolchain = self._toolchain
        if toolchain and toolchain.installation and toolchain.default_triple:
            own = os.path.basename(toolchain.tools["compiler"])
            prefix = line.compiler_triple
            if not prefix:
                return toolchain if not split_program(own)[0] else None
            if read_triple(prefix).family != read_triple(toolchain.default_triple).family:
                return None
        return toolchain
