"""Every option of clang and GCC, and how it takes its value."""

from __future__ import annotations

import re
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from compilers import in_parallel, installed, run, upstream_clang

from .probes import clang_options, each
from .writer import Tables

GCCS = (
    "gcc arm-none-eabi-gcc arm-linux-gnueabihf-gcc aarch64-linux-gnu-gcc mips-linux-gnu-gcc "
    "riscv64-linux-gnu-gcc"
).split()
# No option ends like this, so one that is still known with it takes a joined value.
NONSENSE = "qzq"
MOST_VALUES = 3
# Clang acts on these before it has read the rest of the line, and none takes another word.
_READ_EARLY = re.compile(r"--?(cc1|config|driver-mode|rsp-quoting|autocomplete)")


def _clang_candidates() -> list[str]:
    """Clang completes only some of its options. The others are among its library's strings."""
    library = next(Path(upstream_clang()).parents[1].glob("lib/libclang-cpp.so*"))
    strings = re.findall(rb"(?<=\0)--?[A-Za-z#][\w+.#,:-]*=?(?=\0)", library.read_bytes())
    names = {*clang_options(), *(text.decode() for text in strings)}
    return sorted(name for name in names if not re.match("-W.|.*=.", name))


def _clang_value_counts(words: Sequence[str]) -> dict[str, int]:
    """How many words each of those that clang knows takes.

    It names every unknown word on a line, so one run asks about many: each is followed by
    markers, and those that are not named were taken as its values.
    """

    def ask(some: Sequence[str]) -> dict[str, int]:
        markers = {
            word: [f"-{NONSENSE}{index}-{n}" for n in range(MOST_VALUES)]
            for index, word in enumerate(some)
        }
        line = [part for word in some for part in (word, *markers[word])]
        with tempfile.TemporaryDirectory() as folder:  # some options write the file that they name
            command = "--no-default-config", "-###", *line, "-fno-color-diagnostics", f"-{NONSENSE}"
            log = run(upstream_clang(), *command, cwd=folder).stderr
        unknown = set(re.findall(r"error: unknown argument:? '(.*?)'(?:;|$)", log, re.M))
        if f"-{NONSENSE}" not in unknown:
            raise RuntimeError(f"clang did not read all of {some[0]} to {some[-1]}")
        return {word: len({*markers[word]} - unknown) for word in some if word not in unknown}

    asked = [word for word in words if not _READ_EARLY.match(word)]
    batches = in_parallel(ask, (asked[start : start + 200] for start in range(0, len(asked), 200)))
    return {word: count for batch in batches for word, count in batch.items()}


def _shortest(prefixes: Iterable[str]) -> list[str]:
    kept: list[str] = []
    for prefix in sorted(prefixes):
        if not prefix.startswith(tuple(kept)):
            kept.append(prefix)
    return kept


def _of_clang() -> tuple[dict[str, int], list[str], list[str]]:
    """Its options' counts of values, those with a joined value, and those with both kinds."""
    candidates = _clang_candidates()
    counts = _clang_value_counts(candidates)
    longer = _clang_value_counts([name + NONSENSE for name in counts])
    joined = {name: longer[name + NONSENSE] for name in counts if name + NONSENSE in longer}
    prefixes = _shortest(name for name in joined if name[-1] != "=")
    # A string of the library that only begins like an option is no option itself.
    offered = {*clang_options(), *prefixes}
    real = {
        name: count
        for name, count in counts.items()
        if count or name in offered or name[-1] == "=" or name not in joined
    }
    real |= dict.fromkeys(filter(_READ_EARLY.match, clang_options()), 0)
    return real, prefixes, _shortest(name for name, count in joined.items() if count)


def _of_gcc(gcc: str, skip: Iterable[str]) -> tuple[dict[str, int], list[str]]:
    listed = {
        "".join(word.partition("=")[:2]) for word in run(gcc, "--completion=-").stdout.split()
    }
    # It also completes `--x` for every -fx, and `--warn-x` and `--machine-x` likewise.
    names = {
        name
        for name in listed.difference(skip)
        if name[0] == "-" and not re.match("-W|--(warn|machine|no-warn|debug=|optimize=.)", name)
    }
    names -= {f"--{name[2:]}" for name in listed if name.startswith("-f")} - {"--pie"}

    def says(word: str) -> str:
        return run(gcc, "-###", word).stderr

    def count(name: str) -> int:
        """An option that takes a joined value may also complain when it stands alone."""
        lacks_value = re.search("error: .*missing", says(name))
        return int(bool(lacks_value) and "missing" not in run(gcc, "-###", name, "x").stderr)

    plain = [name for name in names if name[-1] != "=" and not re.match("-(m|[fg]no-)", name)]
    counts = dict.fromkeys(names, 0) | each(count, plain)
    maybe = [name for name in names if name[-1] == "-" or (name in plain and name[1] != "f")]
    answers = each(lambda name: says(name + NONSENSE), maybe)
    return counts, [name for name in maybe if "unrecognized command-line" not in answers[name]]


def tables() -> Tables:
    counts, prefixes, both = _of_clang()
    of_gcc: dict[str, int] = {}
    for gcc in GCCS:
        more, joined = _of_gcc(installed(gcc), of_gcc)
        of_gcc |= more
        prefixes += joined
    counts = of_gcc | counts | {name: n for name, n in of_gcc.items() if n and not counts.get(name)}
    return {
        "VALUE_COUNTS": (
            "dict[str, int]",
            "Options whose values are the words after them.",
            {name: count for name, count in sorted(counts.items()) if count},
        ),
        "JOINED_AND_SEPARATE": (
            "tuple[str, ...]",
            "Those that take one value joined to them, and the next word too.",
            tuple(both),
        ),
        "PREFIXES": (
            "tuple[str, ...]",
            "Those whose value is joined to them with no `=`.",
            tuple(_shortest(name for name in prefixes if not name.startswith("-m"))),
        ),
        "NAMES": (
            "frozenset[str]",
            "The others, less the warnings, which -W covers.",
            frozenset(name for name, count in counts.items() if not count and name[1] != "W"),
        ),
    }
