"""Questions that every family's generator asks."""

from __future__ import annotations

import re
import shlex
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from compilers import FUNCTION, clang, in_parallel, installed, llvm_tool, per_release, run
from sweep.observe import needs_an_assembler
from targettuple.model.compiler import Takes
from targettuple.model.features import read_edit
from targettuple.model.platforms import group_of
from targettuple.probe.listings import read_choices, read_completions
from targettuple.read.triple import read_triple

from .writer import Tables, words

T = TypeVar("T")

ROWS = "dict[str, tuple[str, str]]"
CHANGES = "dict[str, dict[str, bool]]"
CPU_ROWS = "dict[str, tuple[str, ...]]"
# Options that clang takes and does not offer for completion.
HIDDEN_OPTIONS = """
    -EL -EB -mfp32 -mfpxx -marm -mno-sse4 -msse4 -m80387 -mno-80387 -mno-fp-ret-in-387 -m3dnow
    -m3dnowa -mno-3dnow -mno-3dnowa -mieee-fp -mno-inline-all-stringops -minline-all-stringops
    -mno-long-calls -mno-pascal-strings -mpascal-strings -mpure-code -mno-pure-code
    -mno-global-merge -mno-thumb -mno-avx512f -mnocrc
""".split()
# Flags with a fixed list of values that clang does not offer, and the values that their help names.
UNLISTED_VALUES = {
    "-masm=": "att intel",
    "-mcmodel=": "tiny small kernel medium large medlow medmid medany normal extreme",
    "-mcompact-branches=": "always never optimal",
    "-mfunction-return=": "keep thunk-extern",
    "-mhwmult=": "auto none 16bit 32bit f5series",
    "-mimplicit-it=": "always never arm thumb",
    "-mindirect-jump=": "hazard",
    "-msign-return-address=": "none all non-leaf",
    "-mstack-protector-guard=": "tls global sysreg",
    "-mthread-model=": "posix single",
    "-mtls-dialect=": "gnu gnu2 desc trad",
    "-mtls-size=": "12 24 32 48",
}


@per_release
def clang_options() -> list[str]:
    offered = [line.split("\t")[0] for line in clang("--autocomplete=-").stdout.splitlines()]
    return sorted({name for name in offered if re.fullmatch(r"-\S+", name)} | {*HIDDEN_OPTIONS})


@per_release
def target_options() -> list[str]:
    """Every option that may be a target flag, with the aliases that clang does not offer."""
    from targettuple.read.tables import NAMES

    names = {*clang_options(), *NAMES}
    return sorted(name for name in names if re.match(r"-m|-E[LB]$|-fr[ow]pi$", name))


@per_release
def likely_values(flag: str) -> list[str]:
    return [*clang(f"--autocomplete={flag}").stdout.split(), *UNLISTED_VALUES[flag].split()]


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


def triple_features(triple: str, *flags: str) -> set[str]:
    return enabled(ir_features("-target", triple, *flags))


def each(question: Callable[[str], T], names: Iterable[str]) -> dict[str, T]:
    """Ask the same question about each name."""
    listed = list(names)
    return dict(zip(listed, in_parallel(question, listed), strict=True))


def as_changes(edits: Iterable[str]) -> dict[str, bool]:
    return dict(map(read_edit, edits))


def enabled(edits: Iterable[str] | None) -> set[str]:
    """The features that a list of `+name` and `-name` leaves on."""
    return {name for name, on in as_changes(filter(None, edits or ())).items() if on}


def clang_cpus(triple: str, option: str = "-target-cpu") -> list[str]:
    """The CPUs that clang really accepts, which it lists when given a bogus one."""
    message = clang("-cc1", "-triple", triple, option, "?", "-x", "c", "-").stderr
    return [cpu for found in re.findall(r"values are: (.*)", message) for cpu in found.split(", ")]


def llvm_features(triple: str) -> dict[str, str]:
    """Each feature of LLVM's backend, with its description."""
    help_feature = "-target-feature", "+help"
    text = clang("-cc1", "-triple", triple, *help_feature, "-S", "-o", "-", "-").stderr
    if "Available features" not in text:  # WebAssembly's front end stops at an unknown one
        text = run(llvm_tool("llc"), f"-mtriple={triple}", "-mattr=help").stderr
    rows = re.findall(r"^  (\S+) +- (.*?)\.?$", text.partition("Available features")[2], re.M)
    return {name: description.rstrip(". ") for name, description in rows}


@per_release
def _verdicts(context: str) -> dict[str, bool]:
    """The flags that clang takes there, and whether it uses each."""

    def complaints(flags: Sequence[str]) -> str:
        given = [f"{flag}1" if flag.endswith("=") else flag for flag in flags]
        return clang("-target", *context.split(), *given, "-###", stage, "-x", "c", "-").stderr

    # Before another program's assembler, or after any other error, it refuses no flag.
    stage = "-S" if needs_an_assembler(context) else "-c"
    if "error:" in complaints([]):
        return {}
    # Most flags can be refused in one run. One can hide another, so the rest go alone.
    left = [flag for flag in target_options() if flag not in _TAKE_A_WORD]
    together = [flag for flag in left if not re.search(_CHANGE_THE_TARGET, flag)]
    left = sorted(set(left) - set(re.findall(_REFUSED, complaints(together))))
    return {
        flag: "argument unused" not in message
        for flag, message in each(lambda flag: complaints([flag]), left).items()
        if not re.search(_REFUSED if flag.endswith("=") else _FAILS, message)
    }


@per_release
def clang_flags(*contexts: str) -> tuple[set[str], set[str]]:
    """The flags that clang heeds in some context (a triple and flags), and those it ignores."""
    answers = [item for context in contexts for item in _verdicts(context).items()]
    # These are short for -march= and -mcpu= with one family's processors, whatever the target.
    aliases = {"mips": "-mips", "hexagon": "-mv"}
    foreign = [start for word, start in aliases.items() if not contexts[0].startswith(word)]
    refused = {f for f, _ in answers if any(re.match(rf"{start}\d(?!d)", f) for start in foreign)}
    if contexts[0].startswith("sparc"):
        refused.discard("-mv8plus")  # its own, though it looks like Hexagon's
    lines = (("-target", *context.split(), "-mrtd", "-E", "-x", "c", "-") for context in contexts)
    if all(clang(*line).returncode for line in lines):  # which only the front end refuses
        refused.add("-mrtd")
    answers = [item for item in answers if item[0] not in refused]
    heeded = {"-meabi=", "-mthread-model=", *(flag for flag, used in answers if used)}
    return heeded, {flag for flag, _ in answers} - heeded


_REFUSED = r"error: (?:unsupported option|unknown argument:?) '([^'=]*=?)"
_FAILS = "error: (?!.* requires )"  # a flag that needs another is still taken
_BAD_VALUE = "error: (invalid|unsupported) (value|argument|thread model)(?!.* allowed with)"
_CHANGE_THE_TARGET = r"=|^-E|endian|^-m(ips|v)\d|^-m(16|x?32|64|iamcu|aix..|abicalls|no-gpopt)$"
_TAKE_A_WORD = ("-meabi", "-mllvm", "-mmlir", "-mthread-model", "-module-dependency-dir")


def gcc_flags(*compilers: str) -> tuple[set[str], dict[str, set[str]]]:
    """GCC's target flags, and the values of those that take one from a fixed list."""
    flags: set[str] = set()
    values: dict[str, set[str]] = {}
    for compiler in map(installed, compilers):
        own, listed = read_completions(run(compiler, "--completion=-m").stdout)
        flags |= own
        values |= {flag: values.get(flag, set()) | more for flag, more in listed.items()}
        for flag in ("-EL", "-EB"):
            if not run(compiler, flag, "-###", "-c", "-x", "c", "-").returncode:
                flags.add(flag)
    return flags, values


def gcc_choices(compiler: str, *flags: str) -> list[str]:
    """The values that GCC lists when given a bogus one."""
    return read_choices(run(installed(compiler), *flags, "-S", "-x", "c", "-", "-o", "-").stderr)


def gcc_assembly(compiler: str, *flags: str) -> str:
    return run(installed(compiler), *flags, "-S", "-x", "c", "-", "-o", "-", stdin=FUNCTION).stdout


def gcc_compiles(compiler: str, *flags: str) -> bool:
    """Whether both GCC and its assembler take the flags."""
    with tempfile.TemporaryDirectory() as folder:
        command = installed(compiler), *flags, "-c", "-x", "c", "-", "-o", "f.o"
        return not run(*command, stdin=FUNCTION, cwd=folder).returncode


def register_flags(triple: str) -> dict[str, str]:
    """The flags that reserve a register, each with the feature that it turns on."""
    plain = set(values_of("-target-feature", cc1_line(triple)))
    flags = [f for f in clang_options() if re.match(r"-f(fixed|call-saved)-[a-z]\d+$", f)]
    added = each(lambda f: set(values_of("-target-feature", cc1_line(triple, f))) - plain, flags)
    return {flag: read_edit(edits.pop())[0] for flag, edits in added.items() if edits}


def roots(features: Iterable[str], closures: Mapping[str, set[str]]) -> str:
    """`features` without those that another of them needs."""
    kept = set(features)
    for name in sorted(kept):
        if name in kept:
            kept -= closures.get(name, set()) - {name}
    return words(kept)


def feature_table(closures: Mapping[str, set[str]], descriptions: Mapping[str, str]) -> Tables:
    rows = {
        name: (roots(closures[name] - {name}, _without(closures, name)), descriptions.get(name, ""))
        for name in sorted(closures)
    }
    return {"FEATURES": (ROWS, "Feature -> (the features that it needs, description).", rows)}


def flag_table(flags: Mapping[str, Mapping[str, bool]]) -> Tables:
    return {"FEATURE_FLAGS": (CHANGES, "Flag -> the features that it turns on and off.", flags)}


def _without(closures: Mapping[str, set[str]], name: str) -> dict[str, set[str]]:
    """Features that need each other must not hide what else they need."""
    return {other: needs for other, needs in closures.items() if name not in needs}


def clang_takes(*contexts: str) -> Takes:
    heeded, ignored = clang_flags(*contexts)
    lists = each(
        lambda flag: _fixed_values(flag, contexts), sorted(heeded & UNLISTED_VALUES.keys())
    )
    values = {flag: found for flag, found in lists.items() if found}
    heeded = heeded - {flag for flag, found in lists.items() if found == frozenset()}
    return Takes(frozenset(heeded), frozenset(ignored), values, only_for=_only_for(contexts))


def _only_for(contexts: Sequence[str]) -> dict[str, frozenset[str]]:
    """The flags that it refuses on Linux and bare metal, and the systems that take each."""
    taking: dict[str, set[str]] = {}
    for context in contexts:
        system = group_of(read_triple(context.split()[0]).named["named.os"])
        for flag in _verdicts(context):
            taking.setdefault(flag, set()).add(system)
    return {
        f: frozenset(some)
        for f, some in sorted(taking.items())
        if not some & {"linux", "none"} and f in clang_flags(*contexts)[0]
    }


def _fixed_values(flag: str, contexts: Sequence[str]) -> frozenset[str] | None:
    """None if it takes any value."""

    def is_taken(value: str) -> bool:
        given = (flag[:-1], value) if flag[:-1] in _TAKE_A_WORD else (flag + value,)
        lines = (("-target", *context.split(), *given, "-###", "-c") for context in contexts)
        errors = (clang(*line, "-x", "c", "-").stderr for line in lines)
        return any(not re.search(f"{_BAD_VALUE}|{_REFUSED}", text) for text in errors)

    return None if is_taken("?") else frozenset(filter(is_taken, likely_values(flag)))


def gcc_takes(compilers: Sequence[str], more_values: Mapping[str, Iterable[str]]) -> Takes:
    flags, values = gcc_flags(*compilers)
    listed = {**values, **more_values}
    return Takes(
        frozenset(flags), values={flag: frozenset(listed[flag]) for flag in sorted(listed)}
    )
