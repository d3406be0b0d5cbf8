"""`batch`: one line of JSON for each command line, as soon as it is known."""

from __future__ import annotations

import json
from typing import BinaryIO

from .. import api, emit
from ..emit.json import document
from ..errors import Error, UsageError
from ..model.target import Target
from ..model.toolchain import Toolchain
from ..read.files import MOST_BYTES
from ..read.line import Line

_MOST_REMEMBERED, _LONGEST_REMEMBERED = 4096, 500
_encode = json.JSONEncoder(check_circular=False).encode


def answer_all(source: BinaryIO, sink: BinaryIO, toolchain: str | None, strict: bool) -> int:
    answerer, failed = _Answerer(), False
    while raw := source.readline(MOST_BYTES):
        try:
            if len(raw) == MOST_BYTES and not raw.endswith(b"\n"):
                while (rest := source.readline(MOST_BYTES)) and not rest.endswith(b"\n"):
                    pass
                raise UsageError(f"the line is over the limit of {MOST_BYTES >> 20} MiB")
            answer = answerer(_read(raw, toolchain, strict))
        except Error as problem:
            failed, answer = True, _encode({"error": str(problem)}).encode() + b"\n"
        sink.write(answer)
        sink.flush()
    return int(failed)


class _Answerer:
    """Remembers what depends on no user's file: one may be edited while a build keeps us open."""

    def __init__(self) -> None:
        self.answers: dict[object, bytes] = {}
        self.toolchains: dict[object, Toolchain] = {}

    def __call__(self, line: Line) -> bytes:
        if line.configs:
            return _answer(line, api.resolve_line(line))
        key, choice = (line.essence(), line.emit), (line.toolchain, line.compiler_dialect)
        if answer := self.answers.get(key):
            return answer
        target = api.resolve_line(line, self.toolchains.get(choice))
        answer = _answer(line, target)
        if target.toolchain.is_bundled and len(key[0]) < _LONGEST_REMEMBERED:
            if len(self.answers) > _MOST_REMEMBERED:
                self.answers.clear()
            self.answers[key], self.toolchains[choice] = answer, target.toolchain
        return answer


def _read(raw: bytes, toolchain: str | None, strict: bool) -> Line:
    text = raw.decode("utf-8-sig" if raw[0] == 0xEF else "utf-8", "surrogateescape")
    if not text.strip():
        raise UsageError("the line is empty; write a triple or flags")
    if "\r" in text.rstrip():
        raise UsageError("the line has a carriage return inside it; end each line with a line feed")
    line = api.read_line(text)
    if line.get or line.explain or line.help or line.version or line.list_cpus:
        raise UsageError(
            "batch answers in JSON; of the options that choose the output it takes only --emit"
        )
    line.fallback_toolchain = toolchain
    line.strict = line.strict or strict
    return line


def _answer(line: Line, target: Target) -> bytes:
    answer, losses = document(target), target.losses
    if line.emit not in (None, "json"):
        output = emit.render(target, str(line.emit))
        answer["output"], losses = output.text, output.warnings
    if line.strict:
        api.refuse_warnings(losses)
    if target.warnings or losses:
        answer["warnings"] = [*target.warnings, *losses]
    return _encode(answer).encode() + b"\n"
