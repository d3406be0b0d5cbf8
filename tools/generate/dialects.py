"""The build flags that only one of the compilers takes."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache

from compilers import clang, in_parallel, installed, run

from .options import GCCS
from .probes import clang_options
from .writer import Tables

# GCC lists no values for these, and clang has no use for any.
PREFIXES = ("--param", "-specs", "--specs", "-fdump-", "-fplugin", "-fopt-info")
_OBJECTION = re.compile(
    r"(?:unknown argument:?|unsupported option|optimization flag|joined argument expects"
    r"|the flag|support for) '([^']*)'|unsupported argument '(.*?)' to option '(.*?)'"
    r"|invalid value '.*?' in '(.*?)'"
)
_FOR_ONE_TARGET = "for target"


def _objections(words: Sequence[str]) -> set[str]:
    log = clang("-###", "-c", "-x", "c", "-", "-fno-color-diagnostics", *words).stderr
    lines = [line for line in log.splitlines() if _FOR_ONE_TARGET not in line]
    found = _OBJECTION.findall("\n".join(lines))
    return {whole or other or option + value for whole, value, option, other in found}


def tables() -> Tables:
    listed = {word for gcc in GCCS for word in run(installed(gcc), "--completion=-").stdout.split()}
    asked = sorted(word for word in listed if re.match("-[fg]", word))
    # A name that ends in `=` needs some value.
    words = [f"{word}1" if word.endswith("=") else word for word in asked]
    batches = (words[start : start + 100] for start in range(0, len(words), 100))
    objected = set[str]().union(*in_parallel(_objections, batches))
    of_clang = set(clang_options())
    only_gccs = {
        name
        for name, word in zip(asked, words, strict=True)
        if word in objected and not (name.endswith("=") and name in of_clang and _has_values(name))
    }
    only_gccs -= {name for name in only_gccs if name.partition("=")[0] + "=" in only_gccs - {name}}
    warnings = {name for name in of_clang if re.match("-W(?!no-)", name)} | {"-W", "-Werror"}
    gccs_names = {"".join(word.partition("=")[:2]) for word in listed}
    only_clangs = {name for name in of_clang - gccs_names if re.match("-(f|W(?!no-|.,))", name)}
    only_clangs = {n for n in only_clangs if _gcc_refuses(n)}
    return {
        "ONLY_GCCS": ("frozenset[str]", "Clang refuses these, or warns.", frozenset(only_gccs)),
        "ONLY_GCCS_PREFIXES": ("tuple[str, ...]", "And those that begin so.", PREFIXES),
        "CLANGS_WARNINGS": ("frozenset[str]", "All that clang has.", frozenset(warnings)),
        "ONLY_CLANGS": ("frozenset[str]", "GCC refuses these.", frozenset(only_clangs)),
    }


def _has_values(name: str) -> bool:
    """Whether clang takes the option, and objected only to the value that it was tried with."""
    return (
        "value" in (log := clang("-###", "-c", "-x", "c", "-", f"{name}1").stderr)
        or "to option" in log
    )


@cache
def _refused_by_gcc() -> str:
    words = [name for name in clang_options() if re.match("-(f|W(?!no-|.,))", name)]
    return run(installed("gcc"), "-###", *(f"{w}1" if w.endswith("=") else w for w in words)).stderr


def _gcc_refuses(name: str) -> bool:
    word = f"{name}1" if name.endswith("=") else name
    return bool(
        re.search(
            rf"unrecognized command-line option .{re.escape(word)}\W(?!\w)", _refused_by_gcc()
        )
    )
