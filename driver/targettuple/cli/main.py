"""The entry point. A query is answered here; click loads only for a subcommand."""

from __future__ import annotations

import os
import sys

from .. import api, emit
from ..errors import Error, UsageError
from ..version import VERSION
from . import console

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..model.target import Target
    from ..read.line import Line

COMMANDS = ("list", "schema")
_PROGRAM = "targettuple"
# As a shell reports death by SIGINT and by SIGPIPE.
_INTERRUPTED, _PIPE_CLOSED = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    try:
        status = _dispatch(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except Error as problem:
        console.report("error", problem.args)
        return problem.exit_status
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as problem:
        # Python flushes again as it exits, and must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(problem, BrokenPipeError):
            return _PIPE_CLOSED
        console.report("error", [f"{problem.filename or 'cannot write'}: {problem.strerror}"])
        return UsageError.exit_status
    return status


def _dispatch(words: list[str]) -> int:
    if (words and words[0] in COMMANDS) or "_TARGETTUPLE_COMPLETE" in os.environ:
        from .commands import run

        return run(words)
    line = api.read_line(words)
    # As with clang, a link named mips-linux-gnu-targettuple sets the triple.
    prefix = os.path.basename(sys.argv[0]).rpartition(f"-{_PROGRAM}")[0]
    line.compiler_triple = line.compiler_triple or prefix or None
    if line.help:
        from .usage import usage

        console.write_report(usage(line))
    elif line.version:
        console.write(f"{_PROGRAM} {VERSION}")
    elif line.list_cpus:
        from .listing import list_cpus

        console.write("\n".join(list_cpus(api.resolve_line(line))))
    else:
        _query(line)
    return 0


def _query(line: Line) -> None:
    if bool(line.emit) + bool(line.get) + line.explain > 1:
        raise UsageError("--emit, --get and --explain each choose the output; give one")
    emit.check(line.emit or "text")
    target = api.resolve_line(line)
    output = _render(target, line)
    if line.strict:
        api.refuse_warnings(output.warnings)
    console.report("note", target.notes)
    console.report("warning", (*target.warnings, *output.warnings))
    for_people = line.emit in (None, "text") and not line.get
    (console.write_report if for_people else console.write)(output.text)


def _render(target: Target, line: Line) -> emit.Output:
    warnings: list[str] = []
    if line.get:
        from ..emit.json import get

        return emit.Output(get(target, line.get, warnings), tuple(warnings))
    if line.explain:
        from ..emit import explain

        return emit.Output(explain.render(target, warnings), tuple(warnings))
    return emit.render(target, line.emit or "text")
