"""Sort a command line's words into own options, target flags and everything else."""

from __future__ import annotations

import os

from ..errors import UsageError
from ..model.programs import DIALECTS, WRAPPERS, program_name, split_program
from ..model.startup import lru_cache
from . import bare_words, cl
from .compiler_options import (
    JOINED_SPELLINGS,
    UNMODELLED_PREFIXES,
    CompilerOption,
    look_up,
    unknown,
)
from .options import BY_SPELLING
from .triple import is_triple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterator, Sequence

    Words = tuple[str, ...]  # one option, with its values

# Options of clang's front end that name the target, and the flag that each amounts to.
_CC1_FLAGS = {
    "-target-feature": "-target-feature=",
    "-target-cpu": "-mcpu=",
    "-target-abi": "-mabi=",
}
# How `flags` spells an option for LLVM itself, and the front end's pair of options for wchar_t.
RAW_OPTION, RAW_WCHAR = "-mllvm=", "-fwchar="
_WCHAR_TYPES = {
    "-fwchar-type=char": "int8",
    "-fwchar-type=short": "int16",
    "-fwchar-type=int": "int32",
}
_WCHAR_SIGNS = {"-fsigned-wchar": "", "-fno-signed-wchar": "u"}
_CC1_UNMODELLED = ("-triple", "-tune-cpu", "-mfloat-abi", "-mrelocation-model", "-pic-level")
_CC1_UNMODELLED_PREFIXES = ("-m", "-fwchar", "-fshort", "-fno-signed", *UNMODELLED_PREFIXES)
# The options that we act on, whose value is the next word or follows `=`.
_ACTED_ON = frozenset(
    "-Xclang -Xassembler -x -o -arch --sysroot --driver-mode "
    "--config-user-dir --config-system-dir".split()
)
_CHOOSING_OUTPUT = frozenset("emit get output explain list_cpus help version query".split())
_COMPILED = (".o", ".obj", ".out", ".elf", ".exe", ".so", ".a", ".s", ".i", ".bc", ".pch", ".gch")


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
    compiler_output: str | None = None
    apple_arch: str | None = None
    sysroot: str | None = None
    driver_mode: str | None = None
    is_zig = False
    config_user_dir: str | None = None
    config_system_dir: str | None = None

    def __init__(self, words: Sequence[str], *, only_flags: bool = False) -> None:
        """With `only_flags`, as in a config, no word is a triple, a compiler or an input."""
        self.configs: list[str] = []
        # Each target flag: (its spelling with any value joined, its words as typed).
        self.flags: list[tuple[str, Words]] = []
        self.unmodelled: list[Words] = []
        self.build_flags: list[Words] = []  # such as -O2 and -I dir
        self.assembler_flags: list[str] = []  # those that choose the assembler's target
        self.inputs: list[str] = []
        self.warnings: list[str] = []
        self.notes: list[str] = []
        self._only_flags = only_flags
        self._given: dict[str, str] = {}  # how each of our own options was spelled, by its key
        self._after_compiler: set[str] = set()  # the keys of those that follow a compiler's name
        self._bare_triple: str | None = None
        self._cc1_option: str | None = None  # one of the front end's that still needs its value
        self._language = ""
        self._unknown: list[str] = []
        if "\0" in "".join(words):
            raise UsageError("a word of the line holds a NUL character; remove it")
        rest = iter(words)
        self.is_cl = "--driver-mode=cl" in words
        self._for_clang: list[str] = []  # the values of /clang:, which count as if they came last
        for word in rest:
            (self._read_cl if self.is_cl else self._read)(word, rest)
        if self.is_cl:
            self._finish_cl()
        if self._cc1_option:
            raise UsageError(f"-Xclang {self._cc1_option} needs a value, after another -Xclang")
        if self.is_zig:
            self._finish_zig()
        if self._unknown:
            self._judge_unknown_options()
        if "output" in self._after_compiler and self._output_is_the_compilers():
            self.notes.append(
                f"--output {self.output} is the compiler's, and is not written; to save the "
                f"answer, put --output before {self.compiler}"
            )
            self.compiler_output, self.output = self.output, None
            del self._given["output"]

    def essence(self) -> tuple[object, ...]:
        """All that the target depends on, so that lines which differ in nothing else share one."""
        own = self.triple, self.toolchain, self.stored_tuple, self.function_target, self.strict
        configs = self.config_user_dir, self.config_system_dir, self.driver_mode, *self.configs
        flags = *self.flags, *self.unmodelled, *self.assembler_flags, *self.warnings
        assembles = bool(self.assembler_flags) and self.assembles
        tools = (
            self.compiler,
            self.compiler_triple,
            self.sysroot,
            self.apple_arch,
            self.takes_default_configs,
        )
        return own, configs, tools, assembles, flags

    @property
    def assembles(self) -> bool:
        """Whether the line's sources are assembly, so that `-Wa,` flags choose their target."""
        if self._language not in ("", "none"):
            return self._language.startswith("assembler")
        return bool(self.inputs) and all(
            name.endswith(bare_words.ASSEMBLY_SUFFIXES) for name in self.inputs
        )

    @property
    def takes_default_configs(self) -> bool:
        return ("--no-default-config",) not in self.build_flags

    def own_options(self) -> list[str]:
        """Ours, as typed, but for the triple."""
        return [spelling for key, spelling in self._given.items() if key != "triple"]

    def output_options(self, besides: Collection[str] = ()) -> list[str]:
        """Those that choose what we print, as typed. A pasted compiler's own queries are not."""
        keys = _CHOOSING_OUTPUT.difference(besides, self._after_compiler & {"query"})
        return [spelling for key, spelling in self._given.items() if key in keys]

    def _read(self, word: str, rest: Iterator[str]) -> None:
        # Most of a real command, so it is tried first. A word with spaces needs a closer look.
        if word[:2] in ("-I", "-D") and word[2:] and word.isprintable() and " " not in word:
            self.build_flags.append((word,))
        elif word[:1] != "-" or word == "-":
            self._read_bare(word)
        elif word[1] in "WOgf" and _is_only_a_build_flag(word):
            self.build_flags.append((word,))
        elif word == "--":
            for name in rest:
                self._read_bare(name)
        elif word in BY_SPELLING:
            self._set(word, _value_of(word, rest) if BY_SPELLING[word].value else None)
        elif word.startswith("--help="):  # GCC's, for one class of options
            self._set("--help", None)
        elif word.partition("=")[0] in BY_SPELLING:
            self._set(*word.split("=", 1))
        else:
            option = look_up(word)
            if option.is_for_target:
                self._read_target_flag(option.spelling, word, rest)
            elif option.following:
                values = [_value_of(word, rest) for _ in range(option.following)]
                self._read_option(option.spelling, values[0], (word, *values))
            else:
                self._read_joined(option.spelling, word)
                if not option.is_known:
                    self._unknown.append(word)

    def _read_cl(self, word: str, rest: Iterator[str]) -> None:
        is_shared = word.startswith(cl.SHARED) or word.partition("=")[0] in BY_SPELLING
        if is_shared or (not self.compiler and split_program(word)[1] in DIALECTS):
            self._read(word, rest)
        elif not cl.is_option(word):
            (self.inputs.append if self.compiler else self._read_bare)(word)
        elif word[1:].startswith("clang:"):
            self._for_clang.append(word.partition(":")[2])
        elif flag := cl.target_flag(word):
            self.flags.append((flag, (word,) if flag.startswith(cl.ARCH) else (flag,)))
        else:
            self.build_flags.append(cl.build_flag(word, rest))

    def _finish_cl(self) -> None:
        rest = iter(self._for_clang)
        for word in rest:
            self._read(word, rest)
        is_arm64ec = any(words[0][1:] == "arm64EC" for words in self.build_flags)
        self.compiler_triple = self.compiler_triple or cl.usual_triple(
            self.compiler or "", is_arm64ec
        )

    def _finish_zig(self) -> None:
        if self.compiler not in ("cc", "c++"):
            raise UsageError("of Zig's commands, only `zig cc` and `zig c++` take these options")
        self.compiler = "zig cc"
        self.triple = self.triple and f"zig:{self.triple}"

    def _read_bare(self, word: str) -> None:
        if not word:  # an empty shell variable in quotes
            return
        if self.compiler:
            bare_words.refuse_slip_in_pasted_line(word)
            self.inputs.append(word)
            return
        if self._only_flags:
            hint = "a comment must have a line of its own" if word[0] == "#" else _hint_for(word)
            raise UsageError(f"'{word}' is not a flag; {hint}")
        if not self.inputs and (program_name(word) == "zig"):
            self.is_zig = True
            return
        if not self.inputs and (program_name(word) in WRAPPERS or self._read_compiler(word)):
            return
        bare_words.refuse_slip(word)
        if bare_words.is_input(word) or (self._language and os.path.isfile(word)):
            self.inputs.append(word)
            return
        bare_words.require_triple(word)
        self.notes += bare_words.other_readings(word)
        if self._bare_triple not in (None, word):
            self.warnings.append(f"the triple {word} replaces {self._bare_triple}; give one")
        self.triple = self._bare_triple = word

    def _read_compiler(self, word: str) -> bool:
        prefix, program = split_program(word)
        if program not in DIALECTS:
            return False
        self.compiler, self.compiler_dialect = word, DIALECTS[program]
        if program == "cl":
            self.is_cl, prefix = True, prefix.removesuffix("clang").rstrip("-")
        # A one-word prefix that is no architecture names a wrapper, such as musl-gcc.
        if "-" in prefix or (prefix and is_triple(prefix)):
            self.compiler_triple = prefix
        return True

    def _read_target_flag(self, flag: str, typed: str, rest: Iterator[str]) -> None:
        if flag not in JOINED_SPELLINGS:
            self.flags.append((flag, (flag,)))
            return
        # Clang's -meabi takes a value and PowerPC GCC's does not.
        value = next(rest, "") if flag == "-meabi" else _value_of(typed, rest)
        if flag == "-meabi" and (value[:1] in ("", "-") or bare_words.is_input(value)):
            self.flags.append((flag, (flag,)))
            self._read(value, rest)
        else:
            joined = JOINED_SPELLINGS[flag] + value
            self.flags.append((joined, (joined,) if flag.startswith("--") else (flag, value)))

    def _read_joined(self, spelling: str, typed: str) -> None:
        if spelling.startswith("-Wa,"):
            for value in spelling.split(",")[1:]:
                self._read_option("-Xassembler", value, (f"-Wa,{value}",))
        elif spelling.partition("=")[0] in _ACTED_ON:
            option, _, value = spelling.partition("=")
            self._read_option(option, value, (typed,))
        elif spelling.startswith("-x") or (spelling.startswith("-o") and "." in spelling):
            self._read_option(spelling[:2], spelling[2:], (typed,))
        else:
            self.build_flags.append((typed,))

    def _read_option(self, option: str, value: str, typed: Words) -> None:
        if option == "-Xclang":
            self._read_cc1(value, typed)
        elif option == "-Xassembler" and value.startswith(("-m", "-E", "--trap", "--break")):
            self.assembler_flags.append(value)
        elif option == "-mllvm" and value.startswith("-m") and "data=" in value:
            self.flags.append((RAW_OPTION + value, typed))
        elif option == "-mllvm" and value.endswith("-enable-sjlj"):  # which brings features
            self.unmodelled.append((option, value))
        elif option == "-arch":
            if self.apple_arch not in (None, value):
                raise UsageError(
                    f"-arch {self.apple_arch} -arch {value} names two targets; give one"
                )
            self.apple_arch = value
        elif option.startswith("-Xarch_") and value.startswith(("-m", *UNMODELLED_PREFIXES)):
            self.unmodelled.append(typed)
        elif option == "--config-user-dir":
            self.config_user_dir = value
        elif option == "--config-system-dir":
            self.config_system_dir = value
        else:
            self._note_build_flag(option, value)
            self.build_flags.append(typed)

    def _note_build_flag(self, option: str, value: str) -> None:
        if option == "-x":
            self._language = value
        elif option == "-o":
            self.compiler_output = value
        elif option == "--sysroot":
            self.sysroot = value
        elif option == "--driver-mode":
            if value == "dxc":
                raise UsageError(
                    f"{option}={value} has options of its own; give flags as clang spells them"
                )
            self.driver_mode = value

    def _read_cc1(self, word: str, typed: Words) -> None:
        option, self._cc1_option = self._cc1_option, None
        if option in _CC1_FLAGS:
            self.flags.append((_CC1_FLAGS[option] + word, ("-Xclang", option, "-Xclang", word)))
        elif option:
            self.unmodelled.append(("-Xclang", option, "-Xclang", word))
        elif word in _CC1_FLAGS or word in _CC1_UNMODELLED:
            self._cc1_option = word
        elif word in _WCHAR_SIGNS and self.unmodelled and self.unmodelled[-1][-1] in _WCHAR_TYPES:
            size = self.unmodelled.pop()
            kind = _WCHAR_SIGNS[word] + _WCHAR_TYPES[size[-1]]
            self.flags.append((RAW_WCHAR + kind, (*size, *typed)))
        elif word.startswith(_CC1_UNMODELLED_PREFIXES) and word not in (
            "-mllvm",
            "-main-file-name",
        ):
            self.unmodelled.append(("-Xclang", word))
        else:
            self.build_flags.append(typed)

    def _set(self, spelling: str, value: str | None) -> None:
        option = BY_SPELLING[spelling]
        if value is not None and not option.value:
            raise UsageError(f"{spelling} takes no value; write just {spelling}")
        if value == "":
            raise UsageError(f"{spelling} needs a value: {spelling} {option.value}")
        if option.key == "output" and self.output and self.compiler:
            self.compiler_output = value  # ours came first
            return
        self._given[option.key] = spelling
        if self.compiler:
            self._after_compiler.add(option.key)
        if option.key == "configs" and value:
            self.configs.append(value)
        else:
            setattr(self, option.key, spelling if option.key == "query" else value or True)

    def _judge_unknown_options(self) -> None:
        """Each release of a compiler adds -f options, and a spec file may define long ones."""
        has_specs = any(words[0].startswith(("-specs", "--specs")) for words in self.build_flags)
        for word in dict.fromkeys(self._unknown):
            if word.startswith("-f"):
                self.warnings.append(
                    f"neither clang 22 nor GCC 12 has {word}; it is taken for a build flag"
                )
            elif not (has_specs and word.startswith("--")):
                raise unknown(word)

    def _output_is_the_compilers(self) -> bool:
        """To clang and GCC, `--output` is `-o`. A line that has no `-o` may well mean that."""
        compiles = self.inputs or ("-c",) in self.build_flags
        if self.compiler_output or not compiles:
            return False
        among_ours = self._after_compiler & {"emit", "get", "explain"}
        return not among_ours or str(self.output).lower().endswith(_COMPILED)


@lru_cache(1024)
def _is_only_a_build_flag(word: str) -> bool:
    """Such as -O2 or -Wall, which a build repeats on every line."""
    if word.startswith("-Wa,") or word.partition("=")[0] in BY_SPELLING:
        return False
    return look_up(word) == CompilerOption(word)


def _value_of(option: str, rest: Iterator[str]) -> str:
    value = next(rest, None)
    if value is None:
        raise UsageError(f"{option} needs a value after it")
    return value


def _hint_for(word: str) -> str:
    if is_triple(word):
        return f"write --target={word}"
    return "flags begin with '-', and in a YAML list one that holds a comma needs quotes"
