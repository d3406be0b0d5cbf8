"""The `translate` command."""

from __future__ import annotations

import os

from ..errors import UsageError
from ..read import databases, profiles
from ..translate import Translator
from . import console
from .saving import save_stream


def translate_database(
    database: str, output: str | None, toolchain: str | None, strict: bool
) -> int:
    if os.path.isdir(database):
        database = os.path.join(database, "compile_commands.json")
    if output and os.path.realpath(output) == os.path.realpath(database):
        raise UsageError(f"cannot write '{output}': the build's own commands would be lost")
    if not os.path.exists(database):
        raise UsageError(f"cannot read '{database}': there is no such file")
    profile = profiles.named(toolchain) if toolchain else None
    translator = Translator(database, profile)
    try:
        with open(database, "rb") as file:
            text = translator.text(databases.entries(file))
            if output in (None, "-"):
                console.output().buffer.writelines(text)
            else:
                save_stream(str(output), text)
    except databases.MalformedError as problem:
        raise UsageError(f"cannot read '{database}': {problem}") from None
    if translator.left_out:
        console.report("note", [f"left out, as only GCC's: {' '.join(translator.left_out)}"])
    console.report("warning", list(translator.warnings))
    counted = translator.problems.items()
    console.report("error", [f"{why} ({count} left untranslated)" for why, count in counted])
    return int(bool(translator.problems or (strict and translator.warnings)))
