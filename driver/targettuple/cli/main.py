"""The entry point. A query is answered without click, which loads only for a subcommand."""

from __future__ import annotations

import os
import sys

from .. import api
from ..errors import Error, UsageError
from ..read.options import COMMANDS
from ..version import VERSION
from . import console, query

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

PROGRAM = "targettuple"
COMPLETION_VARIABLE = "_TARGETTUPLE_COMPLETE"
# As a shell reports death by SIGINT and by SIGPIPE.
_INTERRUPTED, _PIPE_CLOSED = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    try:
        status = _dispatch(list(sys.argv[1:] if argv is None else argv))
        if sys.stdout:
            sys.stdout.flush()
    except Error as problem:
        console.report("error", problem.args)
        return problem.exit_status
    except KeyboardInterrupt:
        return _INTERRUPTED
    except UnicodeEncodeError as problem:
        text = problem.object[problem.start : problem.end]
        why = f"this locale's encoding, {problem.encoding}, has no {text!a}; set PYTHONUTF8=1"
        console.report("error", [why])
        return UsageError.exit_status
    except OSError as problem:
        if sys.stdout:
            console.abandon(sys.stdout)
        if isinstance(problem, BrokenPipeError):
            return _PIPE_CLOSED
        console.report("error", [f"{problem.filename or 'cannot write'}: {problem.strerror}"])
        return UsageError.exit_status
    return status


def _dispatch(words: list[str]) -> int:
    if instruction := os.environ.get(COMPLETION_VARIABLE):
        from .completion import complete

        return complete(instruction)
    if words and words[0] in COMMANDS:
        from .questions import COMMANDS as WITHOUT_CLICK

        if words[0] in WITHOUT_CLICK and words[1:] and "--help" not in words:
            return WITHOUT_CLICK[words[0]](words[1:])
        from .commands import run

        return run(words)
    line = api.read_line(words)
    # As with clang, a link named mips-linux-gnu-targettuple sets the triple.
    prefix = os.path.basename(sys.argv[0]).rpartition(f"-{PROGRAM}")[0]
    line.compiler_triple = line.compiler_triple or prefix or None
    if line.help:
        from .usage import usage

        query.deliver(line, usage(line), is_report=True)
    elif line.version:
        query.deliver(line, f"{PROGRAM} {VERSION}")
    elif line.list_cpus:
        from .listing import listing

        query.deliver(line, "\n".join(listing("cpus", line)))
    else:
        query.answer(line)
    return 0
