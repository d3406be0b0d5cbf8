"""Sort a command line's words into own options, target flags and everything else."""

from __future__ import annotations

import os

from ..errors import UsageError, nearest
from ..model.programs import DIALECTS, WRAPPERS, split_program
from .options import (
    OPTIONS,
    ORDINARY_PREFIXES,
    SEPARATE_TARGET_FLAGS,
    SUBSYSTEM_FLAGS,
    UNMODELLED_PREFIXES,
)
from .tables import OTHER_OPTIONS, VALUE_COUNTS
from .triple import is_triple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

_OWN = {spelling: option for option in OPTIONS for spelling in option.spellings}
_FAMILY_PREFIXES = ("-m", "-f", "-E", "-G", "-pthread")
_ASSEMBLY = (".s", ".S", ".sx")
# Raw options for clang's front end that name the target, and the flag that each amounts to.
_CC1_FLAGS = {
    "-target-feature": "-target-feature=",
    "-target-cpu": "-mcpu=",
    "-target-abi": "-mabi=",
}


class Line:
    """A command line, sorted but not yet interpreted: that needs the family."""

    triple: str | None = None
    toolchain: str | None = None
    fallback_toolchain: str | None = None  # a subcommand's, for each line that chooses none
    emit: str | None = None
    get: str | None = None
    output: str | None = None
    query: str | None = None
    stored_tuple: str | None = None
    function_target: str | None = None
    explain = strict = list_cpus = help = version = False
    compiler: str | None = None
    compiler_dialect = ""
    compiler_triple: str | None = None
    apple_arch: str | None = None
    sysroot: str | None = None

    def __init__(self, words: Sequence[str], *, bare_triple: bool = True) -> None:
        self.configs: list[str] = []
        # Each candidate target flag: (its spelling with any value joined, its words as typed).
        self.flags: list[tuple[str, tuple[str, ...]]] = []
        self.unmodelled: list[tuple[str, ...]] = []
        self.ordinary: list[tuple[str, ...]] = []  # build flags, such as -O2 and -I dir
        self.assembler_flags: list[str] = []
        self.inputs: list[str] = []
        self._cc1: list[str] = []
        self._language = ""
        rest = iter(self._read_head(list(words)) if bare_triple else words)
        for word in rest:
            self._read(word, rest)
        self._read_cc1()
        if (
            bare_triple
            and not self.compiler
            and self.inputs
            and self._read_compiler(self.inputs[0])
        ):
            del self.inputs[0]
        if bare_triple and not (self.triple or self.compiler or self.configs or self.stored_tuple):
            # `targettuple -EL mips-linux-gnu` must not describe the host either.
            self.triple = next((w for w in self.inputs if not _is_file(w) and is_triple(w)), None)

    def essence(self) -> tuple[object, ...]:
        """All that the target depends on, so that lines which differ in nothing else share one."""
        own = self.triple, self.toolchain, self.stored_tuple, self.function_target, self.strict
        flags = *self.flags, *self.unmodelled, *self.assembler_flags, *self.configs
        assembles = bool(self.assembler_flags) and self.assembles
        return *own, self.compiler, self.sysroot, self.apple_arch, assembles, *flags

    @property
    def assembles(self) -> bool:
        """Whether the line's sources are assembly, so that `-Wa,` flags choose their target."""
        if self._language not in ("", "none"):
            return self._language.startswith("assembler")
        return bool(self.inputs) and all(name.endswith(_ASSEMBLY) for name in self.inputs)

    def _read_head(self, words: list[str]) -> list[str]:
        while words and os.path.basename(words[0]) in WRAPPERS:
            del words[0]
        if not words or words[0].startswith("-"):
            return words
        if not self._read_compiler(words[0]):
            name = os.path.basename(words[0])
            if (
                name == "clang-cl"
                or name.endswith(".exe")
                or (name != words[0] and not _is_file(name))
            ):
                raise UsageError(
                    f"'{words[0]}' is not a clang or GCC that takes their usual options, so its "
                    f"target is unknown; give a triple and flags as clang spells them"
                )
            if _is_file(words[0]):
                return words
            self.triple = words[0]
        return words[1:]

    def _read_compiler(self, word: str) -> bool:
        prefix, program = split_program(word)
        if program not in DIALECTS:
            return False
        self.compiler, self.compiler_dialect = word, DIALECTS[program]
        # A one-word prefix that is no architecture names a wrapper, such as musl-gcc.
        if "-" in prefix or is_triple(prefix):
            self.compiler_triple = prefix
        return True

    def _read(self, word: str, rest: Iterator[str]) -> None:
        if word[:1] != "-" or word == "-":
            self.inputs.append(word)
        elif word in _OWN:
            self._set(word, _value_of(word, rest) if _OWN[word].value else None)
        elif word in SEPARATE_TARGET_FLAGS:
            self._read_separate_flag(word, rest)
        elif word in VALUE_COUNTS:
            self._read_separate(word, *(_value_of(word, rest) for _ in range(VALUE_COUNTS[word])))
        elif word in SUBSYSTEM_FLAGS:
            self.ordinary.append((word,))
        elif word.startswith(_FAMILY_PREFIXES) and word != "-E" and not word.startswith("-mllvm="):
            self.flags.append((word, (word,)))
        elif word == "--":
            self.inputs += rest
        else:
            self._read_joined(word)

    def _read_separate_flag(self, flag: str, rest: Iterator[str]) -> None:
        # Clang's -meabi takes a value and PowerPC GCC's does not.
        value = next(rest, "") if flag == "-meabi" else _value_of(flag, rest)
        if flag == "-meabi" and (not value or value[0] == "-" or _is_file(value)):
            self.flags.append((flag, (flag,)))
            self._read(value or "-c", rest)
        else:
            self.flags.append((SEPARATE_TARGET_FLAGS[flag] + value, (flag, value)))

    def _read_separate(self, option: str, value: str, *more: str) -> None:
        if option == "-Xclang":
            self._cc1.append(value)
        elif option == "-Xassembler":
            self.assembler_flags.append(value)
        elif option == "-x":
            self._language = value
        elif option == "-arch":
            if self.apple_arch not in (None, value):
                raise UsageError(
                    f"-arch {self.apple_arch} -arch {value} names two targets; give one"
                )
            self.apple_arch = value
        elif option.startswith("-Xarch_") and value.startswith(("-m", *UNMODELLED_PREFIXES)):
            self.unmodelled.append((option, value))
        else:
            self.sysroot = value if option == "--sysroot" else self.sysroot
            self.ordinary.append((option, value, *more))

    def _read_joined(self, word: str) -> None:
        option, equals, value = word.partition("=")
        if option in _OWN:
            if not _OWN[option].value:
                raise UsageError(f"{option} takes no value; write just {option}")
            self._set(option, value)
        elif word.startswith("-Wa,"):
            self.assembler_flags += word.split(",")[1:]
        elif option == "-Xclang":
            self._cc1.append(value)
        elif option == "-mllvm":
            self.ordinary.append((word,))
        elif word.startswith("-x"):
            self._language = word[2:]
        elif not word.startswith(ORDINARY_PREFIXES) and f" {option}{equals} " not in OTHER_OPTIONS:
            close = nearest(option, _OWN, 0.7) or nearest(option, OTHER_OPTIONS.split(), 0.8)
            hint = f"did you mean '{close}'?" if close else "see `targettuple --help`"
            raise UsageError(f"unknown option '{word}'; {hint}")
        elif word == "--driver-mode=cl":
            raise UsageError(f"{word} has options of its own; give flags as clang spells them")
        else:
            self.sysroot = value if option == "--sysroot" else self.sysroot
            self.ordinary.append((word,))

    def _read_cc1(self) -> None:
        words = iter(self._cc1)
        for word in words:
            if word in _CC1_FLAGS:
                value = _value_of(f"-Xclang {word}", words)
                self.flags.append((_CC1_FLAGS[word] + value, ("-Xclang", word, "-Xclang", value)))
            elif word in (
                "-triple",
                "-tune-cpu",
                "-mfloat-abi",
                "-mrelocation-model",
                "-pic-level",
            ):
                self.unmodelled.append(("-Xclang", word, "-Xclang", _value_of(word, words)))
            elif word.startswith(("-m", "-fwchar", "-fshort", "-fno-signed", *UNMODELLED_PREFIXES)):
                self.unmodelled.append(("-Xclang", word))

    def _set(self, spelling: str, value: str | None) -> None:
        option = _OWN[spelling]
        if value == "":
            raise UsageError(f"{spelling} needs a value: {spelling} {option.value}")
        if option.key == "configs" and value:
            self.configs.append(value)
        else:
            setattr(self, option.key, spelling if option.key == "query" else value or True)


def _value_of(option: str, rest: Iterator[str]) -> str:
    value = next(rest, None)
    if value is None:
        raise UsageError(f"{option} needs a value after it")
    return value


def _is_file(word: str) -> bool:
    """A triple has no folder, and what follows its last dot is a version or holds a dash."""
    extension = word.rpartition(".")[2] if "." in word else ""
    return "/" in word or (extension[:1].isalpha() and "-" not in extension and len(extension) < 4)
