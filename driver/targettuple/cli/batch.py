"""`batch`: one line of JSON for each command line, as soon as it is known."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import BinaryIO

from .. import api
from ..emit.json import document
from ..errors import Error, UsageError
from ..model.target import Target
from ..model.toolchain import Toolchain
from ..read.files import MOST_BYTES
from ..read.line import Line
from . import query

_CHUNK = 1 << 18
_encode = json.JSONEncoder(check_circular=False).encode


def answer_all(source: BinaryIO, sink: BinaryIO, toolchain: str | None, strict: bool) -> int:
    failed = False
    for lines in _arrivals(source):
        # Any file may have changed while we waited, so what was worked out before is forgotten.
        answerer = _Answerer(toolchain, strict)
        for raw in filter(bytes.strip, lines):
            try:
                answer = answerer(raw)
            except Error as problem:
                failed, answer = True, _encode({"error": str(problem)})
            except Exception as fault:  # a build is waiting for an answer to each of its lines
                failed, answer = True, _encode({"error": f"targettuple failed: {fault!r}"})
            sink.write(answer.encode() + b"\n")
        sink.flush()
    return int(failed)


def _arrivals(source: BinaryIO) -> Iterator[list[bytes]]:
    """The lines that came with each read. One over the limit is cut just past it."""
    unfinished = b""
    while chunk := source.read1(_CHUNK):  # type: ignore[attr-defined]
        first, *others = chunk.split(b"\n")
        if len(unfinished) <= MOST_BYTES:
            unfinished += first
        if others:
            yield [unfinished, *others[:-1]]
            unfinished = others[-1]
    yield [unfinished]


class _Answerer:
    """Answers the lines that arrived together. Those of one build mostly share their target."""

    def __init__(self, toolchain: str | None, strict: bool) -> None:
        self.toolchain, self.strict = toolchain, strict
        self.answers: dict[object, str] = {}
        self.toolchains: dict[object, Toolchain] = {}

    def __call__(self, raw: bytes) -> str:
        line = _read(raw)
        line.fallback_toolchain = self.toolchain
        line.strict = line.strict or self.strict
        key = line.essence(), line.emit, line.query
        if key not in self.answers:
            self.answers[key] = _answer(line, self._resolve(line))
        return self.answers[key]

    def _resolve(self, line: Line) -> Target:
        if line.configs:  # one of them may choose the toolchain
            return api.resolve_line(line)
        choice = line.toolchain, line.compiler_dialect
        target = api.resolve_line(line, self.toolchains.get(choice))
        self.toolchains[choice] = target.toolchain
        return target


def _read(raw: bytes) -> Line:
    if len(raw) > MOST_BYTES:
        raise UsageError(f"the line is over the limit of {MOST_BYTES >> 20} MiB")
    text = raw.decode("utf-8", "surrogateescape").removeprefix("\N{BYTE ORDER MARK}")
    if "\r" in text.rstrip():
        raise UsageError("the line has a carriage return inside it; end each line with a line feed")
    line = api.read_line(text)
    if options := line.output_options(besides=("emit", "query")):
        raise UsageError(f"batch answers in JSON on standard output; remove {options[0]}")
    return line


def _answer(line: Line, target: Target) -> str:
    answer, losses = document(target), target.losses
    if line.emit not in (None, "json") or (line.query and not line.emit):
        output = query.render(target, line)
        answer["output"], losses = output.text, output.warnings
    if line.strict:
        api.refuse_warnings(losses)
    if target.warnings or losses:
        answer["warnings"] = [*target.warnings, *losses]
    return _encode(answer)
