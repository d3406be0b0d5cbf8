"""The Python interface. Nothing here prints or exits: problems are raised or returned."""

from __future__ import annotations

from . import emit, families
from .errors import TargetError
from .families.signature import signature
from .model.draft import Draft
from .model.machine import TargetTuple
from .pipeline import freeze as freezing
from .pipeline import host
from .pipeline.assemble import assemble
from .read import profiles
from .read.line import Line
from .read.triple import read_triple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .model.target import Function, Target
    from .model.toolchain import Toolchain
    from .model.values import Value

_HOST_FAMILY = host.family_name()
_host_signature: dict[str, Value] = {}


def resolve(argv: str | Sequence[str]) -> Target:
    """The target that a command line means. `argv` is its words, or one string to split.

    Raises TargetError if there is no such target, and UsageError for a malformed line or file.
    With `--strict` among the words, a warning is a TargetError too.
    """
    line = read_line(argv)
    line.warnings += (
        f"{option} is for the command; from Python, use `render`"
        for option in line.output_options()
    )
    return resolve_line(line)


def draft(start: str | TargetTuple) -> Draft:
    """A draft to change with mutators, from a triple or with every field of a tuple set."""
    if isinstance(start, TargetTuple):
        return Draft(families.load(start.family)).pin(start)
    name = read_triple(start)
    return Draft(families.load(name.family), name)


def freeze(request: Draft, toolchain: str = profiles.BASE) -> Target:
    """Fill a draft's unset fields from a toolchain profile (a name or a path) and validate it.

    The draft is left as it was. Raises TargetError if there is no such target.
    """
    profile = profiles.named(toolchain)
    return _with_host(freezing.freeze(request, profile))


def function_target(target: Target, attribute: str) -> Function:
    """One function's CPU and features under `__attribute__((target(attribute)))`.

    `target` is left as it was. Raises TargetError for what a function cannot override.
    """
    from .pipeline.function import derive

    return derive(target, attribute)


def render(target: Target, format_name: str = "text") -> emit.Output:
    """`target` in one of the formats of `--emit`, with a warning for each thing that it loses."""
    return emit.render(target, format_name)


def read_line(argv: str | Sequence[str]) -> Line:
    if not isinstance(argv, str) and "@" not in "".join(argv):
        return Line(argv)
    from .read import flag_files, quoting

    given = quoting.as_shell(argv, "the command line") if isinstance(argv, str) else argv
    return Line(flag_files.expand(given))


def resolve_line(line: Line, toolchain: Toolchain | None = None) -> Target:
    target = _with_host(freezing.freeze(*assemble(line, toolchain)))
    if line.function_target:
        target = target.replace(function=function_target(target, line.function_target))
    if line.strict:
        refuse_warnings(target.warnings)
    return target


def _with_host(target: Target) -> Target:
    """The target is the host if it is the same system with the same ABI, whatever the CPU."""
    if target.tuple.family != _HOST_FAMILY:
        return target
    if not _host_signature:
        here = freezing.freeze(draft(host.triple()), profiles.load(profiles.bundled(profiles.BASE)))
        _host_signature.update(signature(here.tuple))
    return target.replace(is_host=signature(target.tuple) == _host_signature)


def refuse_warnings(warnings: Sequence[str]) -> None:
    if warnings:
        raise TargetError(*(f"{warning} [--strict]" for warning in warnings))
