"""Answer a query: resolve the line, and print or save it in the form asked for."""

from __future__ import annotations

from .. import api, emit
from ..errors import UsageError
from . import console

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Target
    from ..read.line import Line


def answer(line: Line) -> None:
    if len(options := line.output_options(besides=["output"])) > 1:
        raise UsageError(f"{' and '.join(options)} each choose the output; give one")
    if line.function_target and (line.explain or line.emit not in (None, "text", "json", "ir")):
        raise UsageError("--function-target shows only in --emit=text, json or ir, and in --get")
    emit.check(line.emit or "text")
    target = api.resolve_line(line)
    output = render(target, line)
    if line.strict:
        api.refuse_warnings(output.warnings)
    console.report("note", (*line.notes, *target.notes))
    console.report("warning", (*target.warnings, *output.warnings))
    is_report = line.emit in (None, "text") and not line.get and not line.query
    deliver(line, output.text, is_report)


def deliver(line: Line, text: str, is_report: bool = False) -> None:
    """Print `text`, or save it where the line says."""
    if line.output:
        from .saving import save

        save(line, text + "\n")
    elif is_report:
        console.write_report(text)
    else:
        console.write(text)


def render(target: Target, line: Line) -> emit.Output:
    warnings: list[str] = []
    if line.get:
        from ..emit.json import get

        text = get(target, line.get, warnings)
    elif line.explain:
        from ..emit import explain

        text = explain.render(target, warnings)
    elif line.query and not line.emit:  # in a pasted line, our own options beat the compiler's
        from ..emit.queries import answer

        text = answer(target, line.query, warnings)
    else:
        return emit.render(target, line.emit or "text")
    return emit.Output(text, tuple(warnings))
