"""`batch`: one line of JSON for each command line, as soon as it is known."""

from __future__ import annotations

import json
from typing import BinaryIO

from .. import api, emit
from ..emit.json import document
from ..errors import Error, UsageError
from ..read.files import MOST_BYTES
from ..read.line import Line

_MOST_REMEMBERED = 4096
_encode = json.JSONEncoder(check_circular=False).encode


def answer_all(source: BinaryIO, sink: BinaryIO, toolchain: str | None, strict: bool) -> int:
    answers: dict[object, bytes] = {}
    failed = False
    while raw := source.readline(MOST_BYTES):
        try:
            if len(raw) == MOST_BYTES and not raw.endswith(b"\n"):
                while (rest := source.readline(MOST_BYTES)) and not rest.endswith(b"\n"):
                    pass
                raise UsageError(f"the line is over the limit of {MOST_BYTES >> 20} MiB")
            line = _read(raw, toolchain, strict)
            key = line.essence(), line.emit
            if not (answer := answers.get(key)):
                answer, is_bundled = _answer(line)
                if len(answers) > _MOST_REMEMBERED:
                    answers.clear()
                # A file may be edited while a build system keeps us open.
                if not line.configs and is_bundled:
                    answers[key] = answer
        except Error as problem:
            failed, answer = True, _encode({"error": str(problem)}).encode() + b"\n"
        sink.write(answer)
        sink.flush()
    return int(failed)


def _read(raw: bytes, toolchain: str | None, strict: bool) -> Line:
    text = raw.decode("utf-8-sig" if raw[0] == 0xEF else "utf-8", "surrogateescape")
    if not text.strip():
        raise UsageError("the line is empty; write a triple or flags")
    line = api.read_line(text)
    if line.get or line.explain or line.help or line.version or line.list_cpus:
        raise UsageError("batch answers in JSON; of the options that choose the output it takes only --emit")
    line.fallback_toolchain = toolchain
    line.strict = line.strict or strict
    return line


def _answer(line: Line) -> tuple[bytes, bool]:
    """The JSON, and whether the toolchain is one of ours, which no one edits."""
    target = api.resolve_line(line)
    answer = document(target)
    losses = target.losses
    if line.emit not in (None, "json"):
        output = emit.render(target, str(line.emit))
        answer["output"], losses = output.text, output.warnings
    if line.strict:
        api.refuse_warnings(losses)
    if target.warnings or losses:
        answer["warnings"] = [*target.warnings, *losses]
    return _encode(answer).encode() + b"\n", target.toolchain.is_bundled
