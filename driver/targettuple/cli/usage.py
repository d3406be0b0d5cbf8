"""`--help`, from the same tables that the parser reads."""

from __future__ import annotations

from collections.abc import Iterator
from textwrap import wrap

from .. import emit
from ..model.family import AnyFamily
from ..pipeline.assemble import assemble
from ..read.line import Line
from ..read.options import OPTIONS, Option

SYNOPSIS = (
    "targettuple [TRIPLE|COMPILER] [FLAG...] [-config FILE|NAME]... [--toolchain FILE|NAME]",
    "            [--emit FORMAT | --get FIELD | --explain] [--strict]",
)
SUMMARY = "Resolve a cross-compilation target from a triple, compiler flags and config files."
_COLUMN = 30


def usage(line: Line) -> str:
    from .commands import summaries

    lines = [SUMMARY, "", "Usage", *(f"  {text}" for text in SYNOPSIS), "", "Options"]
    lines += [text for option in OPTIONS for text in _entry(spelling(option), option.help)]
    lines += ["", "Commands", *(text for pair in summaries() for text in _entry(*pair))]
    lines += ["", "Formats", *(text for pair in emit.FORMATS.items() for text in _entry(*pair))]
    if line.triple or line.compiler_triple or line.configs:
        family = assemble(line)[0].family
        lines += ["", f"Flags for {family.name}"]
        lines += [text for pair in flags_of(family) for text in _entry(*pair)]
    else:
        lines += ["", "Add a triple for its target flags: targettuple mips-linux-gnu --help"]
    return "\n".join(lines)


def spelling(option: Option) -> str:
    return ", ".join(option.spellings) + (f" {option.value}" if option.value else "")


def flags_of(family: AnyFamily) -> Iterator[tuple[str, str]]:
    """Each group of flags, and the field that it sets."""
    for field in family.fields.values():
        if field.flags:
            yield " ".join(field.flags), f"{field.name}: {field.doc}"
    flags = *family.feature_flags, *family.feature_list_flags
    shown = [flag for flag in flags if not flag.startswith(("-mno-", "-ffixed", "-fcall"))]
    if shown:
        yield " ".join(shown), "features: most have a -mno- form"


def _entry(term: str, text: str) -> list[str]:
    lines = wrap(term, 78, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False)
    body = wrap(text, 80, initial_indent=" " * _COLUMN, subsequent_indent=" " * _COLUMN)
    if len(lines) == 1 and len(lines[0]) < _COLUMN - 1:
        return [lines[0].ljust(_COLUMN) + body[0].lstrip(), *body[1:]]
    return lines + body
