"""Output formats. Each is one module whose pure `render(target, warnings)` returns its text."""

from __future__ import annotations

from .. import lazy
from ..errors import UsageError, remedy
from ..model.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.target import Target

FORMATS = {
    "text": "a summary to read",
    "json": "every fact, for programs",
    "yaml": "a config that gives this tuple under any toolchain",
    "cc1": "arguments for clang -cc1",
    "llc": "arguments for llc",
}


class Output(Record):
    text: str
    warnings: tuple[str, ...]  # what the format cannot express


def check(name: str) -> None:
    if name not in FORMATS:
        raise UsageError(f"'{name}' is not a format; {remedy(name, FORMATS)}")


def render(target: Target, name: str) -> Output:
    check(name)
    warnings: list[str] = []
    text = lazy.module(f"{__name__}.{name}").render(target, warnings)
    return Output(text, tuple(warnings))
