"""`batch`: one line of JSON for each command line, as soon as it is known."""

from __future__ import annotations

import json
import os
import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from typing import BinaryIO

from .. import api
from ..emit.json import document
from ..errors import Error, UsageError
from ..model.target import Target
from ..model.toolchain import Toolchain
from ..pipeline.assemble import choose_toolchain
from ..read.files import MOST_BYTES
from ..read.line import Line
from ..read.triple import read_triple
from . import query

_CHUNK = 1 << 19
_LEAST_SHARE = 200  # of lines, for which another process is worth its start
_encode = json.JSONEncoder(check_circular=False).encode


def answer_all(source: BinaryIO, sink: BinaryIO, toolchain: str | None, strict: bool) -> int:
    failed, answer = False, partial(_answer_some, toolchain=toolchain, strict=strict)
    with ExitStack() as stack:
        pool, cores = None, os.cpu_count() or 1
        for lines in _arrivals(source):
            count = min(cores, len(lines) // _LEAST_SHARE)
            if count > 1:
                from concurrent.futures import ProcessPoolExecutor

                pool = pool or stack.enter_context(ProcessPoolExecutor(initializer=_be_a_worker))
                size = -(-len(lines) // count)
                shares = (lines[start : start + size] for start in range(0, len(lines), size))
                results = list(pool.map(answer, shares))
            else:
                results = [answer(lines)]
            for text, has_errors in results:
                sink.write(text)
                failed |= has_errors
            sink.flush()
    return int(failed)


def _be_a_worker() -> None:
    """Ctrl-C is for the main process, and a worker must not outlive it however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _answer_some(lines: Sequence[bytes], toolchain: str | None, strict: bool) -> tuple[bytes, bool]:
    """The answers, and whether any is an error."""
    # Any file may have changed while we waited, so what was worked out before is forgotten.
    answerer, answers, failed = _Answerer(toolchain, strict), [], False
    for raw in filter(bytes.strip, lines):
        try:
            answer = answerer(raw)
        except Error as problem:
            failed, answer = True, _encode({"error": str(problem)})
        except Exception as fault:  # a build is waiting for an answer to each of its lines
            failed, answer = True, _encode({"error": f"targettuple failed: {fault!r}"})
        answers.append(f"{answer}\n")
    return "".join(answers).encode(), failed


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
        if line.configs or line.is_zig or (line.triple and read_triple(line.triple).toolchain):
            # These may choose the toolchain.
            return api.resolve_line(line)
        choice = line.toolchain, line.compiler_dialect
        if choice not in self.toolchains:
            self.toolchains[choice] = choose_toolchain(line, [], [])
        return api.resolve_line(line, self.toolchains[choice])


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
