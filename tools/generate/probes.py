"""Questions that every family's generator asks."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterable, Sequence
from functools import cache

from compilers import FUNCTION, clang, in_parallel, installed, llvm_tool, run

from .writer import Tables, padded, words

# Options that clang takes and does not offer for completion.
HIDDEN_OPTIONS = "-EL -EB -mfp32 -mfpxx -marm -mno-sse4 -msse4 -m80387 -mno-80387 -mno-fp-ret-in-387 -m3dnow -m3dnowa -mno-3dnow -mno-3dnowa -mieee-fp -mno-inline-all-stringops -minline-all-stringops -mno-long-calls -mno-pascal-strings -mpascal-strings -mpure-code -mno-pure-code -mno-global-merge".split()  # noqa: E501


@cache
def clang_options() -> list[str]:
    offered = [line.split("\t")[0] for line in clang("--autocomplete=-").stdout.splitlines()]
    return sorted({name for name in offered if re.fullmatch(r"-\S+", name)} | {*HIDDEN_OPTIONS})


def cc1_line(triple: str, *flags: str) -> list[str] | None:
    """What the driver would pass to cc1, or None if it rejects the flags."""
    result = clang("-target", triple, *flags, "-###", "-c", "-x", "c", "-")
    if "error:" in result.stderr:
        return None
    return next(shlex.split(line) for line in result.stderr.splitlines() if '"-cc1"' in line)


def values_of(option: str, line: Sequence[str] | None) -> list[str]:
    line = line or ()
    return [line[index + 1] for index, word in enumerate(line) if word == option]


def ir_features(*arguments: str) -> list[str] | None:
    """The entries of "target-features" for the fixed function, or None if clang fails."""
    output = ("-emit-llvm",) if arguments[0] == "-cc1" else ("-S", "-emit-llvm")
    result = clang(*arguments, *output, "-x", "c", "-", "-o", "-", stdin=FUNCTION)
    if result.returncode:
        return None
    return ",".join(re.findall(r'"target-features"="([^"]*)"', result.stdout)).split(",")


def enabled(edits: Iterable[str] | None) -> set[str]:
    """The features that a list of `+name` and `-name` leaves on."""
    state = {edit[1:]: edit[0] == "+" for edit in edits or () if edit}
    return {name for name, on in state.items() if on}


def clang_cpus(triple: str, option: str = "-target-cpu") -> list[str]:
    """The CPUs that clang really accepts, which it lists when given a bogus one."""
    message = clang("-cc1", "-triple", triple, option, "?", "-x", "c", "-").stderr
    return [cpu for found in re.findall(r"values are: (.*)", message) for cpu in found.split(", ")]


def llvm_features(triple: str) -> dict[str, str]:
    """Each feature of LLVM's backend, with its description."""
    text = run(llvm_tool("llc"), f"-mtriple={triple}", "-mattr=help").stderr
    rows = re.findall(r"^  (\S+) +- (.*?)\.?$", text.partition("Available features")[2], re.M)
    return {name: description.rstrip(". ") for name, description in rows}


def clang_flags(*contexts: str) -> set[str]:
    """The target flags that clang takes in at least one context: a triple and any flags."""
    candidates = [name for name in clang_options() if re.match(r"-m|-E[LB]$", name)]

    def rejected(context: str, flags: Sequence[str]) -> set[str]:
        given = [f"{flag}1" if flag.endswith("=") else flag for flag in flags]
        message = clang("-target", *context.split(), *given, "-###", "-c", "-x", "c", "-").stderr
        pattern = r"error: (?:unsupported option|unknown argument:?) '([^'=]*=?)"
        return set(re.findall(pattern, message))

    def accepted(context: str) -> set[str]:
        # Most flags can be refused in one run. One can hide another, so the rest go alone.
        left = [flag for flag in candidates if flag not in _TAKE_A_WORD]
        together = [flag for flag in left if not re.search(_CHANGE_THE_TARGET, flag)]
        left = sorted(set(left) - rejected(context, together))
        verdicts = in_parallel(lambda flag: flag in rejected(context, [flag]), left)
        return {flag for flag, refusal in zip(left, verdicts, strict=True) if not refusal}

    return {"-meabi=", "-mthread-model="}.union(*map(accepted, contexts))


_CHANGE_THE_TARGET = r"=|^-E|endian|^-m(16|x?32|64|iamcu|aix..|abicalls|no-gpopt)$"
_TAKE_A_WORD = ("-meabi", "-mllvm", "-mmlir", "-mthread-model", "-module-dependency-dir")


def gcc_flags(*compilers: str) -> tuple[set[str], dict[str, set[str]]]:
    """GCC's target flags, and the values of those that take one from a fixed list."""
    flags: set[str] = set()
    values: dict[str, set[str]] = {}
    for compiler in map(installed, compilers):
        for flag in run(compiler, "--completion=-m").stdout.split():
            key, equals, value = flag.partition("=")
            flags.add(key + equals)
            if value:
                values.setdefault(key + equals, set()).add(value)
        for flag in ("-EL", "-EB"):
            if not run(compiler, flag, "-###", "-c", "-x", "c", "-").returncode:
                flags.add(flag)
    return flags, values


def flag_tables(
    contexts: Sequence[str], compilers: Sequence[str], more_values: dict[str, set[str]] | None = None
) -> Tables:
    flags, values = gcc_flags(*compilers)
    values |= more_values or {}
    return {
        "CLANG_FLAGS": ("str", "The target flags that clang takes.", words(clang_flags(*contexts))),
        "GCC_FLAGS": ("str", "The target flags that GCC takes.", words(flags)),
        "GCC_VALUES": (
            "dict[str, str]",
            "The values that GCC takes, for flags with a fixed list.",
            {flag: padded(values[flag]) for flag in sorted(values)},
        ),
    }
